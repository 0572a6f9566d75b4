"""The confusion matrix and the ratios read from it. A ratio with denominator 0 is NaN."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from digitpad.data.examples import CLASSES, Floats, Integers


def _ratio(numerator: ArrayLike, denominator: ArrayLike) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.divide(numerator, denominator)


def percent(ratio: float, decimals: int = 1) -> str:
    return "n/a" if math.isnan(ratio) else f"{ratio:.{decimals}%}"


@dataclass(frozen=True, eq=False)
class Confusion:
    counts: Integers  # counts[true digit, answer]

    @classmethod
    def of(cls, labels: Integers, answers: Integers) -> "Confusion":
        cells = np.bincount(labels * CLASSES + answers, minlength=CLASSES**2)
        return cls(cells.reshape(CLASSES, CLASSES))

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def tp(self) -> Integers:
        return self.counts.diagonal()

    @property
    def fp(self) -> Integers:
        return self.counts.sum(axis=0) - self.tp

    @property
    def fn(self) -> Integers:
        return self.counts.sum(axis=1) - self.tp

    @property
    def accuracy(self) -> float:
        return float(_ratio(self.tp.sum(), self.total))

    @property
    def row_shares(self) -> Floats:
        return _ratio(self.counts, self.counts.sum(axis=1, keepdims=True))

    @property
    def precision(self) -> Floats:
        return _ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Floats:
        return _ratio(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> Floats:
        """2PR / (P + R), from the counts: it exists even where P or R does not."""
        return _ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def macro_f1(self) -> float:
        """The mean over the digits that occur among the labels or the answers."""
        occurs = ~np.isnan(self.f1)
        return float(_ratio(self.f1[occurs].sum(), occurs.sum()))

    @property
    def commonest_mistake(self) -> tuple[int, int]:
        """The true digit and the answer of the fullest cell off the diagonal."""
        return divmod(int(np.where(np.eye(CLASSES), -1, self.counts).argmax()), CLASSES)
