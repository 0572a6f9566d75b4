"""The losses of a network with scores a. The gradient of each is ∂L/∂a = output(a) - y."""

from collections.abc import Callable
from typing import NamedTuple

from digitpad.data.examples import Floats, Integers
from digitpad.models import formulas


class Loss(NamedTuple):
    mean: Callable[[Floats, Integers], float]
    output: Callable[[Floats], Floats]
    probabilities: Callable[[Floats], Floats]


LOSSES = {
    "cross-entropy": Loss(formulas.cross_entropy, formulas.softmax, formulas.softmax),
    "binary-cross-entropy": Loss(
        formulas.binary_cross_entropy,
        formulas.sigmoid,
        lambda a: formulas.softmax(formulas.log_sigmoid(a.astype(float))),  # σ(a) / Σ σ(a)
    ),
    "squared-error": Loss(formulas.squared_error, lambda a: a, formulas.nearest_distribution),
}
