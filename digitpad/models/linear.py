"""What the perceptron and softmax regression share: a weight vector a class."""

from typing import Any

import numpy as np

from digitpad.data.examples import CLASSES, Floats
from digitpad.ink import PIXELS, Pixels
from digitpad.models.abilities import AnyClassCount
from digitpad.models.arrays import Arrays
from digitpad.models.base import Pictures, S, Teachable
from digitpad.models.insides import Evidence
from digitpad.models.specs import setting


def linear_arrays(class_count: int) -> dict[str, tuple[type, tuple[int, ...]]]:
    return {"W": (np.float32, (class_count, PIXELS)), "b": (np.float32, (class_count,))}


def bias_setting() -> Any:
    return setting(True, "Bias", "Adds a learnt constant to each class's score.", switch=True)


class Linear(Teachable[S], AnyClassCount):
    @property
    def class_count(self) -> int:
        return len(self.arrays["W"])

    def scores(self, images: Pixels) -> Floats:
        """a_k = w_k·x + b_k"""
        return self.inputs(images) @ self.arrays["W"].T + self.arrays["b"]

    def inside(self, image: Pixels) -> Evidence:
        x = self.inputs(image)[0]
        scores = self.scores(image)[0]
        W, b = self.arrays["W"], self.arrays["b"]
        return Evidence(x, self.probabilities(scores), int(scores.argmax()), W, b)

    @classmethod
    def untrained(cls, settings: S, rng: np.random.Generator, class_count: int = CLASSES) -> Arrays:
        layout = linear_arrays(class_count)
        return {name: np.zeros(shape, dtype) for name, (dtype, shape) in layout.items()}

    def first_weights(self) -> Floats:
        return self.arrays["W"]

    def pictures(self) -> Pictures:
        names = [str(label) for label in range(self.class_count)]
        return Pictures("The weights of each class", self.arrays["W"], names)

    def check(self) -> None:
        self._expect(**linear_arrays(self.class_count))
