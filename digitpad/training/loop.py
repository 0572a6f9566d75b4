"""The training loop that every model shares."""

import math
import time
from collections.abc import Generator, Iterator
from typing import Literal

import numpy as np

from digitpad import cores
from digitpad.data import styles
from digitpad.data.examples import Dataset, Examples, balanced_sample, concatenate, split
from digitpad.errors import InputError
from digitpad.models.base import AnyModel
from digitpad.models.run import GUESSING, History, Measure, Point, Run
from digitpad.models.settings import MAX_VALIDATION, GradientSettings, Settings
from digitpad.training import curve, learners
from digitpad.training.feed import Feed

SNAPSHOT_SECONDS = 0.1
PASSING_CALIBRATION = 500  # examples that a snapshot's probabilities are fitted on
EXPLODED = 1e6  # a loss that no model comes back from
BLOWN_UP = 25  # a loss some ten times that of guessing
STEPS_TO_RECOVER = 200


class Diverged(InputError):
    def __init__(self, epoch: float) -> None:
        super().__init__(
            f"Training diverged in epoch {math.ceil(epoch)}: the loss blew up. "
            "Try a smaller learning_rate."
        )


def train(kind: type[AnyModel], settings: Settings, data: Dataset) -> Iterator[Run]:
    """Yield the run so far about ten times a second, and last of all the finished one.

    Every snapshot is a complete model, so to stop early is just to stop iterating. Time spent
    between snapshots, such as a pause, does not count as training time.
    """
    training = _Training(kind, settings, data)
    steps = training.steps()
    while True:
        # Overflow is reported as divergence.
        with np.errstate(all="ignore"), cores.single_threaded_products():
            training.clock.resume()
            due = training.clock.seconds + SNAPSHOT_SECONDS
            for _ in steps:
                if training.clock.seconds >= due:
                    break
            run = training.snapshot()
            training.clock.pause()
        yield run
        if run.history.outcome != "unfinished":
            return


class _Stopwatch:
    def __init__(self) -> None:
        self._banked = self._resumed_at = 0.0

    def resume(self) -> None:
        self._resumed_at = time.perf_counter()

    def pause(self) -> None:
        self._banked = self.seconds

    @property
    def seconds(self) -> float:
        return self._banked + time.perf_counter() - self._resumed_at


class _Training:
    def __init__(self, kind: type[AnyModel], settings: Settings, data: Dataset) -> None:
        self.settings, self.data_name = settings, data.name
        sizes = settings.part_sizes(len(data.train))
        self.train, self.validation = split(data.train, *sizes, settings.seed)
        if settings.styles:
            self.train = concatenate([self.train, *styles.pages(len(self.train), settings.seed)])
        self.rng = np.random.default_rng(settings.seed)
        self.learner = learners.start(kind, settings, self.train, self.rng)
        self.feed = Feed(self.train.images, settings, self.rng)
        self.model = self.learner.model()
        self.model_is_current = True
        self.order = self.rng.permutation(len(self.train))
        most_train, most_validation = curve.sample_sizes(self.model)
        # The first examples to be learnt from, so that the training curve is of seen ones.
        self.train_sample = self.train[self.order[:most_train]]
        self.validation_sample = balanced_sample(self.validation, most_validation, settings.seed)
        self.calibration = balanced_sample(
            self.validation or self.train, MAX_VALIDATION, settings.seed
        )
        self.starts = range(0, len(self.train), settings.batch(len(self.train)))
        self.checkpoints = curve.checkpoints(len(self.starts), settings.passes())
        self.clock = _Stopwatch()
        self.learning_seconds = 0.0  # the rest of the time goes on measuring
        self.seen = 0
        self.points: list[Point] = []
        self.outcome: Literal["unfinished", "finished", "converged"] = "unfinished"

    @property
    def epoch(self) -> float:
        return self.seen / len(self.train)

    def steps(self) -> Iterator[None]:
        """Yields wherever the work can be interrupted."""
        starts = self.starts
        for epoch in range(self.settings.passes()):
            for step, start in enumerate(starts, start=epoch * len(starts) + 1):
                rows = self.order[start : start + starts.step]
                started = self.clock.seconds
                self.learner.learn(rows, self.feed.batch(rows, first_epoch=epoch == 0))
                self.learning_seconds += self.clock.seconds - started
                self.model_is_current = False
                self.seen += len(rows)
                converged = start == starts[-1] and self.learner.converged
                if converged or step in self.checkpoints:
                    yield from self._add_point()
                    if step >= min(STEPS_TO_RECOVER, max(self.checkpoints)) and self._wrecked():
                        raise Diverged(self.epoch)
                if converged:
                    self.outcome = "converged"
                    return
                yield
            self.order = self.rng.permutation(len(self.train))
        self.outcome = "finished"

    def _current_model(self) -> AnyModel:
        if not self.model_is_current:
            self.model, self.model_is_current = self.learner.model(), True
            if not self.model.is_finite:
                raise Diverged(self.epoch)
        return self.model

    def _measure(self, examples: Examples) -> Generator[None, None, Measure]:
        loss, accuracy = yield from curve.measure(self._current_model(), examples)
        if not loss < EXPLODED:
            raise Diverged(self.epoch)
        return Measure(loss=loss, accuracy=accuracy)

    def _add_point(self) -> Iterator[None]:
        train = yield from self._measure(self.train_sample[: self.seen])
        validation = (yield from self._measure(self.validation_sample)) if self.validation else None
        self.points.append(
            Point(epoch=self.epoch, seconds=self.clock.seconds, train=train, validation=validation)
        )

    def _wrecked(self) -> bool:
        """Steps that are too large can kill every unit without any number overflowing."""
        blew_up = any(point.train.loss > BLOWN_UP for point in self.points)
        guessing = self.points[-1].train.accuracy < GUESSING
        return isinstance(self.settings, GradientSettings) and blew_up and guessing

    def snapshot(self) -> Run:
        most = PASSING_CALIBRATION if self.outcome == "unfinished" else None
        model = self._current_model().calibrated(self.calibration[:most])
        history = History(
            data=self.data_name,
            train_count=len(self.train),
            validation_count=len(self.validation),
            measured_on=(len(self.train_sample), len(self.validation_sample)),
            epoch=self.epoch,
            seconds=self.clock.seconds,
            outcome=self.outcome,
            curve=tuple(self.points),
        )
        return Run(model, history, self._seconds_left())

    def _seconds_left(self) -> float:
        if self.outcome != "unfinished":
            return 0.0
        per_epoch = self.learning_seconds / self.epoch
        per_point = (self.clock.seconds - self.learning_seconds) / max(1, len(self.points))
        points_left = len(self.checkpoints) - len(self.points)
        return per_epoch * (self.settings.passes() - self.epoch) + per_point * points_left
