"""What the perceptron and softmax regression share: a weight vector a class."""

from typing import Any

import numpy as np

from digitpad.data.examples import CLASSES, Floats, as_vectors
from digitpad.ink import PIXELS, Pixels
from digitpad.models.base import Pictures, S, Teachable
from digitpad.models.insides import Evidence
from digitpad.models.specs import setting
from digitpad.models.steps import Arrays

LINEAR_ARRAYS = {"W": (np.float32, (CLASSES, PIXELS)), "b": (np.float32, (CLASSES,))}


def bias_setting() -> Any:
    return setting(True, "Bias", "Adds a learnt constant to each class's score.", switch=True)


class Linear(Teachable[S]):
    def scores(self, images: Pixels) -> Floats:
        """a_k = w_k·x + b_k"""
        return as_vectors(self.settings.preprocess(images)) @ self.arrays["W"].T + self.arrays["b"]

    def inside(self, image: Pixels) -> Evidence:
        return Evidence(**vars(super().inside(image)), W=self.arrays["W"], b=self.arrays["b"])

    @classmethod
    def untrained(cls, settings: S, rng: np.random.Generator) -> Arrays:
        return {name: np.zeros(shape, dtype) for name, (dtype, shape) in LINEAR_ARRAYS.items()}

    def first_weights(self) -> Floats:
        return self.arrays["W"]

    def pictures(self) -> Pictures:
        names = [str(digit) for digit in range(CLASSES)]
        return Pictures("The weights of each class", self.arrays["W"], names)

    def check(self) -> None:
        self._expect(**LINEAR_ARRAYS)
