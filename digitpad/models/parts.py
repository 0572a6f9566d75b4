"""The rows of MNIST that a run learnt from, set aside, and never saw."""

from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from digitpad.data import mnist
from digitpad.data.examples import Examples, Integers, split_rows
from digitpad.errors import InputError
from digitpad.models.run import Run
from digitpad.models.settings import MAX_VALIDATION

Part = Literal["training", "validation", "test"]
PARTS: tuple[Part, ...] = ("training", "validation", "test")


class Parts(NamedTuple):
    train: Integers
    validation: Integers


@lru_cache(maxsize=8)
def _parts(train: int, validation: int, seed: int) -> Parts:
    return Parts(*split_rows(mnist.train_part().labels, train, validation, seed))


def parts_of(run: Run) -> Parts:
    """A model that did not learn from MNIST can have the usual parts."""
    settings, sizes = run.model.settings, (mnist.TRAIN_COUNT - MAX_VALIDATION, MAX_VALIDATION)
    if run.history.data == mnist.NAME:
        with suppress(InputError):  # a user's larger set of that name
            sizes = settings.part_sizes(mnist.TRAIN_COUNT)
    return _parts(*sizes, settings.seed)


def examples_of(part: Part) -> Examples:
    """Those among which the part's rows are."""
    return mnist.test_part() if part == "test" else mnist.train_part()


def rows_of(run: Run, part: Part) -> Integers:
    if part == "test":
        return np.arange(len(mnist.test_part()))
    return parts_of(run).train if part == "training" else parts_of(run).validation
