"""Folders of IDX files, the format that MNIST is published in."""

import gzip
import math
import re
import struct
import zlib
from pathlib import Path
from typing import Literal

import numpy as np

from digitpad.data.examples import CLASSES, MAX_EXAMPLES, Examples
from digitpad.errors import InputError
from digitpad.files import naming_failures
from digitpad.ink import PIXELS, SIDE, Pixels

Part = Literal["train", "t10k"]

_NAME = re.compile(r"(train|t10k|test)[-._](images|labels)[-._]idx\d[-._]ubyte(\.gz)?$")
_GZIP = b"\x1f\x8b"
_UNSIGNED_BYTES = b"\0\0\x08"


def read_part(folder: Path, part: Part) -> Examples | None:
    """The part's examples, or None if the folder has neither of its two files."""
    images_path, labels_path = _find(folder, part, "images"), _find(folder, part, "labels")
    if images_path is None and labels_path is None:
        return None
    if images_path is None or labels_path is None:
        missing = "images-idx3" if images_path is None else "labels-idx1"
        raise InputError(f"{folder} has no {part}-{missing}-ubyte file to go with its other one.")
    images = _read(images_path, "images", (SIDE, SIDE)).reshape(-1, PIXELS)
    labels = _read(labels_path, "labels", ())
    if len(images) != len(labels):
        raise InputError(
            f"{images_path} has {len(images):,} images, "
            f"but {labels_path.name} has {len(labels):,} labels."
        )
    if labels.max() >= CLASSES:
        row = int(np.argmax(labels >= CLASSES))
        raise InputError(f"{labels_path}: label {row + 1} is {labels[row]}, not a digit 0 to 9.")
    return Examples(images, labels.astype(np.int64))


def _find(folder: Path, part: Part, content: str) -> Path | None:
    found: dict[str, Path] = {}
    with naming_failures(folder, "read"):
        for path in sorted(folder.iterdir()):
            name = path.name.lower()
            match = _NAME.search(name)
            if not match or name.startswith(".") or not path.is_file():
                continue
            if (match[1] == "train") == (part == "train") and match[2] == content:
                # A file beside the archive that it was unpacked from is one candidate.
                found.setdefault(name[: match.start()], path)
    if len(found) > 1:
        names = " and ".join(path.name for path in list(found.values())[:2])
        raise InputError(f"{folder} holds more than one set ({names}); give each its own folder.")
    return next(iter(found.values()), None)


def _read(path: Path, content: str, item_shape: tuple[int, ...]) -> Pixels:
    dimensions = 1 + len(item_shape)
    with naming_failures(path, "read"), path.open("rb") as raw:
        # Browsers unpack downloads and keep the name, so the name does not tell.
        file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP) else raw
        try:
            if file.read(4) != _UNSIGNED_BYTES + bytes([dimensions]):
                raise InputError(f"{path} is not an IDX file of {content}.")
            count, *shape = struct.unpack(f">{dimensions}I", file.read(4 * dimensions))
            if tuple(shape) != item_shape:
                raise InputError(f"{path} has images of {shape[0]}×{shape[1]}, not 28×28.")
            if not 0 < count <= MAX_EXAMPLES:
                raise InputError(
                    f"{path} says that it has {count:,} {content}; "
                    f"digitpad reads 1 to {MAX_EXAMPLES:,}."
                )
            size = count * math.prod(shape)
            body = file.read(size + 1)
        except (EOFError, struct.error, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"{path} is cut off or damaged; get a fresh copy.") from error
    if len(body) != size:
        problem = "is cut off: it has fewer" if len(body) < size else "has more"
        raise InputError(f"{path} {problem} than the {count:,} {content} that its header gives.")
    return np.frombuffer(body, np.uint8)
