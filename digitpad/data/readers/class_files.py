"""Files that name the classes of labels that are only numbers."""

import json
import os
import re
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from digitpad.data.classes import DIGITS, Classes, check_class_count
from digitpad.data.collection import Collection
from digitpad.data.readers.common import visible
from digitpad.errors import InputError
from digitpad.files import check_version, naming_failures

CLASSES_FILE = "digitpad.json"  # in an exported folder
VERSION = 1
_MOST_BYTES = 100_000


def is_export(folder: Path) -> bool:
    return os.path.isfile(folder / CLASSES_FILE)  # noqa: PTH113  Unlike Path's, it never raises.


def write_classes(classes: Classes, folder: Path) -> None:
    (folder / CLASSES_FILE).write_text(json.dumps({"version": VERSION} | asdict(classes)), "utf-8")


def classes_from(fields: object) -> Classes:
    """Raises ValueError unless they are as `asdict` gives them."""
    match fields:
        case {"names": list(names), "are_digits": bool(are_digits), "are_drawn": bool(are_drawn)}:
            if all(isinstance(name, str) for name in names):
                check_class_count(len(names))
                return Classes(tuple(names), are_digits and len(names) == len(DIGITS), are_drawn)
    raise ValueError("its list of classes is damaged")


def _start_of(path: Path) -> bytes:
    with naming_failures(path, "read"), path.open("rb") as file:
        return file.read(_MOST_BYTES)


def exported_classes(folder: Path) -> Classes | None:
    if not is_export(folder):
        return None
    path = folder / CLASSES_FILE
    content = _start_of(path)
    try:
        fields = json.loads(content)
        version = int(fields["version"])
        classes = classes_from(fields) if version <= VERSION else None
    except (ValueError, TypeError, KeyError, RecursionError, OverflowError) as error:
        raise InputError(f"{path} is damaged; delete it, and import the folder again.") from error
    try:
        check_version(version, VERSION)
    except InputError as error:
        raise InputError(f"{path} cannot be opened: {error}") from error
    return classes


def _renamed(whole: Collection, classes: Classes, names: dict[str, str]) -> Collection:
    """`names` gives the class for each number. If one that is used is missing, nothing changes."""
    if not {whole.classes[label] for label in np.unique(whole.labels).tolist()} <= names.keys():
        return whole
    order = [classes.names.index(names[each]) if each in names else -1 for each in whole.classes]
    return replace(whole, labels=np.array(order)[whole.labels], classes=classes)


def named_as_exported(whole: Collection, folder: Path) -> Collection:
    if (classes := exported_classes(folder)) is None:
        return whole
    return _renamed(whole, classes, {str(label): name for label, name in enumerate(classes)})


def named_by_mapping(whole: Collection, path: Path) -> Collection:
    """EMNIST's X-train… and X-test… come with X-mapping.txt: a label and a code point a line."""
    prefix = re.match(r"(.+?)(train|test|t10k)", path.name.lower())
    wanted = f"{prefix[1]}mapping.txt" if prefix else None
    mapping = next((p for p in visible(path.parent) if p.name.lower() == wanted), None)
    if mapping is None:
        return whole
    try:
        lines = [line.split() for line in _start_of(mapping).splitlines() if line.strip()]
        names = {str(int(label)): chr(int(code)) for label, code, *_ in lines}
        check_class_count(len(names))
        classes = Classes(tuple(names.values()), False, whole.classes.are_drawn)
    except (ValueError, OverflowError) as error:
        raise InputError(
            f"{mapping} does not give each label a character code of its own; correct or remove it."
        ) from error
    return whole if classes.names == DIGITS.names else _renamed(whole, classes, names)
