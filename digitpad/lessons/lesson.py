"""What a lesson is made of.

Its functions name what they need as their parameters: a control, an experiment, `seed`, `digit`
(what the models see of the pad) or `raw` (the pad without normalisation).
"""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from digitpad.charts.chart import short
from digitpad.errors import InputError, excerpt
from digitpad.lessons.scene import Scene
from digitpad.models.specs import as_text

SEEDS = 1000
Values = dict[str, Any]
# It runs in the worker. It yields the list of its results so far, or None to let others work.
Experiment = Callable[..., Iterator[list[Any] | None]]


@dataclass(frozen=True)
class Slider:
    text: str  # with {} for the value, or {:.1%} for a share
    values: Sequence[Any]
    default: Any
    tip: str

    def reading(self, value: float) -> str:
        return self.text.format(short(value) if "{}" in self.text else value)


@dataclass(frozen=True)
class Choice:
    values: Mapping[Any, str]  # each with the text of its button
    default: Any
    tip: str


@dataclass(frozen=True)
class Dragged:
    """A value that is changed in the picture.

    With limits, it is a number or a tuple of numbers, and can also be typed.
    """

    default: Any
    limits: tuple[float, float] | None = None

    def text_of(self, value: Any) -> str:
        return ",".join(f"{number:.10g}" for number in np.atleast_1d(value))

    def value_for(self, name: str, typed: str) -> float | tuple[float, ...]:
        assert self.limits
        low, high = self.limits
        count = np.size(self.default)
        with suppress(ValueError):
            numbers = tuple(float(part) for part in typed.replace("−", "-").split(","))
            if len(numbers) == count and all(low <= number <= high for number in numbers):
                return numbers if count > 1 else numbers[0]
        what = "a number" if count == 1 else f"{count} numbers with commas between them, each"
        raise InputError(
            f"{name} cannot be '{excerpt(typed)}': it takes {what} from {low:g} to {high:g}."
        )


def needs_of(function: Callable[..., object]) -> list[str]:
    return list(inspect.signature(function).parameters)


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    title: str  # a question
    intro: str
    formula: str  # in LaTeX
    prompt: str  # what to try
    show: Callable[..., Scene]  # quick, since it follows the pen
    controls: dict[str, Slider | Choice | Dragged] = field(default_factory=dict)
    experiments: tuple[Experiment, ...] = ()
    topic: str = ""  # the term that a teacher looks for, such as "Dropout"

    @property
    def full_title(self) -> str:
        return f"{self.topic}: {self.title}" if self.topic else self.title

    def needs(self, name: str) -> bool:
        return any(name in needs_of(function) for function in (self.show, *self.experiments))

    @property
    def defaults(self) -> Values:
        return {"seed": 0} | {name: control.default for name, control in self.controls.items()}

    def as_typed(self, values: Values) -> dict[str, str]:
        """What `value_for` takes back."""
        typed = {"seed": as_text(values["seed"])}
        for name, control in self.controls.items():
            if not isinstance(control, Dragged):
                typed[name] = as_text(values[name])
            elif control.limits:
                typed[name] = control.text_of(values[name])
        return typed

    def value_for(self, name: str, typed: str) -> object:
        """Raises InputError unless the control offers it."""
        names = self.as_typed(self.defaults)
        if name not in names:
            raise InputError(f"{self.name} has no '{excerpt(name)}'; it has {', '.join(names)}.")
        control = self.controls.get(name)
        if isinstance(control, Dragged):
            return control.value_for(name, typed)
        texts = {as_text(value): value for value in (control.values if control else range(SEEDS))}
        text = typed.strip().lower()
        with suppress(ValueError):
            text = as_text(float(text))  # 1e-3 is 0.001
        if text in texts:
            return texts[text]
        listed = list(texts)
        if len(listed) >= 15:
            listed = [*listed[:3], "…", listed[-1]]
        raise InputError(f"{name} cannot be '{excerpt(typed)}': it takes {', '.join(listed)}.")


def arguments_for(function: Callable[..., object], values: Values) -> tuple[Any, ...]:
    return tuple(values[name] for name in needs_of(function))
