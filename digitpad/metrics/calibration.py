"""Whether a model is right as often as it is sure."""

from dataclasses import dataclass

import numpy as np

from digitpad.data.examples import Floats, Integers
from digitpad.metrics.counts import ratio

EDGES = np.linspace(0, 1, 11)


@dataclass(frozen=True, eq=False)
class Calibration:
    """The answers in ten bins by their probability. A bin includes its upper edge."""

    counts: Integers
    confidence: Floats  # each bin's mean probability; NaN if it is empty
    accuracy: Floats

    @classmethod
    def of(cls, is_right: np.ndarray, confidence: Floats) -> "Calibration":
        bins = np.searchsorted(EDGES[1:-1], confidence)
        counts, sure, right = (
            np.bincount(bins, weights, len(EDGES) - 1) for weights in (None, confidence, is_right)
        )
        return cls(counts, ratio(sure, counts), ratio(right, counts))

    @property
    def error(self) -> float:
        """The expected calibration error: the mean, over the answers, of their bin's gap."""
        gaps = abs(self.accuracy - self.confidence)
        return float(np.nansum(self.counts * gaps) / self.counts.sum())
