"""What a lesson shows, as plain data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from digitpad.charts.chart import Chart, Series
from digitpad.lessons.network import Network
from digitpad.metrics.counts import Counts
from digitpad.models.base import Pictures
from digitpad.models.settings import Settings

Changes = dict[str, Any]  # new values for some controls
Box = tuple[float, float, float, float]  # left, top, width and height, as shares of the picture


@dataclass(frozen=True, eq=False)
class Touchable:
    """A chart in which a drag, or just the pointer, changes controls."""

    chart: Chart
    touch: Callable[[float, float], Changes]
    on_hover: bool = False


@dataclass(frozen=True, eq=False)
class Derivation:
    """The lines up to the control called `step` are on show, and the last one is explained."""

    lines: Sequence[tuple[str, str]]  # LaTeX, and a sentence
    step: int  # counted from 1


@dataclass(frozen=True, eq=False)
class TwoByTwoTable:
    counts: Counts | None
    positive: str
    beta: float


@dataclass(frozen=True, eq=False)
class Legend:
    """A key for several charts."""

    title: str
    series: list[Series]


@dataclass(frozen=True, eq=False)
class Formulas:
    lines: Sequence[str]  # in LaTeX


@dataclass(frozen=True, eq=False)
class Code:
    lines: Sequence[str]  # of Python
    marked: int  # the place of the one that has just run


@dataclass(frozen=True, eq=False)
class Sentence:
    """It explains the step on show."""

    text: str


@dataclass(frozen=True, eq=False)
class Row:
    name: str
    texts: Sequence[str]
    shades: Sequence[float] = ()  # for each text, from -1 to 1
    is_marked: bool = False


@dataclass(frozen=True, eq=False)
class Table:
    headings: Row
    rows: Sequence[Row]
    room_for: int = 0  # the number of rows that it will grow to, so that none of them moves


Panel = (
    Chart
    | Touchable
    | Pictures
    | Derivation
    | TwoByTwoTable
    | Legend
    | Formulas
    | Code
    | Sentence
    | Table
    | Network
)


@dataclass(frozen=True, eq=False)
class Split:
    parts: Sequence["Panel | Split"]
    shares: Sequence[float]
    across: bool


def beside(*parts: Panel | Split, shares: Sequence[float] = ()) -> Split:
    return Split(parts, shares or [1] * len(parts), across=True)


def above(*parts: Panel | Split, shares: Sequence[float] = ()) -> Split:
    return Split(parts, shares or [1] * len(parts), across=False)


def placed(picture: Panel | Split, box: Box = (0, 0, 1, 1)) -> Iterator[tuple[Panel, Box]]:
    if not isinstance(picture, Split):
        yield picture, box
        return
    left, top, width, height = box
    for part, weight in zip(picture.parts, picture.shares, strict=True):
        share = weight / sum(picture.shares)
        if picture.across:
            yield from placed(part, (left, top, share * width, height))
            left += share * width
        else:
            yield from placed(part, (left, top, width, share * height))
            top += share * height


class Takeaway:
    def __init__(self, text: str, **figures: Any) -> None:
        self.text = text
        self.figures = figures


@dataclass(frozen=True, eq=False)
class Scene:
    picture: Panel | Split
    conclude: Callable[[], Takeaway]  # called only when every experiment has ended
    trains: tuple[str, Settings] | None = None  # a kind and its settings, for Open in Train
