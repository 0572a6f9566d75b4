"""Softmax regression: ŷ = softmax(Wx + b), fitted by following the gradient."""

from typing import Any, ClassVar

import numpy as np

from digitpad.data.examples import Examples, Floats, Integers, as_vectors, one_hot
from digitpad.ink import PIXELS, Pixels
from digitpad.models.abilities import FitsSmallSets, SmallSetPlan
from digitpad.models.arrays import Arrays
from digitpad.models.base import Learner
from digitpad.models.formulas import softmax
from digitpad.models.linear import Linear, bias_setting
from digitpad.models.optimisers import Optimiser, scheduled
from digitpad.models.settings import GradientSettings
from digitpad.models.steps import SoftmaxUpdate

_AT_ONCE = 65_536  # examples


class SoftmaxSettings(GradientSettings):
    bias: bool = bias_setting()

    def parameters(self, class_count: int) -> int:
        return class_count * (PIXELS + 1 if self.bias else PIXELS)


class Softmax(Linear[SoftmaxSettings], FitsSmallSets):
    kind = "softmax"
    title = "Softmax"
    summary = "Turns weighted sums into probabilities."
    settings_type = SoftmaxSettings
    step_size = 0.1
    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "lecture": {
            "epochs": 2,
            "batch_size": 1,
            "learning_rate": 1,
            "schedule": "1/t",
            "bias": False,
        },
        "quick": {
            "epochs": 5,
            "l2": 2e-5,  # calms the weights of rarely inked pixels
            "learning_rate": 0.02,
            "optimizer": "adam",
            "schedule": "one-cycle",
        },
    }
    presets["best"] = presets["quick"] | {
        "epochs": 10,
        "learning_rate": 0.01,
        "deskew": True,
        "even_width": True,
        "styles": True,
    }
    small_set_plan = SmallSetPlan({"augment": True, "batch_size": 32}, {}, 6000)

    @classmethod
    def learner(
        cls, settings: SoftmaxSettings, examples: Examples, rng: np.random.Generator
    ) -> "SoftmaxLearner":
        return SoftmaxLearner(settings, examples, rng)

    def step(self, image: Pixels, label: int, eta: float) -> SoftmaxUpdate:
        """w_k += η(y_k - ŷ_k)x"""
        W = self.arrays["W"]
        b = self.arrays["b"]
        x = self.inputs(image)[0]
        y = one_hot(label, self.class_count)
        y_hat = softmax(W @ x + b)
        factors = eta * (y - y_hat)
        arrays = {"W": W + np.outer(factors, x), "b": b + factors if self.settings.bias else b}
        return SoftmaxUpdate(arrays, y_hat, factors)


def gradients(W: Floats, b: Floats, x: Floats, y: Floats, l2: float) -> tuple[Floats, Floats]:
    """Of the batch's mean cross-entropy + λ‖W‖², for W and for b."""
    y_hat = softmax(x @ W.T + b)
    error = (y_hat - y) / len(x)
    return error.T @ x + 2 * l2 * W, error.sum(axis=0)


class SoftmaxLearner(Learner):
    def __init__(
        self, settings: SoftmaxSettings, examples: Examples, rng: np.random.Generator
    ) -> None:
        self.settings = settings
        self.y = one_hot(examples.labels, examples.class_count)
        self.W = rng.normal(0, 0.01, (examples.class_count, PIXELS)).astype(np.float32)
        self.b = np.zeros(examples.class_count, np.float32)
        self.move_W = Optimiser(settings.optimizer, self.W)
        self.move_b = Optimiser(settings.optimizer, self.b)
        self.learning_rate = settings.learning_rate
        self.steps = settings.steps(len(examples))

    def learn(self, rows: Integers, images: Pixels) -> None:
        self.updates += 1
        t = self.updates
        eta = scheduled(self.learning_rate, self.settings.schedule, t, self.steps)
        self.dW, db = self._gradients(rows, images)
        self.move_W.step(self.dW, eta, t)
        if self.settings.bias:
            self.move_b.step(db, eta, t)

    def _gradients(self, rows: Integers, images: Pixels) -> tuple[Floats, Floats]:
        """A huge batch goes through in parts, whose gradients are averaged, to bound the memory."""
        if len(rows) <= _AT_ONCE:
            return gradients(self.W, self.b, as_vectors(images), self.y[rows], self.settings.l2)
        half = len(rows) // 2
        share = half / len(rows)
        dW1, db1 = self._gradients(rows[:half], images[:half])
        dW2, db2 = self._gradients(rows[half:], images[half:])
        return share * dW1 + (1 - share) * dW2, share * db1 + (1 - share) * db2

    def resume(self, arrays: Arrays) -> None:
        self.W[:], self.b[:] = arrays["W"], arrays["b"]

    def gradient_sizes(self) -> list[float]:
        return [float(np.linalg.norm(self.dW))]

    def model(self) -> Softmax:
        return Softmax(self.settings, {"W": self.W.copy(), "b": self.b.copy()})
