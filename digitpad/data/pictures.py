"""Picture files, and folders of them in subfolders 0 to 9."""

from pathlib import Path

import numpy as np

from digitpad.data.examples import CLASSES, MAX_EXAMPLES, Examples
from digitpad.errors import InputError
from digitpad.files import naming_failures
from digitpad.ink import Pixels
from digitpad.ink.number import Digit
from digitpad.ink.picture import Reading

_DIGITS = [str(digit) for digit in range(CLASSES)]
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "icon\r", "__macosx")


def _read(path: Path) -> Reading:
    from digitpad.ink.picture.reading import read_picture  # scipy is slow to import

    return read_picture(path, str(path))


def read_image(path: Path) -> Pixels:
    """(784,), as the models see it."""
    return _read(path).image.ravel()


def read_number(path: Path) -> list[Digit]:
    return _read(path).digits


def _visible(folder: Path) -> list[Path]:
    with naming_failures(folder, "read"):
        paths = sorted(folder.iterdir())
    return [p for p in paths if not p.name.startswith(".") and p.name.lower() not in _SYSTEM_FILES]


def read_folder(folder: Path) -> Examples | None:
    """None if it has no subfolder named after a digit. Blank paper stays a blank image."""
    subfolders = [path for path in _visible(folder) if path.is_dir()]
    if not any(path.name in _DIGITS for path in subfolders):
        return None
    for path in subfolders:
        if path.name not in _DIGITS:
            raise InputError(f"{path} is not named after a digit 0 to 9, so it has no label.")
    paths = [path for subfolder in subfolders for path in _visible(subfolder)]
    if not 0 < len(paths) <= MAX_EXAMPLES:
        raise InputError(
            f"{folder} has {len(paths):,} pictures; digitpad reads 1 to {MAX_EXAMPLES:,}."
        )
    labels = np.array([int(path.parent.name) for path in paths])
    return Examples(np.stack([*map(read_image, paths)]), labels)
