"""IDX files, the format that MNIST is published in."""

import math
import re
import struct
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from digitpad.data.collection import UNLABELLED, Collection
from digitpad.data.examples import Examples
from digitpad.data.labels import labels_from
from digitpad.data.readers.class_files import named_as_exported, named_by_mapping
from digitpad.data.readers.common import beginning, check_count, unpacked, visible
from digitpad.errors import InputError
from digitpad.ink import PIXELS, SIDE, Pixels
from digitpad.progress import Work, finished

Part = Literal["train", "t10k"]

_NAME = re.compile(r"(train|t10k|test)[-._](images|labels)[-._]idx\d[-._]ubyte(\.gz)?$")
UNSIGNED_BYTES = b"\0\0\x08"
_AT_ONCE = 4_000_000  # bytes


class Name(NamedTuple):
    prefix: str  # which tells the sets in one folder apart
    part: Part
    content: str


def name_of(path: Path) -> Name | None:
    name = path.name.lower()
    if match := _NAME.search(name):
        return Name(name[: match.start()], "train" if match[1] == "train" else "t10k", match[2])
    return None


def read_part(
    folder: Path, part: Part, prefix: str | None = None, labelled: bool = True
) -> Work[Collection | None]:
    """None if the folder has neither of the part's two files."""
    found = yield from read_examples(folder, part, prefix, labelled)
    if found is None or not labelled:
        return None if found is None else Collection.of(folder.name, found.images, found.labels)
    path = _find(folder, part, "labels", prefix)
    assert path
    labels, classes = labels_from(found.labels, found.images, str(path))
    whole = Collection.of(folder.name, found.images, labels, classes=classes)
    return named_by_mapping(named_as_exported(whole, folder), path)


def read_examples(
    folder: Path, part: Part, prefix: str | None = None, labelled: bool = True
) -> Work[Examples | None]:
    """The labels are the file's own numbers."""
    images_path, labels_path = (_find(folder, part, each, prefix) for each in ("images", "labels"))
    if images_path is None and labels_path is None:
        return None
    if images_path is None or (labelled and labels_path is None):
        missing = "images-idx3" if images_path is None else "labels-idx1"
        raise InputError(
            f"{folder} has only one file of a pair; {part}-{missing}-ubyte is missing."
        )
    images = yield from _read(images_path, "images", (SIDE, SIDE))
    images = images.reshape(-1, PIXELS)
    if labels_path is None or not labelled:
        return Examples(images, np.full(len(images), UNLABELLED))
    labels = finished(_read(labels_path, "labels", ()))
    if len(images) != len(labels):
        raise InputError(
            f"{images_path} has {len(images):,} images, "
            f"but {labels_path.name} has {len(labels):,} labels."
        )
    return Examples(images, labels.astype(np.int64))


def _find(folder: Path, part: Part, content: str, prefix: str | None) -> Path | None:
    found: dict[str, Path] = {}
    for path in visible(folder):
        name = name_of(path)
        if (
            name
            and name[1:] == (part, content)
            and prefix in (None, name.prefix)
            and path.is_file()
        ):
            # A file beside the archive that it was unpacked from is one candidate.
            found.setdefault(name.prefix, path)
    if len(found) > 1:
        names = " and ".join(path.name for path in list(found.values())[:2])
        raise InputError(
            f"{folder} holds more than one set ({names}); choose the files of one set, or give "
            "each set its own folder."
        )
    return next(iter(found.values()), None)


def _read(path: Path, content: str, item_shape: tuple[int, ...]) -> Work[Pixels]:
    dimensions = 1 + len(item_shape)
    beginning(path)
    with unpacked(path) as file:
        if file.read(4) != UNSIGNED_BYTES + bytes([dimensions]):
            raise InputError(f"{path} is not an IDX file of {content}.")
        if len(header := file.read(4 * dimensions)) < 4 * dimensions:
            raise EOFError
        count, *shape = struct.unpack(f">{dimensions}I", header)
        if tuple(shape) != item_shape:
            raise InputError(f"{path} has images of {shape[0]}×{shape[1]}, not 28×28.")
        check_count(path, count, content, "says that it has")
        body, filled = np.empty(count * math.prod(shape), np.uint8), 0
        while got := file.readinto(body[filled : filled + _AT_ONCE].data):
            filled += got
            yield filled / len(body)
        if filled < len(body) or file.read(1):
            problem = "is cut off: it has fewer" if filled < len(body) else "has more"
            raise InputError(
                f"{path} {problem} than the {count:,} {content} that its header gives."
            )
    return body.reshape(count, *shape)
