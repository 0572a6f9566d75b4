"""The MLP in torch, for training."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from digitpad.data.examples import Examples
from digitpad.models.mlp import Mlp, MlpSettings
from digitpad.training.descent import Descent

ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "step": lambda z: z.sign().relu(),  # unlike z > 0, this has a gradient: zero
    "sigmoid": torch.sigmoid,
    "tanh": torch.tanh,
    "relu": torch.relu,
    "identity": lambda z: z,
}


class Learner(Descent):
    def __init__(self, settings: MlpSettings, examples: Examples, rng: np.random.Generator) -> None:
        start = Mlp.untrained(settings, rng, examples.class_count)
        super().__init__(settings, examples, rng, start, settings.loss)
        self.settings = settings

    def scores(self, x: Tensor) -> Tensor:
        h = x
        for layer, activation in enumerate(self.settings.activations, start=1):
            h = self.drop(
                ACTIVATIONS[activation](self.weighted_sums(layer, h)), self.settings.dropout
            )
        return self.weighted_sums(len(self.settings.hidden) + 1, h)

    def model(self) -> Mlp:
        return Mlp(self.settings, self.arrays())
