"""The multi-layer perceptron. It answers with numpy; training/mlp.py trains it with torch."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import model_validator

from digitpad.data.examples import CLASSES, Floats, Integers, as_vectors
from digitpad.errors import InputError
from digitpad.ink import PIXELS, Pixels
from digitpad.models import formulas
from digitpad.models.base import Arrays, Model, Pictures
from digitpad.models.settings import GradientSettings, as_text, dropout_setting, setting

MAX_LAYERS = 32
MAX_PARAMETERS = 10_000_000
UNITS_SHOWN = 14

ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {
    "step": lambda z: (z > 0).astype(z.dtype),
    "sigmoid": lambda z: (1 + np.tanh(z / 2)) / 2,  # 1 / (1 + exp(-z)), without overflow
    "tanh": np.tanh,
    "relu": lambda z: np.maximum(z, 0),
}
# Each loss, and the reading of the outputs as probabilities that goes with it.
LOSSES: dict[str, tuple[Callable[[Floats, Integers], float], Callable[[Floats], Floats]]] = {
    "cross-entropy": (formulas.cross_entropy, formulas.softmax),
    "binary-cross-entropy": (
        formulas.binary_cross_entropy,
        lambda a: formulas.softmax(formulas.log_sigmoid(a.astype(float))),  # σ(a) / Σ σ(a)
    ),
    "squared-error": (formulas.squared_error, formulas.nearest_distribution),
}


class MlpSettings(GradientSettings):
    hidden: tuple[int, ...] = setting(
        (256, 256), "Hidden layers", "The number of units in each hidden layer, such as 256,128.",
        number=int, low=1, high=4096, most=MAX_LAYERS, main=True,
    )  # fmt: skip
    activation: tuple[str, ...] = setting(
        ("relu",), "Activation", "One function for all hidden layers, or one for each.",
        words=tuple(ACTIVATIONS), most=MAX_LAYERS, main=True,
    )  # fmt: skip
    dropout: float = dropout_setting()
    loss: str = setting(
        "cross-entropy", "Loss", "The measure of error that training makes small.",
        words=tuple(LOSSES),
    )  # fmt: skip

    @property
    def layers(self) -> list[tuple[int, int]]:
        """The numbers of inputs and outputs of each layer, the last one included."""
        return list(pairwise([PIXELS, *self.hidden, CLASSES]))

    @property
    def activations(self) -> tuple[str, ...]:
        return self.activation * (len(self.hidden) // len(self.activation))

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if len(self.activation) not in (1, len(self.hidden)):
            raise InputError(
                f"activation names {len(self.activation)} functions for "
                f"hidden={as_text(self.hidden)}; give one, or one for each layer."
            )
        parameters = sum((inputs + 1) * outputs for inputs, outputs in self.layers)
        if parameters > MAX_PARAMETERS:
            raise InputError(
                f"hidden makes {parameters:,} parameters; the limit is {MAX_PARAMETERS:,}."
            )
        return self

    def remark(self) -> str:
        stuck = "The step function has zero gradient, so the layers under it will not learn."
        return stuck if "step" in self.activation else super().remark()


class Mlp(Model[MlpSettings]):
    kind = "mlp"
    title = "MLP"
    summary = "A neural network: weighted sums, layer upon layer."
    settings_type = MlpSettings
    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "lecture": {"epochs": 10, "learning_rate": 0.1, "dropout": 0.5},
        "quick": {
            "hidden": (256, 128),
            "epochs": 4,
            "learning_rate": 0.01,
            "batch_size": 384,
            "optimizer": "adam",
            "schedule": "one-cycle",
        },
        "best": {
            "hidden": (512, 256),
            "epochs": 30,
            "learning_rate": 0.003,
            "optimizer": "adam",
            "schedule": "one-cycle",
            "deskew": True,
            "augment": True,
            "styles": True,
        },
    }

    def scores(self, images: Pixels) -> Floats:
        h = as_vectors(self.settings.preprocess(images))
        for layer, activation in enumerate(self.settings.activations, start=1):
            h = ACTIVATIONS[activation](self._weighted_sums(layer, h))
        return self._weighted_sums(len(self.settings.layers), h)

    def _weighted_sums(self, layer: int, h: Floats) -> Floats:
        return h @ self.arrays[f"W{layer}"].T + self.arrays[f"b{layer}"]

    def probabilities(self, scores: Floats) -> Floats:
        return LOSSES[self.settings.loss][1](scores)

    @property
    def loss_name(self) -> str:
        return self.settings.loss.replace("-", " ").replace("cross ", "cross-")

    def loss(self, scores: Floats, labels: Integers) -> float:
        return LOSSES[self.settings.loss][0](scores, labels)

    def pictures(self) -> Pictures:
        W = self.arrays["W1"]
        shown = W[:UNITS_SHOWN]
        caption = f"The weights of {len(shown)} of the {len(W):,} units in the first layer"
        return Pictures(caption, shown, [""] * len(shown))

    def check(self) -> None:
        self._expect_layers([(outputs, inputs) for inputs, outputs in self.settings.layers])


def random_weights(settings: MlpSettings, rng: np.random.Generator) -> Arrays:
    """W1, b1, W2, b2, …, scaled so that the signal keeps its size from layer to layer."""
    arrays: Arrays = {}
    fed_by = ("pixels", *settings.activations)
    for layer, (inputs, outputs) in enumerate(settings.layers, start=1):
        variance = (2 if fed_by[layer - 1] == "relu" else 1) / inputs  # ReLU silences half
        arrays[f"W{layer}"] = rng.normal(0, variance**0.5, (outputs, inputs)).astype(np.float32)
        arrays[f"b{layer}"] = np.zeros(outputs, np.float32)
    return arrays
