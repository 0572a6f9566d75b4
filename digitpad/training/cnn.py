"""The CNN in torch, for training."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from digitpad.data.examples import Examples
from digitpad.ink import SIDE
from digitpad.models.cnn import KERNELS, POOLED, Cnn, CnnSettings
from digitpad.training.descent import Descent


class Learner(Descent):
    def __init__(self, settings: CnnSettings, examples: Examples, rng: np.random.Generator) -> None:
        start = Cnn.untrained(settings, rng, examples.class_count)
        super().__init__(settings, examples, rng, start, "cross-entropy")
        self.settings = settings

    def scores(self, x: Tensor) -> Tensor:
        h = x.view(-1, 1, SIDE, SIDE)
        for layer, kernel in enumerate(KERNELS, start=1):
            # The same numbers, laid out as the processor convolves them fastest.
            W = self.parameters[f"W{layer}"].to(memory_format=torch.channels_last)
            z = functional.conv2d(h, W, self.parameters[f"b{layer}"], padding=kernel // 2)
            h = (functional.max_pool2d(z, 2) if layer <= POOLED else z).relu()
        h = self.weighted_sums(4, h.permute(0, 2, 3, 1).flatten(1)).relu()
        return self.weighted_sums(5, self.drop(h, self.settings.dropout))

    def model(self) -> Cnn:
        return Cnn(self.settings, self.arrays())
