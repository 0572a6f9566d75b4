"""Exporting a collection in the formats that the readers take."""

import gzip
import json
import struct
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from digitpad.data.classes import DIGITS
from digitpad.data.collection import Collection
from digitpad.data.readers import drawings, idx
from digitpad.errors import InputError
from digitpad.files import as_file_name, new_folder, replacing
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


def write_drawings(collection: Collection, path: Path) -> Work[None]:
    with replacing(path) as file:
        for row, (image, strokes) in enumerate(
            zip(collection.images, collection.strokes, strict=True)
        ):
            if image.max() <= 1:
                raise InputError(f"Image {row + 1} has no ink, which a drawings file needs.")
            head = {"digitpad": drawings.VERSION, "label": int(collection.labels[row])}
            writer = {"writer": name} if (name := collection.writers[row]) else {}
            ink = json.loads(strokes) if strokes else {"pixels": image.tolist()}
            file.write(json.dumps(head | writer | ink, separators=(",", ":")).encode() + b"\n")
            yield row / len(collection)


def write_csv(collection: Collection, path: Path) -> Work[None]:
    """As Kaggle has it."""
    texts = np.array([str(each) for each in range(256)], object)
    with replacing(path) as file:
        file.write(",".join(["label", *(f"pixel{n}" for n in range(PIXELS))]).encode() + b"\n")
        for rows in _stretches(len(collection)):
            table = texts[np.column_stack([collection.labels[rows], collection.images[rows]])]
            file.write("".join(",".join(row) + "\n" for row in table.tolist()).encode())
            yield rows.start / len(collection)


def write_idx(collection: Collection, path: Path) -> Work[None]:
    with new_folder(path) as folder:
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


def write_pictures(collection: Collection, path: Path) -> Work[None]:
    classes, width = collection.classes, len(str(len(collection)))
    with new_folder(path) as folder:
        for part, rows in _parts(collection).items():
            for row in rows.tolist():
                label = int(collection.labels[row])
                name = str(label) if classes.are_digits else as_file_name(classes.numbered(label))
                place = folder / part / name if collection.has_test_part else folder / name
                place.mkdir(parents=True, exist_ok=True)
                image = Image.fromarray(collection.images[row].reshape(SIDE, SIDE))
                image.save(place / f"{row:0{width}}.png")
                yield row / len(collection)


class Writer(NamedTuple):
    title: str
    suffix: str  # a folder has none
    write: Callable[[Collection, Path], Work[None]]


WRITERS = {
    "drawings": Writer("Drawings file", ".jsonl", write_drawings),
    "csv": Writer("CSV", ".csv", write_csv),
    "idx": Writer("IDX folder", "", write_idx),
    "pictures": Writer("Folder of PNGs", "", write_pictures),
}


def export(collection: Collection, form: str, path: Path) -> Work[None]:
    """A label in a file is a digit, so classes that are named after other digits are renumbered."""
    if sorted(collection.classes.names) == sorted(DIGITS.names):
        labels = np.array(DIGITS.order_for(collection.classes))[collection.labels]
        classes = replace(collection.classes, names=DIGITS.names)
        collection = replace(collection, labels=labels, classes=classes)
    return WRITERS[form].write(collection, path)
