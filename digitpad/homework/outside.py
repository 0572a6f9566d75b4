"""What a student's model and a file of answers share. Neither has arrays or a model file."""

from typing import Any, ClassVar, Self

import numpy as np

from digitpad.data.examples import Floats, Integers
from digitpad.errors import InputError, excerpt
from digitpad.metrics.counts import percent
from digitpad.models import formulas
from digitpad.models.abilities import AnyClassCount, Display, External, OwnDisplay, OwnLoss
from digitpad.models.base import PRESET_HELP, Model
from digitpad.models.settings import Settings

SETTINGS = ("train_size", "validation", "seed")
DISPLAYS = {
    "probabilities": Display(score_name="probability"),
    "votes": Display(bars="shares of the vote", score_name="vote share"),
    "scores": Display(bars="scores, not probabilities", shows_scores=True),
    "answers": Display(bars="prediction only", score_name="votes"),
}
LOSS_NAMES = {"probabilities": "cross-entropy", "scores": "perceptron loss"}
# digitpad takes the largest score for the answer. If `predict` chose another, that one is raised.
LARGEST_SCORE, RAISE = 1e7, 1e8


class StudentSettings(Settings):
    @classmethod
    def of(cls, values: dict[str, Any]) -> Self:
        for name in values.keys() - {*SETTINGS}:
            raise InputError(
                f"A student's model has no setting '{excerpt(name)}'; its settings are "
                f"{', '.join(SETTINGS)}."
            )
        return super().of(values)

    def as_typed(self) -> str:
        return " ".join(f"{name}={getattr(self, name)}" for name in SETTINGS)


def with_answers_raised(bars: Floats, answers: Integers) -> Floats:
    scores = bars.clip(-LARGEST_SCORE, LARGEST_SCORE)
    rows = np.flatnonzero(scores.argmax(axis=1) != answers)
    scores[rows, answers[rows]] += RAISE
    return scores


class OutsideModel(Model[Settings], External, AnyClassCount, OwnDisplay, OwnLoss):
    settings_type = StudentSettings
    presets: ClassVar[dict[str, dict[str, Any]]] = {name: {} for name in PRESET_HELP}

    def __init__(
        self, kind: str, title: str, settings: Settings, class_count: int, bars: str
    ) -> None:
        super().__init__(settings, {})
        self.bars, self._class_count = bars, class_count
        self.temperature = 1.0  # of the softmax that turns scores into probabilities
        vars(self).update(kind=kind, title=title, display=DISPLAYS[bars])

    def __copy__(self) -> Self:
        copy = object.__new__(type(self))
        vars(copy).update(vars(self))
        return copy

    @property
    def class_count(self) -> int:
        return self._class_count

    def shown_scores(self, scores: Floats) -> Floats:
        return np.where(scores > LARGEST_SCORE, scores - RAISE, scores)

    def probabilities(self, scores: Floats) -> Floats:
        if self.bars == "scores":
            return formulas.softmax(self.shown_scores(scores) / self.temperature)
        return self.shown_scores(scores)

    def support(self, scores: Floats) -> str:
        value = self.shown_scores(scores)[scores.argmax()]
        if self.bars == "scores":
            return f"score {value:.3g}".replace("-", "−")
        return "" if self.bars == "answers" else percent(value)

    @property
    def loss_name(self) -> str:
        return LOSS_NAMES.get(self.bars, "squared error")

    def loss(self, scores: Floats, labels: Integers) -> float:
        bars = self.shown_scores(scores)
        at_label = formulas.at_label(bars, labels)
        if self.bars == "scores":
            return float((bars.max(axis=1) - at_label).mean())
        if self.bars == "probabilities":
            return float(-np.log(np.maximum(at_label, np.finfo(float).tiny)).mean())
        return formulas.squared_error(bars, labels)

    def check(self) -> None:
        raise ValueError("it has no model file")
