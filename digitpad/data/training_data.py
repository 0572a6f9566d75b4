"""What a run in the window learns from, and which examples that was."""

from dataclasses import dataclass

import numpy as np

from digitpad.data import mnist
from digitpad.data.classes import DIGITS, Classes
from digitpad.data.collection import Collection, train_count, train_groups
from digitpad.data.examples import Integers
from digitpad.data.fingerprints import are_fingerprints, either_way
from digitpad.data.writer_groups import WriterGroups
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
    class_ids: tuple[int, ...] = ()
    writers: np.ndarray | None = None  # texts, if the set was split by writer

    @property
    def available(self) -> int:
        if self.is_mixed:
            return mnist.TRAIN_COUNT
        return train_count(self.labels, self.is_test, self.writers)

    @property
    def groups(self) -> WriterGroups | None:
        return None if self.is_mixed else train_groups(self.labels, self.is_test, self.writers)

    def matches(self, collection: Collection) -> bool:
        """Whether the set has the same images, labels and parts, in the same order."""
        ids = collection.fingerprints if are_fingerprints(self.ids) else collection.ids
        return (
            np.array_equal(self.ids, ids)
            and np.array_equal(self.labels, collection.labels)
            and np.array_equal(self.is_test, collection.is_test)
            and self._has_writers_of(collection)
        )

    def _has_writers_of(self, collection: Collection) -> bool:
        """Under whatever names, and only so far as they decide the parts."""
        then = WriterGroups.of(self.labels, self.writers)
        now = WriterGroups.of(collection.labels, collection.split_writers)
        return np.array_equal(then.numbers, now.numbers) if then and now else then is now

    def found_in(self, collection: Collection, rows: Integers) -> np.ndarray:
        """For each image of the set, whether it is one of these rows, transposed or not."""
        wanted, present = either_way(self.ids[rows]), either_way(collection.fingerprints)
        if not are_fingerprints(self.ids):  # serial numbers mean something only in their own set
            is_wanted = np.isin(either_way(collection.ids), wanted) & (collection.key == self.key)
            wanted = present[is_wanted]
        return np.isin(present, wanted)


@dataclass(frozen=True)
class TrainingData:
    own: Collection | None = None  # None is MNIST alone
    is_mixed: bool = False  # into MNIST

    @property
    def available(self) -> int:
        """How many examples there are for training and validation together."""
        if self.own is not None:
            self.own.check_trainable()
        return mnist.TRAIN_COUNT if self.own is None or self.is_mixed else self.own.train_count

    @property
    def groups(self) -> WriterGroups | None:
        """The writers of those examples, if validation takes whole writers."""
        return None if self.own is None or self.is_mixed else self.own.train_groups

    @property
    def classes(self) -> Classes:
        return DIGITS if self.own is None or self.is_mixed else self.own.classes

    @property
    def name(self) -> str:
        if self.own is None:
            return mnist.NAME
        return f"{mnist.NAME} + {self.own.name}" if self.is_mixed else self.own.name

    @property
    def set_record(self) -> SetRecord | None:
        if (own := self.own) is None:
            return None
        exported = as_file_name(own.name) + ("" if own.has_test_part else ".jsonl")
        arguments = ("--mix" if self.is_mixed else "--data", *(own.arguments or [exported]))
        rows = own.fingerprints, own.labels, own.is_test
        return SetRecord(own.key, *rows, self.is_mixed, arguments, own.class_ids, own.split_writers)

    @property
    def sets(self) -> tuple[Collection, Collection | None]:
        """The main set, and the one that is mixed into it."""
        if self.own is None or self.is_mixed:
            return mnist.collection(), self.own
        return self.own, None
