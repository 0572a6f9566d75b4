"""A small convolutional network. It answers with numpy; training/cnn.py trains it with torch."""

import math
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import model_validator

from digitpad import cores
from digitpad.data.examples import CLASSES, Floats, one_hot
from digitpad.errors import InputError
from digitpad.ink import SIDE, Pixels
from digitpad.ink.convolution import convolve, convolve_back, max_pool, max_pool_back
from digitpad.models.abilities import AnyClassCount, Chunked, FitsSmallSets, Layered, SmallSetPlan
from digitpad.models.arrays import Arrays, layer_arrays
from digitpad.models.base import Pictures, Teachable
from digitpad.models.formulas import cross_entropy, softmax
from digitpad.models.insides import FeatureMaps
from digitpad.models.settings import GradientSettings, dropout_setting
from digitpad.models.specs import as_text, setting
from digitpad.models.steps import Backpropagation, descended

KERNELS = (5, 3, 3)
POOLED = 2  # the first two convolutions halve the side, from 28 to 7
DENSE = 128


class CnnSettings(GradientSettings):
    filters: tuple[int, ...] = setting(
        (16, 48, 64),
        "Filters",
        "The number of filters in each of the three convolutional layers.",
        number=int,
        low=1,
        high=128,
        most=len(KERNELS),
        exactly=True,
        main=True,
        sweep="1 2 4 8 16",
    )
    dropout: float = dropout_setting()
    batch_norm: bool = setting(
        False,
        "Batch norm",
        "Batch normalisation: in training, standardise each filter's outputs over the batch. The "
        "trained model has this folded into its weights.",
        switch=True,
    )

    @model_validator(mode="after")
    def _has_every_layer(self) -> Self:
        if len(self.filters) != len(KERNELS):
            raise InputError(f"filters={as_text(self.filters)} needs three numbers, one per layer.")
        return self

    def shapes(self, class_count: int) -> list[tuple[int, ...]]:
        """Of W1, W2, …: (outputs, inputs), and then a convolution's kernel."""
        channels = zip(pairwise((1, *self.filters)), KERNELS, strict=True)
        convolutions = [(out, into, k, k) for (into, out), k in channels]
        return [*convolutions, (DENSE, self.filters[-1] * 7 * 7), (class_count, DENSE)]

    def parameters(self, class_count: int) -> int:
        return sum(math.prod(shape) + shape[0] for shape in self.shapes(class_count))


class Cnn(Teachable[CnnSettings], AnyClassCount, FitsSmallSets, Layered, Chunked):
    kind = "cnn"
    title = "CNN"
    summary = "Detects local patterns with learnt filters."
    settings_type = CnnSettings
    step_size = 0.01
    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "lecture": {"epochs": 2, "learning_rate": 0.05, "batch_size": 32},
        "quick": {
            "filters": (8, 16, 16),
            "epochs": 1,
            "learning_rate": 0.01,
            "batch_size": 100,
            "optimizer": "adam",
            "schedule": "one-cycle",
        },
        "best": {
            "filters": (24, 64, 96),
            "epochs": 56,
            "learning_rate": 0.005,
            "batch_size": 128,
            "optimizer": "adam",
            "schedule": "one-cycle",
            "l2": 2e-5,
            "dropout": 0.3,
            "batch_norm": True,
            "augment": True,
            "styles": True,
            "pen_habits": True,
        },
    }
    small_set_plan = SmallSetPlan({"augment": True, "batch_size": 32}, {"distortion": 1.5}, 12_000)

    @property
    def class_count(self) -> int:
        return len(self.arrays["W5"])

    def forward(self, x: Floats) -> tuple[list[Floats], list[Floats]]:
        """Every layer's weighted sums z and input h. The last z is the scores; the first h is x."""
        z = []
        h = [x.reshape(-1, SIDE, SIDE, 1)]
        arrays = self.arrays
        for layer in range(1, len(KERNELS) + 1):
            z.append(convolve(h[-1], arrays[f"W{layer}"]) + arrays[f"b{layer}"])
            h.append(np.maximum(max_pool(z[-1]) if layer <= POOLED else z[-1], 0))
        z.append(h[-1].reshape(len(h[-1]), -1) @ arrays["W4"].T + arrays["b4"])
        h.append(np.maximum(z[-1], 0))
        return [*z, h[-1] @ arrays["W5"].T + arrays["b5"]], h

    def scores(self, images: Pixels) -> Floats:
        def of(part: slice) -> Floats:
            return self.forward(self.inputs(images[part]))[0][-1]

        return np.concatenate(cores.in_parts(of, len(images), 16))  # few, to stay in the cache

    def hidden_outputs(self, images: Pixels) -> list[Floats]:
        return self.forward(self.inputs(images))[1][1:]

    def step(self, image: Pixels, label: int, eta: float) -> Backpropagation:
        z, h = self.forward(self.inputs(image)[0])
        dz: Floats = softmax(z[-1]) - one_hot(label, self.class_count)
        gradients: Arrays = {}
        dW: Floats
        dh: Floats
        for layer in range(len(z), 0, -1):
            W = self.arrays[f"W{layer}"]
            inputs = h[layer - 1]
            if layer > len(KERNELS):
                dW = np.outer(dz, inputs)
                dh = (dz @ W).reshape(inputs.shape)
            else:
                dz = max_pool_back(z[layer - 1], dz) if layer <= POOLED else dz
                dW, dh = convolve_back(inputs, W, dz)
            gradients |= {f"W{layer}": dW, f"b{layer}": dz.reshape(-1, len(W)).sum(axis=0)}
            dz = dh * (inputs > 0)  # back through the ReLU
        return descended(self.arrays, gradients, eta, cross_entropy(z[-1], np.array([label])))

    def inside(self, image: Pixels) -> FeatureMaps:
        x = self.inputs(image)[0]
        layers = range(len(KERNELS))
        z, h = self.forward(x)
        return FeatureMaps(
            x,
            self.probabilities(z[-1][0]),
            int(z[-1].argmax()),
            filters=[self.arrays[f"W{layer + 1}"] for layer in layers],
            maps=[np.maximum(z[layer][0], 0).transpose(2, 0, 1) for layer in layers],
            dense=h[-1][0],
        )

    @classmethod
    def untrained(
        cls, settings: CnnSettings, rng: np.random.Generator, class_count: int = CLASSES
    ) -> Arrays:
        arrays: Arrays = {}
        for layer, (outputs, *inputs) in enumerate(settings.shapes(class_count), start=1):
            size = (2 / math.prod(inputs)) ** 0.5  # keeps the signal's size through a ReLU
            arrays[f"W{layer}"] = rng.normal(0, size, (outputs, *inputs)).astype(np.float32)
            arrays[f"b{layer}"] = np.zeros(outputs, np.float32)
        return arrays

    def first_weights(self) -> Floats:
        return self.arrays["W1"].reshape(self.settings.filters[0], -1)

    @property
    def chunk_size(self) -> int:
        return 125

    def pictures(self) -> Pictures:
        filters = self.first_weights()
        return Pictures(f"The {len(filters)} first-layer filters", filters, [""] * len(filters))

    def check(self) -> None:
        self._expect(**layer_arrays(self.settings.shapes(self.class_count)))
