"""What a run in the window learns from, and which examples that was."""

from dataclasses import dataclass, replace

import numpy as np

from digitpad.data import mnist
from digitpad.data.classes import DIGITS, Classes
from digitpad.data.collection import Collection, train_count
from digitpad.data.examples import Dataset, Integers
from digitpad.files import as_file_name


@dataclass(frozen=True, eq=False)
class SetRecord:
    """A set's examples as they were when a run began, without their images."""

    key: str
    ids: Integers
    labels: Integers
    is_test: np.ndarray
    is_mixed: bool
    arguments: tuple[str, ...]  # for the command line

    @property
    def available(self) -> int:
        return mnist.TRAIN_COUNT if self.is_mixed else train_count(self.is_test)

    def matches(self, collection: Collection) -> bool:
        same = [np.array_equal(getattr(self, n), getattr(collection, n)) for n in ("ids", "labels")]
        return self.key == collection.key and all(same)


@dataclass(frozen=True)
class TrainingData:
    own: Collection | None = None  # None is MNIST alone
    is_mixed: bool = False  # into MNIST

    @property
    def available(self) -> int:
        """How many examples there are for training and validation together."""
        if self.own is not None:
            self.own.check_trainable()
        return set_record.available if (set_record := self.set_record) else mnist.TRAIN_COUNT

    @property
    def classes(self) -> Classes:
        return DIGITS if self.own is None or self.is_mixed else self.own.classes

    @property
    def name(self) -> str:
        if self.own is None:
            return mnist.NAME
        return f"{mnist.NAME} + " * self.is_mixed + self.own.name

    @property
    def set_record(self) -> SetRecord | None:
        if (own := self.own) is None:
            return None
        exported = as_file_name(own.name) + ".jsonl" * (not own.has_test_part)
        arguments = ("--mix" if self.is_mixed else "--data", *(own.arguments or [exported]))
        return SetRecord(own.key, own.ids, own.labels, own.is_test, self.is_mixed, arguments)

    def dataset(self, seed: int) -> Dataset:
        if self.own is None:
            return mnist.dataset()
        own = self.own.for_training(seed)
        return replace(mnist.dataset(), mixed_in=own) if self.is_mixed else own
