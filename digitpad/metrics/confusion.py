"""The confusion matrix, and the averages over its classes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from digitpad.data.examples import Floats, Integers
from digitpad.metrics.counts import Counts, ratio, wilson_interval


@dataclass(frozen=True, eq=False)
class Confusion:
    counts: Integers  # counts[true class, answer]

    @classmethod
    def of(cls, labels: Integers, answers: Integers, class_count: int) -> "Confusion":
        cells = np.bincount(labels.astype(int) * class_count + answers, minlength=class_count**2)
        return cls(cells.reshape(class_count, class_count))

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def right(self) -> int:
        return int(self.counts.trace())

    @property
    def accuracy(self) -> float:
        return float(ratio(self.right, self.total))

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.right, self.total)

    @property
    def row_shares(self) -> Floats:
        return ratio(self.counts, self.counts.sum(axis=1, keepdims=True))

    @cached_property
    def classes(self) -> Counts:
        """Each class against the rest."""
        tp = self.counts.diagonal()
        fp, fn = self.counts.sum(axis=0) - tp, self.counts.sum(axis=1) - tp
        return Counts(tp, fp, fn, self.total - tp - fp - fn)

    def _positives(self, negative: int | None) -> Counts:
        """The classes that occur among the labels or the answers, less the negative class."""
        occurs = self.classes.tn < self.total
        return self.classes[occurs & (np.arange(len(self.counts)) != negative)]

    def micro(self, beta: float = 1, negative: int | None = None) -> dict[str, float]:
        """Sum the counts, and then take the ratios."""
        ratios = self._positives(negative).summed().ratios(beta)
        return {name: float(value) for name, value in ratios.items()}

    def macro(self, beta: float = 1, negative: int | None = None) -> dict[str, float]:
        """Take the ratios, and then their mean. As in scikit-learn, a missing one counts as 0."""
        ratios = self._positives(negative).ratios(beta)
        return {name: float(ratio(np.nansum(each), len(each))) for name, each in ratios.items()}

    @property
    def macro_f1(self) -> float:
        return self.macro()["f_beta"]

    @property
    def commonest_mistake(self) -> tuple[int, int]:
        """The true class and the answer of the fullest cell off the diagonal."""
        class_count = len(self.counts)
        return divmod(int(np.where(np.eye(class_count), -1, self.counts).argmax()), class_count)
