"""What is noted while a model trains: its time, its curves, and whether it has diverged."""

import math
import time
from collections.abc import Generator, Iterator

from digitpad.data.examples import Examples
from digitpad.errors import InputError
from digitpad.metrics.confusion import Confusion
from digitpad.models.arrays import weight_norm
from digitpad.models.base import AnyModel
from digitpad.runs.run import Measure, Point, is_guessing
from digitpad.training import curve

EXPLODED = 1e6  # a loss that no model comes back from
BLOWN_UP = 25  # a loss some ten times that of guessing


class Diverged(InputError):
    def __init__(self, epoch: float) -> None:
        super().__init__(
            f"Training diverged in epoch {math.ceil(epoch)}: the loss grew without bound. Try a "
            "smaller learning_rate."
        )


class Stopwatch:
    def __init__(self, seconds: float) -> None:
        self._banked, self._resumed_at = seconds, 0.0

    def resume(self) -> None:
        self._resumed_at = time.perf_counter()

    def pause(self) -> None:
        self._banked = self.seconds

    @property
    def seconds(self) -> float:
        return self._banked + time.perf_counter() - self._resumed_at


class Record:
    def __init__(self, train: Examples, validation: Examples, clock: Stopwatch) -> None:
        """`train` begins with the first examples to be learnt from."""
        self.train, self.validation, self._clock = train, validation, clock
        self.points: list[Point] = []
        self.confusion: Confusion | None = None

    def add_point(
        self, model: AnyModel, epoch: float, seen: int, updates: int, gradients: list[float]
    ) -> Iterator[None]:
        train, confusion = yield from _measure(model, self.train[:seen], epoch)
        validation = None
        if self.validation:
            validation, confusion = yield from _measure(model, self.validation, epoch)
        norm = weight_norm(model.arrays)
        if not math.isfinite(sum(gradients) + (norm or 0)):
            raise Diverged(epoch)
        point = Point(
            epoch=epoch,
            seconds=self._clock.seconds,
            train=train,
            validation=validation,
            updates=updates,
            weight_norm=norm,
            gradients=tuple(gradients),
            dead=tuple(curve.dead_shares(model, self.train.images)),
        )
        self.points.append(point)
        self.confusion = confusion

    @property
    def is_wrecked(self) -> bool:
        """Steps that are too large can kill every unit without any number overflowing."""
        blew_up = any(point.train.loss > BLOWN_UP for point in self.points)
        return blew_up and is_guessing(self.points[-1], self.train.class_count)


def _measure(
    model: AnyModel, examples: Examples, epoch: float
) -> Generator[None, None, tuple[Measure, Confusion]]:
    loss, confusion = yield from curve.measure(model, examples)
    if not loss < EXPLODED:
        raise Diverged(epoch)
    return Measure(loss=loss, accuracy=confusion.accuracy), confusion
