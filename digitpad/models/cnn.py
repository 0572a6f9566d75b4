"""A small convolutional network. It answers with numpy; training/cnn.py trains it with torch."""

from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from pydantic import model_validator

from digitpad.data.examples import CLASSES, Floats, as_vectors
from digitpad.errors import InputError
from digitpad.ink import SIDE, Pixels
from digitpad.models.base import Model, Pictures
from digitpad.models.settings import GradientSettings, as_text, dropout_setting, setting

KERNELS = (5, 3, 3)
POOLED = 2  # the first two convolutions halve the side, from 28 to 7
DENSE = 128


class CnnSettings(GradientSettings):
    filters: tuple[int, ...] = setting(
        (16, 48, 64), "Filters", "The number of filters in each of the three convolutions.",
        number=int, low=1, high=128, most=len(KERNELS), main=True,
    )  # fmt: skip
    dropout: float = dropout_setting()

    @model_validator(mode="after")
    def _has_every_layer(self) -> Self:
        if len(self.filters) != len(KERNELS):
            raise InputError(f"filters={as_text(self.filters)} needs three numbers, one a layer.")
        return self

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        """Of W1, W2, …: (outputs, inputs), and then a convolution's kernel."""
        channels = zip(pairwise((1, *self.filters)), KERNELS, strict=True)
        convolutions = [(out, into, k, k) for (into, out), k in channels]
        return [*convolutions, (DENSE, self.filters[-1] * 7 * 7), (CLASSES, DENSE)]


def convolve(h: Floats, W: Floats, b: Floats) -> Floats:
    """The same weighted sum of every patch. `h` is (images, rows, columns, channels)."""
    k = W.shape[-1]
    padded = np.pad(h, ((0, 0), (k // 2, k // 2), (k // 2, k // 2), (0, 0)))
    patches = sliding_window_view(padded, (k, k), axis=(1, 2))
    return np.tensordot(patches, W, axes=((4, 5, 3), (2, 3, 1))) + b


def max_pool(h: Floats) -> Floats:
    """The largest value of every 2×2 block."""
    h = np.maximum(h[:, ::2], h[:, 1::2])
    return np.maximum(h[:, :, ::2], h[:, :, 1::2])


class Cnn(Model[CnnSettings]):
    kind = "cnn"
    title = "CNN"
    summary = "Looks for small shapes, wherever they are."
    settings_type = CnnSettings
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
            "epochs": 32,
            "learning_rate": 0.003,
            "batch_size": 128,
            "optimizer": "adam",
            "schedule": "one-cycle",
            "dropout": 0.3,
            "augment": True,
            "styles": True,
        },
    }

    def scores(self, images: Pixels) -> Floats:
        h, arrays = (
            as_vectors(self.settings.preprocess(images)).reshape(-1, SIDE, SIDE, 1),
            self.arrays,
        )
        for layer in range(1, len(KERNELS) + 1):
            z = convolve(h, arrays[f"W{layer}"], arrays[f"b{layer}"])
            h = np.maximum(max_pool(z) if layer <= POOLED else z, 0)
        h = np.maximum(h.reshape(len(h), -1) @ arrays["W4"].T + arrays["b4"], 0)
        return h @ arrays["W5"].T + arrays["b5"]

    @property
    def chunk_size(self) -> int:
        return 125

    def pictures(self) -> Pictures:
        filters = self.arrays["W1"].reshape(self.settings.filters[0], -1)
        return Pictures(
            f"The {len(filters)} filters of the first layer", filters, [""] * len(filters)
        )

    def check(self) -> None:
        self._expect_layers(self.settings.shapes)
