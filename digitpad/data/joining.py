"""Putting sets together, with their classes matched by name."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from digitpad.data.classes import DIGITS, MOST_CLASSES, Classes
from digitpad.data.collection import LONGEST_WRITER, Collection, texts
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


def _with_new_writers(part: Collection, taken: set[str]) -> Collection:
    """A second "Phone 3" becomes "Phone 3 (2)". `taken` gains the part's writers."""
    own = dict.fromkeys(part.writers.tolist())
    clashing, renamed = [name for name in own if name and name in taken], {}
    taken.update(own)
    for name in clashing:
        endings = (f" ({number})" for number in count(2))
        options = (name[: LONGEST_WRITER - len(ending)] + ending for ending in endings)
        renamed[name] = next(option for option in options if option not in taken)
        taken.add(renamed[name])
    writers = [renamed.get(name, name) for name in part.writers.tolist()]
    return replace(part, writers=texts(writers, len(part)))


def _one_after_another(first: Collection, *rest: Collection) -> Collection:
    """If any is a room's set, the whole is split by writer. Two rooms have no writer in common."""
    if not any(part.is_split_by_writer for part in (first, *rest)):
        return first.plus(*rest)
    taken, parts = {*first.writers.tolist()}, []
    for part in rest:
        parts.append(_with_new_writers(part, taken) if part.is_split_by_writer else part)
        taken.update(part.writers.tolist())
    return replace(first.plus(*parts), is_split_by_writer=True)


def united(parts: Sequence[Collection]) -> Collection:
    """The parts one after another, with all the classes that any of them has."""
    classes = parts[0].classes
    if any(part.classes.names != classes.names for part in parts):
        names = {name for part in parts for name in _names_in(part)}
        _check_count(names)
        classes = classes_named(names, all(part.classes.are_drawn for part in parts))
    return _one_after_another(*(_in_terms_of(classes, part) for part in parts))


def extended(target: Collection, new: Collection) -> Collection:
    """The target keeps its labels, and gains at the end any classes that it lacks."""
    lacking = [name for name in _names_in(new) if name not in target.classes.names]
    _check_count({*target.classes.names, *lacking})
    for name in lacking:
        target = target.with_class(name)
    return _one_after_another(target, _in_terms_of(target.classes, new))


def joined(name: str, train: Collection | None, test: Collection | None) -> Collection | None:
    if train is None or test is None:
        only = test if train is None else train
        return None if only is None else replace(only, name=name)
    both = united([train, test])
    return replace(both, name=name, is_test=np.arange(len(both)) >= len(train))


def continued(target: Collection, new: Collection) -> Collection:
    """With later examples of the same set, whose classes may have been renamed or changed since."""
    if target.labels_by_id == new.labels_by_id:
        return target.plus(new)
    whole = extended(target, new)
    return replace(whole, writers=np.concatenate([target.writers, new.writers]))
