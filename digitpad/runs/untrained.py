"""A stand-in for a kind whose ready-made model has no file, until the worker has trained one."""

import numpy as np

from digitpad.data import mnist
from digitpad.data.examples import Floats
from digitpad.ink import Pixels
from digitpad.models.base import DEFAULT_PRESET, AnyModel, Model
from digitpad.models.settings import Settings
from digitpad.runs.run import History, Run


class Untrained(Model[Settings]):
    """It gives every class the same score."""

    def __init__(self, like: type[AnyModel]) -> None:
        super().__init__(like.preset(DEFAULT_PRESET), {})
        self._like = like
        vars(self).update(kind=like.kind, title=like.title)

    def __reduce__(self) -> tuple[type["Untrained"], tuple[type[AnyModel]]]:  # type: ignore[override]
        return Untrained, (self._like,)

    def scores(self, images: Pixels) -> Floats:
        return np.zeros((len(images), self.class_count), np.float32)

    def check(self) -> None:
        raise ValueError("it has not been trained yet")


def untrained_run(kind: type[AnyModel]) -> Run:
    return Run(Untrained(kind), History.without_training(mnist.NAME))
