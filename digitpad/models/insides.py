"""What goes on inside a model as it reads one image. A view is chosen by the type of this."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from digitpad.data.examples import Floats, Integers
from digitpad.ink import Pixels

Unit = tuple[int, int]  # its hidden layer and its place there, both from 0
_LARGEST_EXPONENT = 700  # exp of more than this does not fit in a float


@dataclass(frozen=True, eq=False)
class Inside:
    x: Floats  # the 784 inputs, after the model's own preprocessing
    probabilities: Floats
    digit: int


@dataclass(frozen=True, eq=False)
class Evidence(Inside):
    W: Floats
    b: Floats
    temperature: float | None = None  # for a model whose scores are not log-probabilities

    @cached_property
    def terms(self) -> Floats:
        """(10, 784): each weight times its pixel."""
        return self.W.astype(float) * self.x

    @cached_property
    def scores(self) -> Floats:
        return self.terms.sum(axis=1) + self.b

    @property
    def shift(self) -> float:
        """What is taken from every score before exp. It changes no probability."""
        largest = float(self.scores.max())
        return largest if abs(largest) / (self.temperature or 1) > _LARGEST_EXPONENT else 0.0

    @cached_property
    def exponentials(self) -> Floats:
        return np.exp((self.scores - self.shift) / (self.temperature or 1))


@dataclass(frozen=True, eq=False)
class Units(Inside):
    weights: list[Floats]  # into each hidden layer, and then into the outputs
    activations: tuple[str, ...]
    z: list[Floats]  # each layer's weighted sums; the last are the scores
    h: list[Floats]  # each hidden layer's values after its activation
    switched_off: Callable[[frozenset[Unit]], "Units"]


@dataclass(frozen=True, eq=False)
class Neighbours(Inside):
    images: Pixels  # as they are stored, nearest first
    compared: Floats  # the same after preprocessing, like x
    labels: Integers
    distances: Floats
    weights: Floats
    weighting: str
    places: Floats  # on the map
    own_place: Floats
    map_places: Floats  # of a sample of all the stored examples
    map_labels: Integers

    @property
    def votes(self) -> Floats:
        return self.weights / self.weights.sum()


@dataclass(frozen=True, eq=False)
class FeatureMaps(Inside):
    filters: list[Floats]  # a layer each: (filters, channels in, rows, columns)
    maps: list[Floats]  # a layer each: (filters, rows, columns), after ReLU and before pooling
    dense: Floats
