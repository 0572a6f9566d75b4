"""Putting sets together, with their classes matched by name."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from digitpad.data.classes import DIGITS, MOST_CLASSES, Classes
from digitpad.data.collection import Collection
from digitpad.data.labels import classes_named
from digitpad.errors import InputError


def _names_in(part: Collection) -> list[str]:
    """A file whose labels happen to be 0 to 9 has all ten digits, which it may not mean."""
    is_assumed = part.classes.names == DIGITS.names
    labels = np.unique(part.labels).tolist() if is_assumed else range(len(part.classes))
    return [part.classes[label] for label in labels]


def _check_count(names: set[str]) -> None:
    if len(names) > MOST_CLASSES:
        raise InputError(
            f"Together the sets have {len(names)} classes; the limit is {MOST_CLASSES}."
        )


def _in_terms_of(classes: Classes, part: Collection) -> Collection:
    if part.classes.names == classes.names:
        return replace(part, classes=classes)
    places = {name: label for label, name in enumerate(classes.names)}
    order = np.array([places.get(name, -1) for name in part.classes.names])
    return replace(part, labels=order[part.labels], classes=classes)


def united(parts: Sequence[Collection]) -> Collection:
    """The parts one after another, with all the classes that any of them has."""
    classes = parts[0].classes
    if any(part.classes.names != classes.names for part in parts):
        names = {name for part in parts for name in _names_in(part)}
        _check_count(names)
        classes = classes_named(names, all(part.classes.are_drawn for part in parts))
    first, *rest = (_in_terms_of(classes, part) for part in parts)
    return first.plus(*rest)


def extended(target: Collection, new: Collection) -> Collection:
    """The target keeps its labels, and gains at the end any classes that it lacks."""
    lacking = [name for name in _names_in(new) if name not in target.classes.names]
    _check_count({*target.classes.names, *lacking})
    for name in lacking:
        target = target.with_class(name)
    return target.plus(_in_terms_of(target.classes, new))


def joined(name: str, train: Collection | None, test: Collection | None) -> Collection | None:
    if train is None or test is None:
        only = test if train is None else train
        return None if only is None else replace(only, name=name)
    both = united([train, test])
    return replace(both, name=name, is_test=np.arange(len(both)) >= len(train))
