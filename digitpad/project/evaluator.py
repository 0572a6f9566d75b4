"""The selected model's answers on the test set, kept up to date while someone is looking."""

import time
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from digitpad.data import mnist, sources
from digitpad.data.examples import Integers
from digitpad.jobs import tasks
from digitpad.jobs.client import Listener, Worker
from digitpad.metrics.confusion import Confusion
from digitpad.project.event import Event
from digitpad.project.shelf import Entry, Shelf

REST_SECONDS = 0.3  # between evaluations of a model in training, which needs the same cores


@dataclass(frozen=True, eq=False)
class Evaluation:
    entry: Entry
    answers: Integers  # to the first so many test digits

    @property
    def labels(self) -> Integers:
        return mnist.test_part().labels[: len(self.answers)]

    @property
    def complete(self) -> bool:
        return len(self.answers) == len(mnist.test_part())

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion.of(self.labels, self.answers)

    def rows_in(self, label: int, answer: int) -> Integers:
        return np.flatnonzero((self.labels == label) & (self.answers == answer))


class Evaluator:
    def __init__(self, worker: Worker, shelf: Shelf) -> None:
        self.changed: Event[[]] = Event()
        self.failed: Event[[str]] = Event()
        self.watched = False
        self._worker, self._shelf = worker, shelf
        self._results: dict[str, Evaluation] = {}
        self._running: tuple[int, Entry] | None = None
        self._given_up: Entry | None = None
        self._rested_at = 0.0

    @property
    def current(self) -> Evaluation | None:
        """Of the selected model; while that is learning, of how it was a moment ago."""
        result, entry = self._results.get(self._shelf.selected), self._shelf.current
        return result if result and result.entry.leads_to(entry) else None

    def poll(self) -> None:
        entry = self._shelf.current
        if self._running and not self._still_wanted(self._running[1]):
            self._worker.control(self._running[0], "cancel")
            self._running = None
        if not self.watched:
            self._given_up = None
        result = self.current
        done = result and result.entry is entry and result.complete
        resting = entry.in_training and time.monotonic() < self._rested_at
        if self.watched and not (self._running or done or resting or entry is self._given_up):
            listener = Listener(lambda answers: self._show(entry, answers), self._rest, self._fail)
            arguments = (entry.run.model, sources.MNIST)
            job = self._worker.submit(
                tasks.answer_test_part, arguments, listener, not entry.in_training
            )
            self._running = (job, entry)

    def _still_wanted(self, entry: Entry) -> bool:
        """An older snapshot is seen through, or a quick learner's matrix would never be done."""
        now = self._shelf.current
        return self.watched and (entry is now or (now.in_training and entry.leads_to(now)))

    def _show(self, entry: Entry, answers: Integers) -> None:
        result, shown = Evaluation(entry, answers), self.current
        # A matrix that follows training should not keep emptying and filling again.
        if result.complete or not (shown and shown.complete):
            self._results[entry.run.model.kind] = result
            self.changed.emit()

    def _rest(self) -> None:
        self._running, self._rested_at = None, time.monotonic() + REST_SECONDS

    def _fail(self, message: str) -> None:
        self._running, self._given_up = None, self._shelf.current
        self.failed.emit(message)
