"""A model's probabilities for some labelled digits, and every metric that follows from them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from digitpad.data.examples import Floats, Integers
from digitpad.metrics.calibration import Calibration
from digitpad.metrics.confusion import Confusion
from digitpad.metrics.ranking import Ranking


@dataclass(frozen=True, eq=False)
class Results:
    labels: Integers
    answers: Integers
    probabilities: Floats

    def __getitem__(self, places: Integers) -> "Results":
        return Results(self.labels[places], self.answers[places], self.probabilities[places])

    @property
    def is_right(self) -> np.ndarray:
        return self.answers == self.labels

    @cached_property
    def confidence(self) -> Floats:
        """The probability of each answer. A student's model may not answer with the largest."""
        return self.probabilities[np.arange(len(self.answers)), self.answers]

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion.of(self.labels, self.answers, self.probabilities.shape[1])

    @cached_property
    def calibration(self) -> Calibration:
        return Calibration.of(self.is_right, self.confidence)

    @cached_property
    def mistakes(self) -> Integers:
        """Their places, the most confident first."""
        wrong = np.flatnonzero(~self.is_right)
        return wrong[np.argsort(-self.confidence[wrong], kind="stable")]

    def ranking(self, digit: int) -> Ranking:
        return Ranking(self.labels == digit, self.probabilities[:, digit])

    def in_cell(self, label: int, answer: int) -> Integers:
        return np.flatnonzero((self.labels == label) & (self.answers == answer))


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two models on the same digits."""

    first: Results
    second: Results

    @property
    def difference(self) -> Integers:
        return self.first.confusion.counts - self.second.confusion.counts

    @property
    def disagreements(self) -> Integers:
        return np.flatnonzero(self.first.answers != self.second.answers)

    @property
    def alone_right(self) -> tuple[int, int]:
        """How many only the first reads correctly, and how many only the second."""
        first, second = self.first.is_right, self.second.is_right
        return int((first & ~second).sum()), int((second & ~first).sum())
