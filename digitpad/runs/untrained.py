"""Stand-ins, for a ready-made model that has no file and for a student's file with no model."""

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
        vars(self).update(kind=like.kind, title=like.title, summary=like.summary)

    def __reduce__(self) -> tuple[type["Untrained"], tuple[type[AnyModel]]]:  # type: ignore[override]
        return Untrained, (self._like,)

    def scores(self, images: Pixels) -> Floats:
        return np.zeros((len(images), self.class_count), np.float32)

    def check(self) -> None:
        raise ValueError("it has not been trained yet")


class Waiting(Untrained):
    """A student's file that is being run, has failed, or has no model."""

    summary = "A model from your own file."

    def __init__(self, kind: str, title: str, problem: str) -> None:
        Model.__init__(self, Settings(), {})
        self.problem = problem
        vars(self).update(kind=kind, title=title)


def waiting_run(kind: str, title: str, problem: str) -> Run:
    return Run(Waiting(kind, title, problem), History.without_training(mnist.NAME))


def untrained_run(kind: type[AnyModel]) -> Run:
    return Run(Untrained(kind), History.without_training(mnist.NAME))
