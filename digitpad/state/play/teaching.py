"""The things that one visitor names, and their drawings of them."""

import numpy as np

from digitpad.data.classes import Classes, check_name
from digitpad.data.collection import Collection
from digitpad.data.examples import Integers
from digitpad.errors import InputError
from digitpad.ink.drawing import Drawing
from digitpad.ink.normalise import seen_by_models
from digitpad.state.datasets import one_example

MOST_THINGS = 6
EACH, FEWEST_EACH = 5, 2  # drawings that are asked for, and with which it can begin
MOST_DRAWINGS = 140  # so the set stays tiny, and learning stays quick


class Teaching:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.drawings = Collection.empty("")

    def toggle(self, name: str) -> None:
        """Pick that name, or put it back."""
        if name in self.names:
            self.names.remove(name)
        else:
            self.add_name(name)

    def add_name(self, name: str) -> None:
        check_name(name)
        if name.casefold() in map(str.casefold, self.names) and len(name) > 1:
            return
        if len(self.names) == MOST_THINGS:
            raise InputError(f"I can learn up to {MOST_THINGS} things at a time.")
        if name not in self.names:
            self.names.append(name)

    def begin(self) -> None:
        classes = Classes(tuple(self.names), are_digits=False)
        self.drawings = Collection.empty(", ".join(self.names), classes)

    @property
    def counts(self) -> Integers:
        return np.bincount(self.drawings.labels, minlength=len(self.drawings.classes))

    @property
    def asked(self) -> int:
        """The things take turns, so that a visitor who stops early has drawn each."""
        return int(self.counts.argmin())

    @property
    def can_learn(self) -> bool:
        return bool(self.counts.min() >= FEWEST_EACH)

    @property
    def is_complete(self) -> bool:
        return bool(self.counts.min() >= EACH)

    def add(self, drawing: Drawing, label: int) -> None:
        if len(self.drawings) == MOST_DRAWINGS:
            raise InputError(f"I cannot hold more than {MOST_DRAWINGS} drawings.")
        self.drawings = self.drawings.plus(one_example(drawing, seen_by_models(drawing), label))

    def take_back(self) -> None:
        self.drawings = self.drawings.only(slice(-1))
