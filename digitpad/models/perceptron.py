"""The multi-class perceptron (Collins 2002)."""

from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np

from digitpad.algorithms.perceptron import update
from digitpad.data.examples import CLASSES, Examples, Floats, Integers, one_hot
from digitpad.ink import PIXELS, Pixels
from digitpad.models.abilities import (
    Calibrated,
    Display,
    FitsSmallSets,
    OwnDisplay,
    OwnLoss,
    SmallSetPlan,
)
from digitpad.models.arrays import Arrays
from digitpad.models.base import Learner
from digitpad.models.formulas import at_label, fit_temperature, softmax
from digitpad.models.insides import Evidence
from digitpad.models.linear import Linear, bias_setting, linear_arrays
from digitpad.models.settings import EpochSettings
from digitpad.models.specs import setting
from digitpad.models.steps import PerceptronUpdate

FULL_INK = 255
LOOK_AHEAD = 8  # about one example in eight is a mistake


class PerceptronSettings(EpochSettings):
    averaged: bool = setting(
        False,
        "Averaged",
        "Predict with the mean of the weights over all steps, instead of the final weights.",
        switch=True,
        main=True,
    )
    bias: bool = bias_setting()

    def parameters(self, class_count: int) -> int:
        return class_count * (PIXELS + 1 if self.bias else PIXELS)

    def remark(self) -> str:
        return "The perceptron's loss grows with its weights, so it can rise as accuracy improves."


class Perceptron(Linear[PerceptronSettings], Calibrated, FitsSmallSets, OwnLoss, OwnDisplay):
    kind = "perceptron"
    title = "Perceptron"
    summary = "Changes its weights only when it is wrong."
    settings_type = PerceptronSettings
    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "lecture": {"epochs": 5, "bias": False},
        "quick": {"epochs": 5, "averaged": True},
        "best": {"epochs": 8, "averaged": True, "deskew": True, "even_width": True, "styles": True},
    }
    small_set_plan = SmallSetPlan({"augment": True}, {}, 6000)
    display = Display(bars="scores, not probabilities", shows_scores=True)

    @classmethod
    def learner(
        cls, settings: PerceptronSettings, examples: Examples, rng: np.random.Generator
    ) -> "PerceptronLearner":
        return PerceptronLearner(settings, examples)

    @classmethod
    def untrained(
        cls, settings: PerceptronSettings, rng: np.random.Generator, class_count: int = CLASSES
    ) -> Arrays:
        return super().untrained(settings, rng, class_count) | {
            "temperature": np.ones(1, np.float32)
        }

    def step(self, image: Pixels, label: int, eta: float) -> PerceptronUpdate:
        W = np.column_stack([self.arrays["W"], self.arrays["b"]])
        x = np.append(self.inputs(image)[0], np.float32(self.settings.bias))
        return PerceptronUpdate(self.arrays | _weights_and_bias(update(W, x, label)), scores=W @ x)

    def inside(self, image: Pixels) -> Evidence:
        return replace(super().inside(image), temperature=float(self.arrays["temperature"][0]))

    def probabilities(self, scores: Floats) -> Floats:
        return softmax(scores / self.arrays["temperature"])

    def calibrated(self, examples: Examples) -> Self:
        temperature = fit_temperature(self.scores(examples.images), examples.labels)
        return type(self)(
            self.settings, self.arrays | {"temperature": np.array([temperature], "f")}
        )

    @property
    def loss_name(self) -> str:
        return "perceptron loss"

    def loss(self, scores: Floats, labels: Integers) -> float:
        """How far the winning score is above the true class's."""
        return float((scores.max(axis=1) - at_label(scores, labels)).mean())

    def support(self, scores: Floats) -> str:
        return f"score {scores.max():.0f}".replace("-", "−")

    def check(self) -> None:
        self._expect(**linear_arrays(self.class_count), temperature=(np.float32, (1,)))
        if self.arrays["temperature"] <= 0:
            raise ValueError("its temperature is not positive")


def _weights_and_bias(W: Floats) -> Arrays:
    return {"W": W[:, :PIXELS].astype(np.float32), "b": W[:, PIXELS].astype(np.float32)}


class PerceptronLearner(Learner):
    """Takes just the steps of algorithms/perceptron.py, and guesses several examples at once.

    It counts in whole grey levels, 0 to 255, so that sums and ties are exact.
    """

    def __init__(self, settings: PerceptronSettings, examples: Examples) -> None:
        self.settings = settings
        self.examples = examples
        self.W = np.zeros((examples.class_count, PIXELS + 1))  # the last weight is the bias
        self.missed = np.zeros_like(self.W)  # each update × the steps that came before it
        self.t = 0
        self.last_update = 0

    def resume(self, arrays: Arrays) -> None:
        self.W = np.column_stack([arrays["W"], arrays["b"]]).astype(float) * FULL_INK
        self.W = self.W.round()  # back to whole grey levels

    @property
    def converged(self) -> bool:
        """With augmentation, the next epoch has other images, and may have mistakes again."""
        return not self.settings.augment and self.t - self.last_update >= len(self.examples)

    def learn(self, rows: Integers, images: Pixels) -> None:
        X = np.empty((len(rows), PIXELS + 1))
        X[:, :PIXELS] = images
        X[:, PIXELS] = FULL_INK if self.settings.bias else 0
        if mistakes := self._correct(X, self.examples.labels[rows].tolist()):
            i, y, y_hat = np.array(mistakes).T
            signs = one_hot(y, len(self.W)) - one_hot(y_hat, len(self.W))
            self.missed += signs.T * (self.t + i) @ X[i]
            self.last_update = self.t + int(i[-1]) + 1
            self.updates += len(mistakes)
        self.t += len(rows)

    def _correct(self, X: Floats, labels: list[int]) -> list[tuple[int, int, int]]:
        """Returns each mistake's place, true class and guess."""
        W = self.W
        mistakes = []
        i = 0
        while i < len(labels):
            # A right answer changes nothing, so these guesses hold up to the first mistake.
            for y_hat in X[i : i + LOOK_AHEAD].dot(W.T).argmax(axis=1).tolist():
                y = labels[i]
                i += 1
                if y_hat != y:
                    W[y] += X[i - 1]
                    W[y_hat] -= X[i - 1]
                    mistakes.append((i - 1, y, y_hat))
                    break
        return mistakes

    def model(self) -> Perceptron:
        # The mean over all steps has each update in full, less the share of steps that it missed.
        mean_or_last = self.W - self.missed / max(self.t, 1) if self.settings.averaged else self.W
        arrays = _weights_and_bias(mean_or_last / FULL_INK)
        return Perceptron(self.settings, arrays | {"temperature": np.ones(1, np.float32)})
