"""A run: a model together with the record of its training."""

import math
from dataclasses import dataclass
from typing import Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from digitpad.data.classes import DIGITS, Classes, SavedClasses
from digitpad.errors import counted
from digitpad.metrics.confusion import Confusion
from digitpad.metrics.uncertainty import accuracy_text, interval_remark, is_small, with_count
from digitpad.models.abilities import External
from digitpad.models.base import AnyModel
from digitpad.runs import known_drawings


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Measure(_Record):
    loss: float
    accuracy: float


class Point(_Record):
    """One point of the curves."""

    epoch: float
    seconds: float
    train: Measure
    validation: Measure | None
    updates: NonNegativeInt | None = None
    weight_norm: float | None = None
    gradients: tuple[float, ...] = ()  # ‖∂L/∂W‖ of each layer in the last step
    dead: tuple[float, ...] = ()  # the share of each hidden layer's units


def is_guessing(point: Point, class_count: int) -> bool:
    """Whether the training accuracy is hardly better than chance."""
    chance = 1 / class_count
    return point.train.accuracy < chance + min(chance, 0.1)


class HeldBack(_Record):
    """How a model did on the held-back examples, before it was refitted."""

    count: PositiveInt
    right: NonNegativeInt

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.right > self.count:
            raise ValueError("the number correct exceeds the number of examples")
        return self

    @property
    def accuracy(self) -> float:
        return self.right / self.count

    @property
    def text(self) -> str:
        return (
            f"Before the refit, it classified {self.right} of {self.count} held-back examples "
            f"correctly{interval_remark(self.accuracy, self.count)}."
        )


class History(_Record):
    data: str
    train_count: int
    validation_count: int
    measured_on: tuple[int, int]  # how many of those two parts each point was measured on
    epoch: PositiveFloat
    seconds: float
    outcome: Literal["unfinished", "finished", "converged"]
    curve: tuple[Point, ...]
    updates: NonNegativeInt | None = None
    classes: SavedClasses = DIGITS
    mixed_in: str = ""  # the name of a set that it learnt from besides
    mixed_count: NonNegativeInt = 0  # of `train_count`, repeats included
    digest: str = ""  # of that set if there is one, and else of `data`
    held_back: HeldBack | None = None  # if the model was then refitted on those examples too
    known: str = ""  # see known_drawings.py

    @field_validator("known")
    @classmethod
    def _is_whole(cls, known: str) -> str:
        known_drawings.unpacked(known)
        return known

    @classmethod
    def without_training(cls, data: str, classes: Classes = DIGITS) -> Self:
        return cls(
            data=data,
            train_count=0,
            validation_count=0,
            measured_on=(0, 0),
            epoch=1,
            seconds=0,
            outcome="finished",
            curve=(),
            classes=classes,
        )

    @property
    def data_text(self) -> str:
        return " + ".join(filter(None, [self.data, self.mixed_in]))

    @property
    def seen(self) -> int:
        """How many examples have been learnt from, repeats included."""
        return round(self.epoch * self.train_count)


@dataclass(frozen=True, eq=False)
class Run:
    model: AnyModel
    history: History
    seconds_left: float = 0.0  # an estimate, while it trains
    confusion: Confusion | None = None  # of the last point: on validation digits, if there are any
    stage: tuple[int, int] = (1, 1)  # which training this is, and of how many

    @property
    def planned_epochs(self) -> float:
        settings = self.model.settings
        return settings.beginnings()[-1] / max(1, self.history.train_count) + settings.passes()

    @property
    def share_done(self) -> float:
        number, count = self.stage
        return (number - 1 + min(1.0, self.history.epoch / self.planned_epochs)) / count

    @property
    def recipe(self) -> str:
        """What was done for it beyond showing it the raw pixels."""
        if isinstance(self.model, External):
            return self.model.recipe
        settings = self.model.settings.model_dump()
        steps = ("deskew", "even_width", "blur", "augment", "styles")
        used = [name.removeprefix("even_") for name in steps if settings.get(name)]
        text = ", ".join(used) or "raw pixels"
        noise = self.model.settings.label_noise
        return f"{text}, label noise {noise:g}" if noise else text

    @property
    def progress_text(self) -> str:
        epoch, epochs = math.ceil(self.history.epoch), math.ceil(self.planned_epochs)
        verb = "Refitting" if self.stage[0] > 1 else "Training"
        return f"{verb} {self.model.title}, epoch {epoch} of {epochs}"

    @property
    def last_validation(self) -> Measure | None:
        return self.history.curve[-1].validation if self.history.curve else None

    @property
    def validation_text(self) -> str:
        """With the count and the 95% interval, if it was measured on few examples."""
        return self.brief_validation_text + (interval_remark(*self.score) if self.score else "")

    @property
    def score(self) -> tuple[float, int] | None:
        """The accuracy that `validation_text` gives, and the count that it was measured on."""
        if last := self.last_validation:
            return last.accuracy, self.history.measured_on[1]
        held_back = self.history.held_back
        return (held_back.accuracy, held_back.count) if held_back else None

    @property
    def brief_validation_text(self) -> str:
        """For a view that gives the interval somewhere else."""
        if not self.history.validation_count:
            return f"{with_count(*self.score)} before refit" if self.score else "no validation set"
        last, count = self.last_validation, self.history.measured_on[1]
        if last is None:
            return "not measured yet"
        if self._sampled and not is_small(count):
            return f"about {accuracy_text(last.accuracy, decimals=0)} on validation"
        return f"{with_count(last.accuracy, count)} on validation"

    @property
    def _sampled(self) -> bool:
        return self.history.measured_on[1] < self.history.validation_count

    @property
    def _sample_remark(self) -> str:
        count = self.history.measured_on[1]
        if not self._sampled:
            return ""
        if is_small(count):  # `validation_text` has given the count
            return f", sampled from {self.history.validation_count:,}"
        return f" (a sample of {count:,})"

    @property
    def is_guessing(self) -> bool:
        curve = self.history.curve
        return bool(curve) and is_guessing(curve[-1], self.model.class_count)

    @property
    def outcome_text(self) -> str:
        history = self.history
        examples = counted(history.train_count, history.classes.noun)
        if history.held_back and history.outcome != "unfinished" and not history.validation_count:
            return (
                f"{self.model.title} was refitted on all {examples} in {history.seconds:.1f} s. "
                f"{history.held_back.text}"
            )
        ending = {
            "finished": f"trained on {examples}",
            "converged": f"converged (no update in epoch {history.epoch:g})",
            "unfinished": f"was stopped at epoch {history.epoch:.2f}",
        }[history.outcome]
        took = "after" if history.outcome == "unfinished" else "in"
        warning = " That is hardly better than guessing." if self.is_guessing else ""
        return (
            f"{self.model.title} {ending} {took} {history.seconds:.1f} s: "
            f"{self.validation_text}{self._sample_remark}.{warning}"
        )
