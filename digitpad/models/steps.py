"""One learning step on one example: the arrays after it, and the numbers that explain it."""

from dataclasses import dataclass

import numpy as np

from digitpad.data.examples import Floats
from digitpad.models.arrays import Arrays


@dataclass(frozen=True, eq=False)
class Step:
    arrays: Arrays


@dataclass(frozen=True, eq=False)
class PerceptronUpdate(Step):
    """+x on the true class and -x on the guess, unless they are the same."""

    scores: Floats


@dataclass(frozen=True, eq=False)
class SoftmaxUpdate(Step):
    """η(y - ŷ)x on every class."""

    y_hat: Floats
    factors: Floats  # η(y - ŷ)


@dataclass(frozen=True, eq=False)
class Backpropagation(Step):
    """-η times the gradient, on every layer."""

    loss: float
    gradient_sizes: list[float]  # ‖∂L/∂W‖ of each layer, from the input's side


@dataclass(frozen=True, eq=False)
class Storing(Step):
    count: int  # of the stored examples, this one included


def descended(arrays: Arrays, gradients: Arrays, eta: float, loss: float) -> Backpropagation:
    after = {name: (a - eta * gradients[name]).astype(np.float32) for name, a in arrays.items()}
    layers = range(1, len(arrays) // 2 + 1)
    return Backpropagation(after, loss, [float(np.linalg.norm(gradients[f"W{i}"])) for i in layers])
