"""What a lesson is made of.

Its functions name what they need as their parameters: a control, an experiment, `seed`, `digit`
(what the models see of the pad) or `raw` (the pad without normalisation).
"""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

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
    """A value that is changed in the picture."""

    default: Any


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

    def needs(self, name: str) -> bool:
        return any(name in needs_of(function) for function in (self.show, *self.experiments))

    @property
    def defaults(self) -> Values:
        return {"seed": 0} | {name: control.default for name, control in self.controls.items()}

    def as_typed(self, values: Values) -> dict[str, str]:
        """What `value_for` takes back."""
        names = [name for name in self.defaults if not isinstance(self.controls.get(name), Dragged)]
        return {name: as_text(values[name]) for name in names}

    def value_for(self, name: str, typed: str) -> object:
        """Raises InputError unless the control offers it."""
        offers: dict[str, Any] = {
            name: control.values
            for name, control in self.controls.items()
            if not isinstance(control, Dragged)
        }
        offers["seed"] = range(SEEDS)
        if name not in offers:
            raise InputError(f"{self.name} has no '{excerpt(name)}'; it has {', '.join(offers)}.")
        texts = {as_text(value): value for value in offers[name]}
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
