"""Fitting a preset to a small set. The presets as they stand are made for MNIST's 60,000 digits."""

import math
from typing import Any, NamedTuple

import numpy as np

from digitpad.data.classes import Classes
from digitpad.data.collection import Collection, has_two_parts
from digitpad.data.examples import Integers
from digitpad.models.abilities import FitsSmallSets
from digitpad.models.base import AnyModel
from digitpad.models.settings import MOST_EPOCHS, Settings

SMALL = 5000  # a set with fewer examples to learn from
TINY = 25  # a set with fewer examples for each class cannot spare any
LEAST_VALIDATION = 50  # on fewer, an accuracy can be out by ten points
# Each class needs its share of the steps, up to a limit that keeps training short.
CLASSES_IN_ONE_SHARE, MOST_SHARES = 6, 4
EFFORT = {"quick": 1, "best": 4}


class SetSize(NamedTuple):
    example_count: int  # without any test part that the set comes with
    class_count: int  # of those that have examples
    are_drawn: bool
    holds_back: bool  # whether a fifth of the examples is held back for testing

    @classmethod
    def of(cls, labels: Integers, is_test: np.ndarray, classes: Classes) -> "SetSize":
        holds_back = not has_two_parts(is_test)
        labels = labels if holds_back else labels[~is_test]
        class_count = np.count_nonzero(np.bincount(labels))
        return cls(len(labels), int(class_count), classes.are_drawn, holds_back)

    @classmethod
    def of_set(cls, collection: Collection) -> "SetSize":
        return cls.of(collection.labels, collection.is_test, collection.classes)

    @property
    def is_tiny(self) -> bool:
        return self.example_count < TINY * self.class_count


def fitted_preset(
    kind: type[AnyModel], preset: str, size: SetSize | None, given: dict[str, Any] | None = None
) -> Settings:
    """The preset, then what suits the set, then the settings that the user has given."""
    return kind.preset(preset, chosen_for(kind, preset, size, given or {}) | (given or {}))


def chosen_for(
    kind: type[AnyModel], preset: str, size: SetSize | None, given: dict[str, Any]
) -> dict[str, Any]:
    """The settings that differ from the preset because the set is small."""
    usual = kind.preset(preset, given)
    if not (
        size and 0 < size.example_count < SMALL and preset in EFFORT and usual.train_size == "all"
    ):
        return {}
    chosen: dict[str, Any] = {}
    train_count = size.example_count * 4 / 5 if size.holds_back else size.example_count
    if size.is_tiny or train_count / 10 < LEAST_VALIDATION:
        chosen["validation"] = 0
    wants_validation = "validation" in given and usual.validation != 0
    chosen["refit"] = size.is_tiny and size.holds_back and not wants_validation
    if issubclass(kind, FitsSmallSets):
        chosen |= _learning(kind, EFFORT[preset], size, usual.passes())
    return {
        name: value
        for name, value in chosen.items()
        if name not in given and value != getattr(usual, name)
    }


def _learning(kind: type[FitsSmallSets], effort: int, size: SetSize, epochs: int) -> dict[str, Any]:
    plan = kind.small_set_plan
    chosen = dict(plan.changes)
    if plan.examples_seen:
        shares = min(max(size.class_count / CLASSES_IN_ONE_SHARE, 1), MOST_SHARES)
        wanted = math.ceil(effort * shares * plan.examples_seen / size.example_count)
        chosen["epochs"] = min(max(epochs, wanted), MOST_EPOCHS, effort * plan.most_epochs)
    if size.is_tiny and size.are_drawn:
        chosen |= plan.for_few_drawings
    return chosen
