"""numpy's archives, such as Keras's mnist.npz."""

import math
import zlib
from dataclasses import replace
from pathlib import Path
from tokenize import TokenError
from zipfile import BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.lib import format as npy

from digitpad.data.collection import UNLABELLED, Collection
from digitpad.data.joining import joined, united
from digitpad.data.labels import labels_from
from digitpad.data.readers.common import check_count
from digitpad.errors import InputError, counted, excerpt
from digitpad.files import naming_failures
from digitpad.ink import PIXELS, SIDE
from digitpad.progress import Work

_NAMES = {
    "train": [("x_train", "y_train"), ("train_images", "train_labels"), ("x", "y")],
    "validation": [("x_val", "y_val"), ("x_valid", "y_valid"), ("val_images", "val_labels")],
    "test": [("x_test", "y_test"), ("test_images", "test_labels"), ("images", "labels")],
}
_IMAGE_SHAPES = [(PIXELS,), (SIDE, SIDE), (SIDE, SIDE, 1), (1, SIDE, SIDE)]
_LONGEST_TEXT = 400  # bytes, as numpy stores a label
# What zipfile and numpy raise for a damaged archive, and for one with a password.
DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, SyntaxError, TokenError)


def read(path: Path, labelled: bool = True) -> Work[Collection]:
    parts = []
    try:
        with naming_failures(path, "read"), ZipFile(path) as archive:
            for pairs in _NAMES.values():
                parts.append(_part(path, archive, pairs, labelled))
                yield len(parts) / len(_NAMES)
            names = archive.namelist()
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError(f"{path} is cut off or damaged; get a fresh copy.") from error
    train, validation, test = parts
    if validation is not None:  # each run sets aside its own
        train = validation if train is None else united([train, validation])
    if (whole := joined(path.name, train, test)) is not None:
        unused = len(names) - 2 * sum(part is not None for part in parts)
        remark = f"Not used: {counted(unused, 'other array')} in the file."
        return replace(whole, remarks=(remark,) if unused > 0 else ())
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise InputError(f"{path} is a workbook or document; save the table as CSV.")
    if not any(name.endswith(".npy") for name in names):
        raise InputError(f"{path} is a zip archive; unpack it, and import what it holds.")
    raise InputError(f"{path} has no x_train or x_test; it holds {excerpt(', '.join(names), 60)}.")


def _part(
    path: Path, archive: ZipFile, pairs: list[tuple[str, str]], labelled: bool
) -> Collection | None:
    members = {each.filename.lower().removesuffix(".npy"): each for each in archive.infolist()}
    x, y = next((pair for pair in pairs if members.keys() & {*pair}), ("", ""))
    if not x:
        return None
    for name in (x, y) if labelled else (x,):
        if name not in members:
            raise InputError(f"{path} has no {name} to go with its {y if name == x else x}.")
    images = _array(path, archive, members[x], _IMAGE_SHAPES)
    if not 0 <= images.min() <= images.max() <= 255:
        raise InputError(f"{path}: the values of {x} are not all from 0 to 255, or from 0 to 1.")
    if images.max() <= 1:
        images = images * np.float32(255)
    images = (images.round() if images.dtype.kind == "f" else images).astype(np.uint8, copy=False)
    if not labelled:
        return Collection.of(path.name, images, np.full(len(images), UNLABELLED))
    labels = _array(path, archive, members[y], [(), (1,)]).ravel()
    labels = labels.astype(int) if labels.dtype == bool else labels
    if len(labels) != len(images):
        raise InputError(f"{path} has {len(images):,} images in {x}, but {len(labels):,} in {y}.")
    labels, classes = labels_from(labels, images, f"{path}, {y}")
    return Collection.of(path.name, images, labels, classes=classes)


def _array(
    path: Path, archive: ZipFile, member: ZipInfo, item_shapes: list[tuple[int, ...]]
) -> np.ndarray:
    """Its header is checked before any room is made for it."""
    where = f"{path}, {excerpt(member.filename)}"
    with archive.open(member) as file:
        is_first = npy.read_magic(file) == (1, 0)
        shape, _, kind = (npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0)(
            file
        )
        may_be_text = item_shapes is not _IMAGE_SHAPES and kind.itemsize <= _LONGEST_TEXT
        if kind.kind not in ("buifSU" if may_be_text else "buif"):
            raise InputError(
                f"{where}: it holds objects or text; only numbers and short text labels can be "
                "read."
            )
        if not shape or shape[1:] not in item_shapes:
            needed = "28×28 images" if item_shapes is _IMAGE_SHAPES else "one label per image"
            raise InputError(f"{where}: its shape is {shape}, which is not {needed}.")
        check_count(path, shape[0], "examples", "says that it has")
        if file.tell() + math.prod(shape) * kind.itemsize != member.file_size:
            raise InputError(f"{where}: its size is not what its header gives; it is damaged.")
        file.seek(0)
        array = npy.read_array(file, allow_pickle=False)
        file.read(1)  # the checksum is tested at the end
        return array
