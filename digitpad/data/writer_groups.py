"""Dividing examples in two, so that all of a writer's are on one side."""

from dataclasses import dataclass

import numpy as np

from digitpad.data.examples import Integers


@dataclass(frozen=True, eq=False)
class WriterGroups:
    # Writers are numbered as they first appear, so their names make no difference to a split.
    numbers: Integers
    labels: Integers

    @classmethod
    def of(cls, labels: Integers, writers: np.ndarray | None) -> "WriterGroups | None":
        """None unless there are two writers or more. Untagged examples count as one writer's."""
        if writers is None:
            return None
        found: dict[str, int] = {}
        numbers = [found.setdefault(name, len(found)) for name in writers.tolist()]
        return cls(np.array(numbers), labels) if len(found) > 1 else None

    def split(self, size: int, seed: int) -> tuple[Integers, Integers]:
        """The rows that stay, and about `size` that are set aside. Each has at least one writer.

        If any choice of writers leaves every class among the rows that stay, this one does.
        """
        sizes = np.bincount(self.numbers)
        order = np.random.default_rng(seed).permutation(len(sizes))
        drew = np.zeros((len(sizes), self.labels.max() + 1), bool)  # by writer and class
        drew[self.numbers, self.labels] = True
        can_go = drew[:, drew.sum(axis=0) == 1].sum(axis=1) == 0  # no class is theirs alone
        is_aside = _nearest_total(sizes, order, size)
        while can_go.any() and (is_lost := drew.any(axis=0) & ~drew[~is_aside].any(axis=0)).any():
            if can_go[is_aside].all():  # they lose a class only together, so one must stay
                can_go[drew[:, is_lost].sum(axis=1).argmax()] = False
            is_aside = _nearest_total(sizes, order[can_go[order]], size)
        return np.flatnonzero(~is_aside[self.numbers]), np.flatnonzero(is_aside[self.numbers])


def _nearest_total(sizes: Integers, candidates: Integers, wanted: int) -> np.ndarray:
    """Which writers to take, not none and not all, for a total nearest to `wanted` (subset sum)."""
    is_possible = np.arange(sizes.sum()) == 0  # for each total short of the whole
    reached_by = np.zeros(len(is_possible), int)  # the writer who first made it possible
    for writer in candidates:
        size = sizes[writer]
        totals = np.flatnonzero(is_possible[:-size] & ~is_possible[size:]) + size
        is_possible[totals], reached_by[totals] = True, writer
        if is_possible[wanted]:
            break
    totals = np.flatnonzero(is_possible)[1:]
    total, is_taken = totals[abs(totals - wanted).argmin()], np.zeros(len(sizes), bool)
    while total:
        is_taken[reached_by[total]] = True
        total -= sizes[reached_by[total]]
    return is_taken
