"""Picture files, and folders of them with a subfolder for each class."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from digitpad.data.classes import CLASSES, LONGEST_NAME, Classes
from digitpad.data.collection import Collection, joined
from digitpad.data.readers.common import check_count, visible
from digitpad.errors import InputError
from digitpad.ink import PIXELS, SIDE, Pixels
from digitpad.ink.number import Digit
from digitpad.ink.picture import is_picture
from digitpad.progress import Work, portion

_NUMBERED = re.compile(r"([0-9])(?:[ _.-]+(\D.*))?")  # 3, or 3 Dress
_PARTS = dict.fromkeys(["train", "training", "val", "valid", "validation"], 0)
_PARTS |= {"test": 1, "testing": 1}


def read_image(path: Path, is_digit: bool = True) -> Pixels:
    """(784,), as the models see it."""
    from digitpad.ink.picture.reading import read_cells  # scipy is slow to import

    return read_cells(path, is_digit).ravel()


def read_number(path: Path) -> list[Digit]:
    from digitpad.ink.picture.reading import read_picture

    return read_picture(path, str(path)).digits


def are_ready(folder: Path) -> bool:
    """Whether its first picture is 28×28 already."""
    with suppress(OSError, StopIteration), Image.open(next(folder.rglob("[!.]*.png"))) as first:
        return first.size == (SIDE, SIDE)
    return False


def _subfolders(folder: Path) -> list[Path]:
    return [path for path in visible(folder) if path.is_dir()]


def read_folder(folder: Path, are_digits: bool | None = None) -> Work[Collection | None]:
    """None if it has no folders of pictures. Blank paper stays a blank image."""
    roots = [folder]
    if (inner := _subfolders(folder)) and all(path.name.lower() in _PARTS for path in inner):
        roots = sorted(inner, key=lambda path: _PARTS[path.name.lower()])
    subfolders = [path for root in roots for path in _subfolders(root)]
    has_pictures = any(is_picture(file) for path in subfolders for file in visible(path))
    if not (has_pictures or any(_NUMBERED.fullmatch(path.name) for path in subfolders)):
        return None
    labels, classes = _labels_of(subfolders)
    classes = classes if are_digits is None else replace(classes, are_digits=are_digits)
    parts: list[Collection | None] = [None, None]
    for place, root in enumerate(roots):
        found = yield from portion(_read_part(root, labels, classes), place, len(roots))
        part = _PARTS[root.name.lower()] if root is not folder else 0
        parts[part] = found if (earlier := parts[part]) is None else earlier.plus(found)
    return joined(folder.resolve().name, *parts)


def _labels_of(subfolders: list[Path]) -> tuple[dict[str, int], Classes]:
    matches = {path.name: _NUMBERED.fullmatch(path.name) for path in subfolders}
    if any(matches.values()):
        for path in (path for path in subfolders if not matches[path.name]):
            raise InputError(f"{path} is not named after a digit 0 to 9, so it has no label.")
        labels = {name: int(match[1]) for name, match in matches.items() if match}
        names = {int(match[1]): match[2] for match in matches.values() if match and match[2]}
    else:
        if len(matches) > CLASSES:
            raise InputError(
                f"{subfolders[0].parent} has {len(matches):,} classes; the limit is {CLASSES}."
            )
        names = dict(enumerate(sorted(matches, key=str.lower)))
        labels = {name: label for label, name in names.items()}
    return labels, Classes.of({k: name[:LONGEST_NAME] for k, name in names.items()}, not names)


def _read_part(root: Path, labels: dict[str, int], classes: Classes) -> Work[Collection]:
    paths = [path for subfolder in _subfolders(root) for path in visible(subfolder)]
    check_count(root, len(paths), "pictures")
    images = np.empty((len(paths), PIXELS), np.uint8)
    for row, path in enumerate(paths):
        images[row] = read_image(path, classes.are_digits)
        yield row / len(paths)
    found = np.array([labels[path.parent.name] for path in paths])
    return Collection.of(root.name, images, found, classes=classes)
