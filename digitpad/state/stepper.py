"""Teaching a working copy of the selected model, one example at a time."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Literal

import numpy as np
from psygnal import Signal

from digitpad.jobs import tasks
from digitpad.jobs.client import Listener, Worker
from digitpad.metrics.confusion import Confusion
from digitpad.models.answers import Answer, answer_to
from digitpad.models.base import Teachable
from digitpad.models.registry import KINDS
from digitpad.runs.run import Run
from digitpad.state.active_models import ActiveModels
from digitpad.state.datasets import Datasets
from digitpad.state.derived import Derived
from digitpad.state.entry import Entry
from digitpad.state.latest_only import LatestOnly, advance
from digitpad.state.predictions import LivePredictions
from digitpad.state.step_history import StepHistory
from digitpad.state.undo import UndoHistory
from digitpad.state.working_copy import Example, Score, WorkingCopy

Pick = Callable[[WorkingCopy], Example | None]
Routine = Literal["play", "review"]

SECONDS_A_STEP = {"play": 1.0, "review": 0.1}
MOST_REVIEW_STEPS = 200


class Stepper:
    """Steps are taken in order on a thread, as a k-NN may first have to build its index."""

    changed = Signal()
    kept = Signal(Entry)
    told = Signal(str)
    failed = Signal(str)

    def __init__(
        self,
        worker: Worker,
        models: ActiveModels,
        predictions: LivePredictions,
        datasets: Datasets,
        undo_history: UndoHistory,
    ) -> None:
        self.etas = {
            kind: model.step_size or 1.0
            for kind, model in KINDS.items()
            if issubclass(model, Teachable)
        }
        self.routine: Routine | None = None
        self.reading = Derived[Answer | None](
            lambda: (self.now.model, predictions.seen) if self.can_teach else None,
            answer_to,
        )
        self._worker, self._models, self._predictions = worker, models, predictions
        self._datasets, self._undo_history = datasets, undo_history
        self._histories: dict[str, StepHistory] = {}
        self._picks: deque[Pick] = deque()
        self._stepping = LatestOnly[WorkingCopy | None](self._arrive, self._fail)
        self._keeping = LatestOnly[tuple[WorkingCopy, Run]](
            lambda done: self._hand_over(*done), self._fail
        )
        self._rng = np.random.default_rng()
        self._due, self._review_ends = 0.0, 0
        self._scoring = False
        self.reading.failed.connect(self.failed.emit)
        models.selection_changed.connect(self.reading.clear)
        models.selection_changed.connect(self.halt)
        undo_history.changed.connect(self.changed.emit)
        models.changed.connect(lambda _: self.changed.emit())

    @property
    def can_teach(self) -> bool:
        return isinstance(self._models.current.run.model, Teachable)

    @property
    def history(self) -> StepHistory:
        """Each kind has its own."""
        kind, entry = self._models.selected, self._models.current
        if kind not in self._histories:
            self._histories[kind] = StepHistory(
                entry, self._beginning, self._undo_history, self.halt
            )
        self._histories[kind].follow(entry)
        return self._histories[kind]

    def _beginning(self, entry: Entry, blank: bool) -> WorkingCopy:
        return WorkingCopy.beginning(entry, self._datasets.training_set_of(entry), blank)

    def forget(self) -> None:
        self._histories.clear()
        self._keeping.forget()
        self.halt()

    @property
    def now(self) -> WorkingCopy:
        return self.history.now

    @property
    def is_older(self) -> bool:
        """Whether the copy is of a model that has since been replaced."""
        return not (self.now.is_blank or self.history.is_of(self._models.current))

    @property
    def is_busy(self) -> bool:
        return bool(self._picks or self.routine) or self._stepping.is_busy or self._keeping.is_busy

    def teach_pad(self, label: int) -> None:
        if (seen := self._predictions.seen).any():
            self._picks.append(lambda _: Example(seen.ravel(), label, is_own=True))

    def teach_again(self) -> None:
        self._picks.append(lambda now: now.taught.example if now.taught else None)

    def teach_random(self) -> None:
        self._picks.append(lambda now: now.random_example(self._rng))

    def run_routine(self, routine: Routine | None) -> None:
        self.halt()
        self.routine, self._due = routine, 0.0
        self._review_ends = self.now.steps + MOST_REVIEW_STEPS
        self.changed.emit()

    def begin(self, blank: bool) -> None:
        """This is how steps are discarded, and it can be undone."""
        self.history.add(self._beginning(self._models.current, blank))
        self.halt()

    def move(self, by: int) -> None:
        self.history.move(by)
        self.halt()

    @property
    def can_keep(self) -> bool:
        """Not while its kind trains, as that run would have to be stopped."""
        kept = self.history.kept
        is_listed = self.history.is_kept and kept and self._models.run_list.find(kept[1])
        fresh = self.now.steps > 0 and not (is_listed or self._keeping.is_busy)
        return fresh and not self._models.current.in_training

    def keep(self) -> None:
        now = self.now
        self._keeping.ask(lambda: (now, now.finished()))
        self.halt()

    def _hand_over(self, working_copy: WorkingCopy, run: Run) -> None:
        entry = Entry(run, "Taught", set_record=working_copy.source.set_record)
        self._histories[run.model.kind].kept = working_copy, entry
        self.kept.emit(entry)
        self.told.emit(
            f"The copy is now the {run.model.title} model. Edit > Undo restores the previous one."
        )

    def halt(self) -> None:
        self.routine = None
        self._picks.clear()
        self._stepping.forget()
        self.changed.emit()

    def poll(self) -> None:
        watched = self.reading.watched and self.can_teach
        if self.routine and not watched:
            self.halt()
        if not self._stepping.is_busy:
            if self.routine and not self._picks and time.monotonic() >= self._due:
                self._go_on(self.routine)
            if self._picks:
                eta = self.etas[self._models.selected]
                self._stepping.ask(partial(_step, self.now, self._picks.popleft(), eta))
        advance([self._stepping, self._keeping], 0)
        self.reading.poll()
        if watched and not (self._scoring or (self.now.source.in_training and not self.now.steps)):
            self._score(self.now)

    def _go_on(self, routine: Routine) -> None:
        self._due = time.monotonic() + SECONDS_A_STEP[routine]
        if routine == "play":
            self.teach_random()
        elif self.now.steps < self._review_ends:
            self._picks.append(WorkingCopy.misread_example)
        else:
            self.halt()
            self.told.emit(
                f"After {MOST_REVIEW_STEPS} steps, the copy still misclassifies at least one of "
                "your drawings."
            )

    def _arrive(self, outcome: WorkingCopy | None) -> None:
        if isinstance(outcome, WorkingCopy):
            self.history.add(outcome)
            self.changed.emit()
            return
        if self.routine == "review":
            self.told.emit(
                f"The copy classifies all {len(self.now.own_examples)} of your drawings correctly."
            )
        self.halt()

    def _fail(self, why: str) -> None:
        self.failed.emit(why)
        self.halt()

    def _score(self, now: WorkingCopy) -> None:
        """The beginning and the present come first. Steps in quick succession are skipped."""
        for score, run in ((now.scores[0], now.first_run), (now.scores[-1], now.run)):
            if not score.is_settled:
                self._scoring = True
                listener = Listener(
                    partial(_note, score),
                    partial(self._scored, score),
                    partial(self._scored, score),
                )
                arguments = run.model, now.collection, now.parts.validation
                self._worker.submit(tasks.validate, arguments, listener, True, may_repeat=True)
                return

    def _scored(self, score: Score, problem: str = "") -> None:
        self._scoring, score.is_settled, score.has_failed = False, True, bool(problem)
        if problem:
            self.failed.emit(problem)
        self.changed.emit()

    def close(self) -> None:
        for part in (self.reading, self._stepping, self._keeping):
            part.close()


def _step(now: WorkingCopy, pick: Pick, eta: float) -> WorkingCopy | None:
    example = pick(now)
    return now.stepped(example, eta) if example else None


def _note(score: Score, confusion: Confusion) -> None:
    score.confusion = confusion
