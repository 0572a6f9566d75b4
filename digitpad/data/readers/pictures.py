"""Picture files, and folders of them with a subfolder for each class."""

import re
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

import numpy as np
from PIL import Image

from digitpad.data.classes import DIGITS, LONGEST_NAME, MOST_CLASSES, Classes
from digitpad.data.collection import Collection
from digitpad.data.joining import joined
from digitpad.data.labels import in_order
from digitpad.data.readers.class_files import exported_classes
from digitpad.data.readers.common import check_count, visible
from digitpad.errors import InputError
from digitpad.files import as_file_name
from digitpad.ink import PIXELS, SIDE, Pixels
from digitpad.ink.number import Digit
from digitpad.ink.picture import is_picture
from digitpad.progress import Work, portion

# 3, 3 Dress or 3 2 euro; not 3.5
_NUMBERED = re.compile(r"(0|[1-9][0-9]{0,2})(?:(?:[ _.-]+(?=\D)| )(.+))?")
_SAMPLE = 9
_PARTS = dict.fromkeys(["train", "training", "val", "valid", "validation"], 0)
_PARTS |= {"test": 1, "testing": 1}
_UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)


def read_image(path: Path, classes: Classes = DIGITS) -> Pixels:
    """(784,), as the models see it."""
    from digitpad.ink.picture.reading import read_cells  # scipy is slow to import

    return read_cells(path, classes.are_drawn, classes.are_digits).ravel()


def read_number(path: Path) -> list[Digit]:
    from digitpad.ink.picture.reading import read_picture

    return read_picture(path, str(path)).digits


def are_ready(folder: Path) -> bool:
    """Whether its first picture is 28×28 already."""
    with suppress(OSError, StopIteration):
        return _is_ready(next(folder.rglob("[!.]*.png")))
    return False


def _is_ready(path: Path) -> bool:
    with suppress(*_UNREADABLE), Image.open(path) as picture:
        return picture.size == (SIDE, SIDE)
    return False  # reading it will name the cause


def folder_name(classes: Classes, label: int) -> str:
    """The number in front keeps it apart from the other classes, and from "train" and "test"."""
    return str(label) if classes.are_digits else as_file_name(classes.numbered(label))


def _subfolders(folder: Path) -> list[Path]:
    return [path for path in visible(folder) if path.is_dir()]


def read_folder(
    folder: Path, are_digits: bool | None = None, are_drawn: bool | None = None
) -> Work[Collection | None]:
    """None if it has no folders of pictures. Blank paper stays a blank image."""
    roots = [folder]
    if (inner := _subfolders(folder)) and all(path.name.lower() in _PARTS for path in inner):
        roots = sorted(inner, key=lambda path: _PARTS[path.name.lower()])
    subfolders = [path for root in roots for path in _subfolders(root)]
    has_pictures = any(is_picture(file) for path in subfolders for file in visible(path))
    if not (has_pictures or any(_NUMBERED.fullmatch(path.name) for path in subfolders)):
        return None
    exported = exported_classes(folder)
    labels, classes = _labels_of(subfolders, exported)
    if are_drawn is None and not exported and not classes.are_digits:
        are_drawn = _look_drawn(subfolders)
    classes = classes.switched(are_digits, are_drawn)
    parts: list[Collection | None] = [None, None]
    for place, root in enumerate(roots):
        reading = _read_part(root, labels, classes, is_exported=exported is not None)
        found = yield from portion(reading, place, len(roots))
        part = _PARTS[root.name.lower()] if root is not folder else 0
        parts[part] = found if (earlier := parts[part]) is None else earlier.plus(found)
    return joined(folder.resolve().name, *parts)


def _look_drawn(subfolders: list[Path]) -> bool:
    """Whether most of a few pictures do."""
    from digitpad.ink.picture.reading import looks_drawn

    paths = [path for subfolder in subfolders for path in visible(subfolder)]
    sample = paths[:: 1 + len(paths) // _SAMPLE]
    return sum(map(looks_drawn, sample)) > len(sample) / 2


def _labels_of(subfolders: list[Path], exported: Classes | None) -> tuple[dict[str, int], Classes]:
    """The label for each folder's name, and the classes."""
    folders = {path.name for path in subfolders}
    if len(folders) > MOST_CLASSES:
        raise InputError(
            f"{subfolders[0].parent} has {len(folders):,} classes; the limit is {MOST_CLASSES}."
        )
    highest = len(exported or DIGITS) - 1
    matches = {name: match for name in folders if (match := _NUMBERED.fullmatch(name))}
    labels = {name: int(match[1]) for name, match in matches.items() if int(match[1]) <= highest}
    names = {label: matches[name][2] for name, label in labels.items() if matches[name][2]}
    if exported and len(labels) == len(folders) and _are_as_exported(labels, exported):
        return labels, exported
    is_part_of_the_name = len({*names.values()}) < len(names)  # as in "1 euro" and "2 euro"
    if len(labels) < len(folders) or is_part_of_the_name:
        ordered = in_order(folders)
        if not all(name.isdecimal() for name in folders):
            ordered = tuple(sorted(ordered, key=str.lower))
        labels = {name: label for label, name in enumerate(ordered)}
        names = dict(enumerate(ordered))
    if not names and max(labels.values()) < len(DIGITS):
        return labels, DIGITS
    slots = range(max(labels.values()) + 1)  # a label with no name is called by its number
    texts = tuple(names.get(label, "")[:LONGEST_NAME].strip() or str(label) for label in slots)
    return labels, Classes(texts, False, exported is not None and exported.are_drawn)


def _are_as_exported(labels: dict[str, int], classes: Classes) -> bool:
    """Whether no folder has been renamed. Some file systems take accents apart."""
    return all(
        normalize("NFC", name) == normalize("NFC", folder_name(classes, label))
        for name, label in labels.items()
    )


def _read_part(
    root: Path, labels: dict[str, int], classes: Classes, is_exported: bool
) -> Work[Collection]:
    paths = [path for subfolder in _subfolders(root) for path in visible(subfolder)]
    check_count(root, len(paths), "pictures")
    if is_exported:
        paths.sort(key=lambda path: path.name)  # they are numbered in the set's order
    images = np.empty((len(paths), PIXELS), np.uint8)
    for row, path in enumerate(paths):
        is_final = is_exported and _is_ready(path)
        images[row] = read_image(path, classes.switched(None, False) if is_final else classes)
        yield row / len(paths)
    found = np.array([labels[path.parent.name] for path in paths])
    return Collection.of(root.name, images, found, classes=classes)
