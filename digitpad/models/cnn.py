"""A small convolutional network. It answers with numpy; training/cnn.py trains it with torch."""

from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from digitpad.data.examples import CLASSES, Floats, as_vectors
from digitpad.ink import SIDE, Pixels
from digitpad.models.base import Model, Pictures
from digitpad.models.settings import GradientSettings, dropout_setting

CHANNELS = (1, 16, 48, 64)  # into the first convolution, and out of each
KERNELS = (5, 3, 3)
POOLED = 2  # the first two convolutions halve the side, from 28 to 7
DENSE = (CHANNELS[-1] * 7 * 7, 128, CLASSES)

# The shape of W1, W2, …: (outputs, inputs), and then a convolution's kernel.
SHAPES = [
    *((out, into, k, k) for (into, out), k in zip(pairwise(CHANNELS), KERNELS, strict=True)),
    *((out, into) for into, out in pairwise(DENSE)),
]


class CnnSettings(GradientSettings):
    dropout: float = dropout_setting()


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
            "epochs": 1,
            "learning_rate": 0.004,
            "batch_size": 64,
            "optimizer": "adam",
            "schedule": "one-cycle",
        },
        "best": {
            "epochs": 24,
            "learning_rate": 0.003,
            "batch_size": 128,
            "optimizer": "adam",
            "schedule": "one-cycle",
            "dropout": 0.2,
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
        filters = self.arrays["W1"].reshape(CHANNELS[1], -1)
        return Pictures(
            f"The {len(filters)} filters of the first layer", filters, [""] * len(filters)
        )

    def check(self) -> None:
        self._expect_layers(SHAPES)
