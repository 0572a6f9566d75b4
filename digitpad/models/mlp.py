"""The multi-layer perceptron. It answers with numpy; training/mlp.py trains it with torch."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import model_validator

from digitpad.data.examples import CLASSES, Floats, Integers, one_hot
from digitpad.errors import InputError
from digitpad.ink import PIXELS, Pixels
from digitpad.models.abilities import (
    AnyClassCount,
    Chunked,
    FitsSmallSets,
    Layered,
    OwnLoss,
    SmallSetPlan,
)
from digitpad.models.activations import ACTIVATIONS
from digitpad.models.arrays import Arrays, layer_arrays
from digitpad.models.base import Pictures, Teachable
from digitpad.models.insides import Unit, Units
from digitpad.models.losses import LOSSES
from digitpad.models.settings import GradientSettings, dropout_setting
from digitpad.models.specs import as_text, setting
from digitpad.models.steps import Backpropagation, descended

MAX_LAYERS = 32
MAX_PARAMETERS = 10_000_000
UNITS_SHOWN = 14


class MlpSettings(GradientSettings):
    hidden: tuple[int, ...] = setting(
        (256, 256),
        "Hidden layers",
        "The number of units in each hidden layer, such as 256,128.",
        number=int,
        low=1,
        high=4096,
        most=MAX_LAYERS,
        main=True,
        per_layer=True,
        sweep="2 4 8 16 32 64 128 256",
    )
    activation: tuple[str, ...] = setting(
        ("relu",),
        "Activation",
        "The activation function: one for all hidden layers, or one for each.",
        words=tuple(ACTIVATIONS),
        most=MAX_LAYERS,
        main=True,
        per_layer=True,
    )
    dropout: float = dropout_setting()
    loss: str = setting(
        "cross-entropy",
        "Loss",
        "The loss function that training minimises.",
        words=tuple(LOSSES),
    )

    def layers(self, class_count: int) -> list[tuple[int, int]]:
        """The numbers of inputs and outputs of each layer, the last one included."""
        return list(pairwise([PIXELS, *self.hidden, class_count]))

    @property
    def activations(self) -> tuple[str, ...]:
        return self.activation * (len(self.hidden) // len(self.activation))

    def parameters(self, class_count: int) -> int:
        return sum((inputs + 1) * outputs for inputs, outputs in self.layers(class_count))

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if len(self.activation) not in (1, len(self.hidden)):
            raise InputError(
                f"activation names {len(self.activation)} functions for "
                f"hidden={as_text(self.hidden)}; give one, or one for each layer."
            )
        if (count := self.parameters(CLASSES)) > MAX_PARAMETERS:
            raise InputError(
                f"These hidden layers have {count:,} parameters; the limit is {MAX_PARAMETERS:,}."
            )
        return self

    def remark(self) -> str:
        stuck = "The step function has zero gradient, so the layers before it will not learn."
        return stuck if "step" in self.activation else super().remark()


class Mlp(Teachable[MlpSettings], AnyClassCount, FitsSmallSets, Layered, Chunked, OwnLoss):
    kind = "mlp"
    title = "MLP"
    summary = "A neural network with hidden layers."
    settings_type = MlpSettings
    step_size = 0.01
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
    small_set_plan = SmallSetPlan({"augment": True, "batch_size": 32}, {"distortion": 1.5}, 12_000)

    @property
    def class_count(self) -> int:
        return len(self.arrays[f"W{len(self.settings.hidden) + 1}"])

    def forward(
        self, x: Floats, off: frozenset[Unit] = frozenset(), scales: Sequence[Floats] = ()
    ) -> tuple[list[Floats], list[Floats]]:
        """Every layer's weighted sums z and input h. The last z is the scores; the first h is x.

        The units in `off` are silenced, and each hidden layer is multiplied by any of `scales`.
        """
        z, h = [self._weighted_sums(1, x)], [x]
        for layer, activation in enumerate(self.settings.activations):
            h.append(ACTIVATIONS[activation].value(z[-1]))
            h[-1][..., [unit for its_layer, unit in off if its_layer == layer]] = 0
            if scales:
                h[-1] = h[-1] * scales[layer]
            z.append(self._weighted_sums(layer + 2, h[-1]))
        return z, h

    def _weighted_sums(self, layer: int, h: Floats) -> Floats:
        return h @ self.arrays[f"W{layer}"].T + self.arrays[f"b{layer}"]

    def _forward_images(self, images: Pixels) -> tuple[list[Floats], list[Floats]]:
        return self.forward(self.inputs(images))

    def scores(self, images: Pixels) -> Floats:
        return self._forward_images(images)[0][-1]

    def step(self, image: Pixels, label: int, eta: float) -> Backpropagation:
        z, h = self.forward(self.inputs(image)[0])
        dz = LOSSES[self.settings.loss].output(z[-1]) - one_hot(label, self.class_count)
        gradients: Arrays = {}
        for layer in range(len(z), 0, -1):
            gradients |= {f"W{layer}": np.outer(dz, h[layer - 1]), f"b{layer}": dz}
            if layer > 1:  # the chain rule: back through the weights, then through the activation
                slope = ACTIVATIONS[self.settings.activations[layer - 2]].slope(z[layer - 2])
                dz = dz @ self.arrays[f"W{layer}"] * slope
        return descended(self.arrays, gradients, eta, self.loss(z[-1][None], np.array([label])))

    def inside(self, image: Pixels, off: frozenset[Unit] = frozenset()) -> Units:
        z, (x, *h) = self.forward(self.inputs(image)[0], off)
        return Units(
            x,
            self.probabilities(z[-1]),
            int(z[-1].argmax()),
            weights=[self.arrays[f"W{layer}"] for layer in range(1, len(z) + 1)],
            activations=self.settings.activations,
            z=z,
            h=h,
            switched_off=partial(self.inside, image),
        )

    def hidden_outputs(self, images: Pixels) -> list[Floats]:
        return self._forward_images(images)[1][1:]

    @classmethod
    def untrained(
        cls, settings: MlpSettings, rng: np.random.Generator, class_count: int = CLASSES
    ) -> Arrays:
        """W1, b1, W2, b2, …, scaled so that the signal keeps its size from layer to layer."""
        arrays: Arrays = {}
        fed_by = ("pixels", *settings.activations)
        for layer, (inputs, outputs) in enumerate(settings.layers(class_count), start=1):
            variance = (2 if fed_by[layer - 1] == "relu" else 1) / inputs  # ReLU silences half
            arrays[f"W{layer}"] = rng.normal(0, variance**0.5, (outputs, inputs)).astype(np.float32)
            arrays[f"b{layer}"] = np.zeros(outputs, np.float32)
        return arrays

    def first_weights(self) -> Floats:
        return self.arrays["W1"]

    @property
    def chunk_size(self) -> int:
        return min(2500, 2_500_000 // sum(self.settings.hidden))

    def probabilities(self, scores: Floats) -> Floats:
        return LOSSES[self.settings.loss].probabilities(scores)

    @property
    def loss_name(self) -> str:
        return self.settings.loss.replace("-", " ").replace("cross ", "cross-")

    def loss(self, scores: Floats, labels: Integers) -> float:
        return LOSSES[self.settings.loss].mean(scores, labels)

    def pictures(self) -> Pictures:
        W = self.arrays["W1"]
        shown = W[:UNITS_SHOWN]
        caption = f"{len(shown)} of {len(W):,} first-layer units"
        return Pictures(caption, shown, [""] * len(shown))

    def check(self) -> None:
        layers = self.settings.layers(self.class_count)
        self._expect(**layer_arrays([(outputs, inputs) for inputs, outputs in layers]))
