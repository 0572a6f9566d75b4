"""What a hidden unit does to its weighted sum z, each with its derivative."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from digitpad.data.examples import Floats
from digitpad.models.formulas import sigmoid


class Activation(NamedTuple):
    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]


ACTIVATIONS = {
    "step": Activation(lambda z: (z > 0).astype(z.dtype), np.zeros_like),
    "sigmoid": Activation(sigmoid, lambda z: sigmoid(z) * sigmoid(-z)),
    "tanh": Activation(np.tanh, lambda z: 1 - np.tanh(z) ** 2),
    "relu": Activation(lambda z: np.maximum(z, 0), lambda z: (z > 0).astype(z.dtype)),
    "identity": Activation(np.copy, np.ones_like),
}
