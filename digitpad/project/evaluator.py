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
from digitpad.models.registry import KINDS
from digitpad.project.event import Event
from digitpad.project.shelf import Entry, Shelf

REST_SECONDS = 0.3  # between evaluations of a model in training, which needs the same cores


@dataclass(frozen=True, eq=False)
class Evaluation:
    entry: Entry
    findings: np.ndarray  # for the first so many test digits

    @cached_property
    def answers(self) -> Integers:
        return self.entry.run.model.scores_from(self.findings).argmax(axis=1)

    @property
    def labels(self) -> Integers:
        return mnist.test_part().labels[: len(self.findings)]

    @property
    def complete(self) -> bool:
        return len(self.findings) == len(mnist.test_part())

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion.of(self.labels, self.answers)

    def rows_in(self, label: int, answer: int) -> Integers:
        return np.flatnonzero((self.labels == label) & (self.answers == answer))


def _same_findings(a: Entry, b: Entry) -> bool:
    return a.original is b.original and a.run.model.findings_key == b.run.model.findings_key


class Evaluator:
    def __init__(self, worker: Worker, shelf: Shelf) -> None:
        self.changed: Event[[]] = Event()
        self.failed: Event[[str]] = Event()
        self.watched = False
        self._worker, self._shelf = worker, shelf
        self._results: dict[str, list[Evaluation]] = {kind: [] for kind in KINDS}
        self._running: tuple[int, Entry] | None = None
        self._given_up: Entry | None = None
        self._rested_at = 0.0

    @property
    def current(self) -> Evaluation | None:
        """Of the selected model; while that is learning, of how it was a moment ago."""
        results, entry = self._results[self._shelf.selected], self._shelf.current
        for place, result in enumerate(results):
            if result.entry.leads_to(entry):
                return result
            if _same_findings(result.entry, entry):
                results[place] = Evaluation(entry, result.findings)
                return results[place]
        return None

    @property
    def is_running(self) -> bool:
        return self._running is not None

    @property
    def is_stopped(self) -> bool:
        return self._given_up is not None and _same_findings(self._given_up, self._shelf.current)

    def set_stopped(self, stopped: bool) -> None:
        """What was found so far is kept, and going on starts from there."""
        self._given_up = self._shelf.current if stopped else None
        self.changed.emit()

    def poll(self) -> None:
        if self._running and not self._still_wanted(self._running[1]):
            self._worker.control(self._running[0], "cancel")
            self._running = None
        if not self.watched:
            self._given_up = None
        elif not (self._running or self.is_stopped):
            self._start_if_needed(self._shelf.current)

    def _start_if_needed(self, entry: Entry) -> None:
        result = self.current
        begun = result if result and result.entry is entry else None
        if (begun and begun.complete) or (entry.in_training and time.monotonic() < self._rested_at):
            return
        earlier = [begun.findings] if begun else []
        listener = Listener(
            lambda findings: self._show(Evaluation(entry, np.concatenate([*earlier, findings]))),
            self._rest,
            self._fail,
        )
        arguments = (entry.run.model, sources.MNIST, sum(map(len, earlier)))
        job = self._worker.submit(tasks.study_test_part, arguments, listener, not entry.in_training)
        self._running = (job, entry)

    def _still_wanted(self, entry: Entry) -> bool:
        """An older snapshot is seen through, or a quick learner's matrix would never be done."""
        now = self._shelf.current
        useful = _same_findings(entry, now) or (now.in_training and entry.leads_to(now))
        return self.watched and useful and not self.is_stopped

    def _show(self, result: Evaluation) -> None:
        shown, entry = self.current, result.entry
        # A matrix that follows training should not keep emptying and filling again.
        if result.complete or not (shown and shown.complete):
            results = self._results[entry.run.model.kind]
            results[:] = [result] + [
                other
                for other in results
                if other.entry.original is entry.original and not _same_findings(other.entry, entry)
            ]
            self.changed.emit()

    def _rest(self) -> None:
        self._running, self._rested_at = None, time.monotonic() + REST_SECONDS

    def _fail(self, message: str) -> None:
        self._running = None
        self.set_stopped(True)
        self.failed.emit(message)
