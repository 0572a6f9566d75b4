"""The rows of MNIST's training part that a run learnt from, and those that it set aside."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from digitpad.data import mnist
from digitpad.data.examples import Integers, split_rows
from digitpad.errors import InputError
from digitpad.models.run import Run
from digitpad.models.settings import MAX_VALIDATION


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
