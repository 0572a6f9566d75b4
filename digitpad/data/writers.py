"""Exporting a collection in the formats that the readers take."""

import gzip
import json
import struct
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from digitpad.data.classes import CLASSES, DIGITS
from digitpad.data.collection import Collection
from digitpad.data.readers import drawings, idx, pictures
from digitpad.errors import InputError
from digitpad.files import new_folder, replacing
from digitpad.ink import PIXELS, SIDE
from digitpad.progress import Work

_AT_ONCE = 500


def _stretches(count: int) -> Iterator[slice]:
    return (slice(start, start + _AT_ONCE) for start in range(0, count, _AT_ONCE))


def _parts(collection: Collection) -> dict[str, np.ndarray]:
    if not collection.has_test_part:
        return {"train": np.arange(len(collection))}
    return {
        "train": np.flatnonzero(~collection.is_test),
        "test": np.flatnonzero(collection.is_test),
    }


def write_drawings(collection: Collection, path: Path, temporary: Path | None = None) -> Work[None]:
    with replacing(path, temporary) as file:
        for row in range(len(collection)):
            file.write(_drawing_line(collection, row).encode() + b"\n")
            yield row / len(collection)


def _drawing_line(collection: Collection, row: int) -> str:
    """With the strokes if the reader would make the same image of them, and else the pixels."""
    fields = {"digitpad": drawings.VERSION, "label": int(collection.labels[row])}
    if writer := collection.writers[row]:
        fields["writer"] = writer
    image, strokes = collection.images[row], collection.strokes[row]
    if strokes:
        line = json.dumps(fields | json.loads(strokes), separators=(",", ":"))
        if drawings.gives_image(line, image):
            return line
    return json.dumps(fields | {"pixels": image.tolist()}, separators=(",", ":"))


def write_csv(collection: Collection, path: Path, temporary: Path | None = None) -> Work[None]:
    """As Kaggle has it."""
    if collection.images.max() == 1:
        raise InputError(
            f"No pixel of {collection.name} is above 1, which in a CSV file means full ink; "
            "choose another format."
        )
    texts = np.array([str(each) for each in range(256)], object)
    with replacing(path, temporary) as file:
        file.write(",".join(["label", *(f"pixel{n}" for n in range(PIXELS))]).encode() + b"\n")
        for rows in _stretches(len(collection)):
            table = texts[np.column_stack([collection.labels[rows], collection.images[rows]])]
            file.write("".join(",".join(row) + "\n" for row in table.tolist()).encode())
            yield rows.start / len(collection)


def write_idx(collection: Collection, path: Path, temporary: Path | None = None) -> Work[None]:
    with new_folder(path, temporary) as folder:
        for part, rows in _parts(collection).items():
            for content, values, shape in (
                ("labels", collection.labels.astype(np.uint8), (len(rows),)),
                ("images", collection.images, (len(rows), SIDE, SIDE)),
            ):
                name = f"{part.replace('test', 't10k')}-{content}-idx{len(shape)}-ubyte.gz"
                with gzip.open(folder / name, "wb", compresslevel=3) as file:
                    file.write(
                        idx.UNSIGNED_BYTES + struct.pack(f">B{len(shape)}I", len(shape), *shape)
                    )
                    for some in _stretches(len(rows)):
                        file.write(values[rows[some]].tobytes())
                        yield rows[some.start] / len(collection) if content == "images" else 0


def write_pictures(collection: Collection, path: Path, temporary: Path | None = None) -> Work[None]:
    classes, width = collection.classes, len(str(len(collection)))
    with new_folder(path, temporary) as folder:
        (folder / pictures.CLASSES_FILE).write_text(json.dumps(asdict(classes)), "utf-8")
        for part, rows in _parts(collection).items():
            for row in rows.tolist():
                label = int(collection.labels[row])
                name = pictures.folder_name(classes, label)
                place = folder / part / name if collection.has_test_part else folder / name
                place.mkdir(parents=True, exist_ok=True)
                image = Image.fromarray(collection.images[row].reshape(SIDE, SIDE))
                image.save(place / f"{row:0{width}}.png")
                yield row / len(collection)


class Writer(NamedTuple):
    title: str
    suffix: str  # a folder has none
    write: Callable[[Collection, Path, Path | None], Work[None]]


WRITERS = {
    "drawings": Writer("Drawings file", ".jsonl", write_drawings),
    "csv": Writer("CSV", ".csv", write_csv),
    "idx": Writer("IDX folder", "", write_idx),
    "pictures": Writer("Folder of PNGs", "", write_pictures),
}


def export(
    collection: Collection, form: str, path: Path, temporary: Path | None = None
) -> Work[None]:
    """A label in a file is a digit, so classes that are named after other digits are renumbered."""
    if not len(collection):
        raise InputError(f"{collection.name} is empty, so there is nothing to export.")
    if len(collection.classes) > CLASSES:
        raise InputError(
            f"{collection.name} has {len(collection.classes)} classes, and this format holds "
            f"{CLASSES}; save the project instead."
        )
    if sorted(collection.classes.names) == sorted(DIGITS.names):
        labels = np.array(DIGITS.order_for(collection.classes))[collection.labels]
        classes = replace(collection.classes, names=DIGITS.names)
        collection = replace(collection, labels=labels, classes=classes)
    return WRITERS[form].write(collection, path, temporary)
