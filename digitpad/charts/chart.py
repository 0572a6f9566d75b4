"""A chart: two axes and some marks.

A colour is a role from the theme, such as "muted", a model's kind, or "#rrggbb".
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

Values = Sequence[float] | np.ndarray
# The last three spread out what happens near 0, near 1, or near both.
Scale = Literal["linear", "log", "near 0", "near 1", "logit"]
SHAPES = ("circle", "square", "triangle", "diamond", "down")


def short(value: float) -> str:
    """For a tick or a read-out."""
    size = abs(value)
    if size >= 1e7 or 0 < size < 1e-4:
        text = f"{value:.3g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
    else:
        text = f"{value:,.0f}" if size >= 1000 else f"{value:z.4g}"
    return text.replace("-", "−")


@dataclass(frozen=True)
class Axis:
    name: str
    low: float | None = None  # None fits the marks
    high: float | None = None
    scale: Scale = "linear"
    is_share: bool = False  # 0 to 1, shown in per cent
    ticks: dict[float, str] | None = None
    least: float = 1e-4  # how close to 0 or 1 the spread-out scales can tell values apart
    stands_for: dict[float, float] | None = None  # if its ticks are only spaced evenly

    def place(self, values: Any) -> Any:
        """Where values lie along the axis; NaN if they have no place on it."""
        x = np.asarray(values, float)
        least = self.least
        with np.errstate(all="ignore"):
            if self.scale == "log":
                return np.log10(np.where(x > 0, x, np.nan))
            if self.scale == "linear":
                return x
            from_0 = np.log10(x + least)
            from_1 = np.log10(1 - x + least)
        return {"near 0": from_0, "near 1": -from_1, "logit": from_0 - from_1}[self.scale]

    def value_at(self, place: float) -> float:
        if self.scale == "linear":
            return place
        power = 10 ** max(-300, min(300, place))
        least = self.least
        if self.scale == "log":
            return power
        logit = (power * (1 + least) - least) / (1 + power)
        value = {"near 0": power - least, "near 1": 1 + least - 1 / power, "logit": logit}
        return max(0.0, min(1.0, value[self.scale]))

    def text(self, value: float) -> str:
        if self.ticks and value in self.ticks:
            return self.ticks[value]
        if self.scale == "logit" and 0 < 1 - value < 5e-4:
            return f"1−{short(float(f'{1 - value:.2g}'))}"
        return f"{100 * value:z.4g}%" if self.is_share else short(value)

    def ticks_between(self, start: float, end: float, most: int) -> list[tuple[float, str]]:
        """Places and their labels, for the stretch between two places."""
        values = self.ticks if self.ticks is not None else self._round_values(start, end, most)
        ticks = [(float(self.place(value)), self.text(value)) for value in values]
        return [(place, text) for place, text in ticks if start <= place <= end]

    def _round_values(self, start: float, end: float, most: int) -> list[float]:
        if self.scale == "linear" or (self.scale == "log" and end - start < 0.9):
            low, high = self.value_at(start), self.value_at(end)
            rough = 0.8 * (high - low) / most
            power = 10 ** math.floor(math.log10(rough))
            step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
            return [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
        every = math.ceil((end - start) / most)
        every = next((n for n in (5, 10, 20, 50, 100) if n >= every > 4), every)
        if self.scale == "log":
            powers = [n for n in range(math.floor(start), math.ceil(end) + 1) if n % every == 0]
            thirds = (1, 3) if 2 * (end - start) <= most else (1,)
            return [times * 10.0**n for n in powers for times in thirds]
        small = [10.0**-n for n in range(every, 1 + int(-math.log10(self.least * 3)), every)]
        near_0 = [] if self.scale == "near 1" else small
        near_1 = [] if self.scale == "near 0" else small
        ends = [0.5] if self.scale == "logit" else [0.0, 1.0]
        return [*ends, *near_0, *(1 - gap for gap in near_1)]


@dataclass(frozen=True, eq=False)
class Series:
    x: Values
    y: Values
    colour: str
    name: str = ""  # a named one is in the key, the read-out and the CSV

    @classmethod
    def through(cls, points: np.ndarray, colour: str, name: str = "", **look: Any) -> Self:
        """From a row for each point."""
        return cls(points[:, 0], points[:, 1], colour, name, **look)


@dataclass(frozen=True, eq=False)
class Line(Series):
    """NaN breaks it."""

    width: float = 2.5
    dashed: bool = False
    shape: int = 0  # in SHAPES
    marked: Literal["none", "end", "all"] = "none"
    in_key: bool = True


@dataclass(frozen=True, eq=False)
class Dots(Series):
    size: float = 9
    shape: int = 0
    hollow: bool = False


@dataclass(frozen=True, eq=False)
class Bars(Series):
    """From 0, or from the foot of a log axis."""

    width: float = 0.8  # in places along the axis
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class Rule:
    """A line right across the chart: upright at `x`, or level at `y`."""

    x: float | None = None
    y: float | None = None
    colour: str = "muted"
    text: str = ""
    width: float = 1.5
    dashed: bool = True


@dataclass(frozen=True, eq=False)
class Note:
    x: float
    y: float
    text: str
    colour: str = "text"
    side: Literal["above", "below", "left", "right", "on"] = "above"
    is_small: bool = False  # small print, under a note that matters more
    row_height: int = 0  # it is left out if one unit of y is fewer pixels high than this


@dataclass(frozen=True, eq=False)
class Arrow:
    start: Values  # x and y
    end: Values
    colour: str
    width: float = 3


@dataclass(frozen=True, eq=False)
class Regions:
    """A wash of colours over the whole chart. Row 0 of `classes` is at the foot."""

    classes: np.ndarray
    colours: Sequence[str]


@dataclass(frozen=True, eq=False)
class Cells:
    """A table of ink from 0 to 1, perhaps with a text in each cell. It hangs down from (0, 0)."""

    values: np.ndarray
    texts: np.ndarray | None = None


Mark = Series | Rule | Note | Arrow | Regions | Cells


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    tip: str = ""
    empty: str = ""  # said across it, when there is nothing to draw
    has_key: bool = True
    square: bool = False  # a unit is as long across as up

    @property
    def named(self) -> list[Series]:
        return [mark for mark in self.marks if isinstance(mark, Series) and mark.name]

    def span(self, along: Literal["x", "y"]) -> tuple[float, float]:
        """The places at the ends of an axis."""
        axis: Axis = getattr(self, along)
        series = [mark for mark in self.marks if isinstance(mark, Series)]
        places = axis.place(np.concatenate([[], *(getattr(mark, along) for mark in series)]))
        places = places[np.isfinite(places)]
        low, high = (float(places.min()), float(places.max())) if len(places) else (0.0, 1.0)
        low = low if axis.low is None else float(axis.place(axis.low))
        high = high if axis.high is None else float(axis.place(axis.high))
        return (low, high) if high - low > 1e-9 * abs(low) else (low - 0.5, low + 0.5)

    def rows(self) -> list[list[object]]:
        """As a table, with its headings."""
        real = self.x.stands_for or {}
        points = [
            [series.name, float(real.get(x, x)), float(y)]
            for series in self.named
            for x, y in zip(series.x, series.y, strict=True)
        ]
        return [["series", self.x.name, self.y.name], *points]
