"""The 2×2 table of one class against the rest. A ratio with denominator 0 is NaN."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Z_95 = 1.959963984540054  # 95% of a normal distribution lies within so many deviations
OFFERED_BETAS = (0.1, 0.2, 0.25, 0.33, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4, 5, 10)


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> Any:
    with np.errstate(invalid="ignore"):
        return np.divide(numerator, denominator)


def percent(ratio: float, decimals: int = 1) -> str:
    return "n/a" if math.isnan(ratio) else f"{ratio:.{decimals}%}"


def f_name(beta: float) -> str:
    return f"F{beta:g}"


def wilson_interval(right: int, total: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike ±2σ, it stays inside 0 to 1."""
    z2 = Z_95**2
    middle = (right + z2 / 2) / (total + z2)
    reach = Z_95 * math.sqrt(right * (total - right) / total + z2 / 4) / (total + z2)
    return max(0.0, middle - reach), min(1.0, middle + reach)


@dataclass(frozen=True, eq=False)
class Counts:
    """Four numbers; or four arrays, with a place for each class or each threshold."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any

    def __getitem__(self, places: Any) -> "Counts":
        return Counts(self.tp[places], self.fp[places], self.fn[places], self.tn[places])

    def summed(self) -> "Counts":
        return Counts(self.tp.sum(), self.fp.sum(), self.fn.sum(), self.tn.sum())

    @property
    def precision(self) -> Any:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Any:
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Any:
        return ratio(self.tn, self.tn + self.fp)

    @property
    def false_positive_rate(self) -> Any:
        return ratio(self.fp, self.tn + self.fp)

    def f(self, beta: float = 1) -> Any:
        """(1 + β²)PR / (β²P + R), from the counts: it exists even where P or R does not."""
        weighted = (1 + beta**2) * self.tp
        return ratio(weighted, weighted + beta**2 * self.fn + self.fp)

    def ratios(self, beta: float = 1) -> dict[str, Any]:
        return {
            "precision": self.precision,
            "recall": self.recall,
            "specificity": self.specificity,
            "f_beta": self.f(beta),
        }
