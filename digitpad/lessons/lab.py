"""What the lessons' experiments share: data, training, and runs as lines."""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from digitpad.charts.chart import Axis, Line, short
from digitpad.data import mnist
from digitpad.data.examples import CLASSES, Dataset, Examples, split_rows
from digitpad.ink import Pixels
from digitpad.lessons.lesson import Choice, Slider
from digitpad.metrics.results import Results
from digitpad.models.answers import results_from
from digitpad.models.registry import KINDS
from digitpad.models.settings import Settings
from digitpad.runs.run import Point, Run
from digitpad.training.loop import Training
from digitpad.training.record import Diverged

T = TypeVar("T", int, float)

COLOURS = ("run 4", "run 1", "run 3", "run 2", "run 5")  # for things that are not kinds of model
DIGITS = {float(digit): str(digit) for digit in range(CLASSES)}
CORRECT = Axis("validation accuracy", is_share=True)
TRUE_DIGIT = Slider("True digit: {}", range(CLASSES), 3, "The label of the example.")
VOTE_WEIGHTS = Choice(
    {"uniform": "Uniform", "inverse": "1/d", "softmax": "Softmax"},
    "uniform",
    "How much each neighbour counts, given its distance d.",
)
_SAMPLE_ROW = 30  # of the test set, so that no lesson has stored it or learnt from it


def sample_digit() -> Pixels:
    return mnist.test_part().images[_SAMPLE_ROW]


@lru_cache(maxsize=3)
def parts(train: int, validation: int, seed: int) -> tuple[Examples, Examples]:
    """Just those that a run with these settings has."""
    everything = mnist.train_part()
    first, second = split_rows(everything.labels, train, validation, seed)
    return everything[first], everything[second]


def recipe(kind: str, **changes: Any) -> tuple[str, Settings]:
    """From the `quick` preset, with 1,000 validation digits."""
    return kind, KINDS[kind].preset("quick", {"validation": 1000} | changes)


def plain_sgd(kind: str, **changes: Any) -> tuple[str, Settings]:
    return recipe(kind, **{"optimizer": "sgd", "schedule": "constant", "l2": 0} | changes)


def training_of(
    kind: str, settings: Settings, points: int = 0, data: Dataset | None = None
) -> Training:
    data = data or mnist.dataset()
    return Training(KINDS[kind], settings, data, points=points)


def trained(kind: str, settings: Settings) -> Generator[None, None, Run]:
    """For `yield from`. Its curve has only the last point."""
    return (yield from training_of(kind, settings).to_the_end())


def results_of(run: Run, examples: Examples) -> Results:
    return results_from(run.model, run.model.scores(examples.images), examples.labels)


class Entrant(NamedTuple):
    name: str
    run: Run | None = None
    diverged: bool = False

    @property
    def curve(self) -> tuple[Point, ...]:
        return self.run.history.curve if self.run else ()

    @property
    def accuracy(self) -> float:
        """On validation, at its end. NaN if it has diverged."""
        return correct(self.curve[-1]) if self.curve and not self.diverged else float("nan")

    @property
    def result(self) -> str:
        return "diverges" if self.diverged else f"reaches {self.accuracy:.1%}"

    def line(self, place: int, y: Callable[[Point], float], x: str = "epoch", **look: Any) -> Line:
        xs = [getattr(point, x) for point in self.curve]
        ys = [y(point) for point in self.curve]
        name = f"{self.name} (diverged)" if self.diverged else self.name
        return Line(xs, ys, COLOURS[place % len(COLOURS)], name, shape=place, marked="end", **look)


def correct(point: Point) -> float:
    return (point.validation or point.train).accuracy


def race(recipes: dict[str, tuple[str, Settings]], points: int = 20) -> Iterator[list[Entrant]]:
    """They take turns, so that all the curves grow together."""
    entrants = {name: Entrant(name) for name in recipes}
    running = {name: training_of(*recipes[name], points).runs() for name in recipes}
    while running:
        for name in list(running):
            try:
                entrants[name] = Entrant(name, next(running[name]))
            except (StopIteration, Diverged) as end:
                entrants[name] = entrants[name]._replace(diverged=isinstance(end, Diverged))
                del running[name]
            yield list(entrants.values())


def race_lines(entrants: list[Entrant], x: str = "epoch") -> list[Line]:
    return [entrant.line(place, correct, x) for place, entrant in enumerate(entrants)]


def nearest(values: Sequence[T], target: float, log: bool = False) -> T:
    """For a drag that picks one of a slider's values."""
    places, place = (np.log(values), np.log(target)) if log else (np.array(values), target)
    return values[int(abs(places - place).argmin())]


def roughly(gap: float) -> str:
    return short(float(f"{gap:.0e}"))


def listed(things: Sequence[object]) -> str:
    *most, last = [str(thing) for thing in things]
    return f"{', '.join(most)} and {last}" if most else last
