"""Picture files, and folders of them with a subfolder for each class."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

import numpy as np
from PIL import Image
from pydantic import TypeAdapter

from digitpad.data.classes import CLASSES, LONGEST_NAME, Classes, check_class_count
from digitpad.data.collection import Collection, joined
from digitpad.data.readers.common import check_count, visible
from digitpad.errors import InputError
from digitpad.files import as_file_name, naming_failures
from digitpad.ink import PIXELS, SIDE, Pixels
from digitpad.ink.number import Digit
from digitpad.ink.picture import is_picture
from digitpad.progress import Work, portion

CLASSES_FILE = "digitpad.json"  # in an exported folder; it holds what folders' names cannot
_NUMBERED = re.compile(r"([0-9])(?:(?:[ _.-]+(?=\D)| )(.+))?")  # 3, 3 Dress or 3 2 euro; not 3.5
_PARTS = dict.fromkeys(["train", "training", "val", "valid", "validation"], 0)
_PARTS |= {"test": 1, "testing": 1}
_UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)


def read_image(path: Path, is_digit: bool = True) -> Pixels:
    """(784,), as the models see it."""
    from digitpad.ink.picture.reading import read_cells  # scipy is slow to import

    return read_cells(path, is_digit).ravel()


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


def is_export(folder: Path) -> bool:
    return os.path.isfile(folder / CLASSES_FILE)  # noqa: PTH113  Unlike Path's, it never raises.


def _exported_classes(path: Path) -> Classes:
    with naming_failures(path, "read"):
        content = path.read_bytes()
    try:
        classes = TypeAdapter(Classes).validate_json(content)
        check_class_count(len(classes))
    except ValueError as error:
        raise InputError(f"{path} is damaged; delete it, and import the folder again.") from error
    return classes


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
    exported = _exported_classes(folder / CLASSES_FILE) if is_export(folder) else None
    labels, classes = _labels_of(subfolders, exported)
    classes = classes if are_digits is None else replace(classes, are_digits=are_digits)
    parts: list[Collection | None] = [None, None]
    for place, root in enumerate(roots):
        reading = _read_part(root, labels, classes, is_exported=exported is not None)
        found = yield from portion(reading, place, len(roots))
        part = _PARTS[root.name.lower()] if root is not folder else 0
        parts[part] = found if (earlier := parts[part]) is None else earlier.plus(found)
    return joined(folder.resolve().name, *parts)


def _labels_of(subfolders: list[Path], exported: Classes | None) -> tuple[dict[str, int], Classes]:
    matches = {path.name: _NUMBERED.fullmatch(path.name) for path in subfolders}
    if any(matches.values()):
        for path in (path for path in subfolders if not matches[path.name]):
            raise InputError(f"{path} is not named after a digit 0 to 9, so it has no label.")
        labels = {name: int(match[1]) for name, match in matches.items() if match}
        if exported and _are_as_exported(labels, exported):
            return labels, exported
        names = {int(match[1]): match[2] for match in matches.values() if match and match[2]}
        if len({*names.values()}) < len(names):  # in "1 euro" and "2 euro", the number belongs
            names = {label: name for name, label in labels.items()}
    else:
        if len(matches) > CLASSES:
            raise InputError(
                f"{subfolders[0].parent} has {len(matches):,} classes; the limit is {CLASSES}."
            )
        names = dict(enumerate(sorted(matches, key=str.lower)))
        labels = {name: label for label, name in names.items()}
    return labels, Classes.of({k: name[:LONGEST_NAME] for k, name in names.items()}, not names)


def _are_as_exported(labels: dict[str, int], classes: Classes) -> bool:
    """Whether no folder has been renamed. Some file systems take accents apart."""
    return all(
        label < len(classes)
        and normalize("NFC", name) == normalize("NFC", folder_name(classes, label))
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
        images[row] = read_image(path, classes.are_digits and not is_final)
        yield row / len(paths)
    found = np.array([labels[path.parent.name] for path in paths])
    return Collection.of(root.name, images, found, classes=classes)
