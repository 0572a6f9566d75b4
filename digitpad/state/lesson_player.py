"""The lesson on show: its controls, its experiments in the worker, and its scene."""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from psygnal import Signal

from digitpad.errors import InputError
from digitpad.jobs.client import Listener, Worker
from digitpad.lessons.lab import sample_digit
from digitpad.lessons.lesson import Experiment, Lesson, Values, arguments_for, needs_of
from digitpad.lessons.running import scene_of
from digitpad.lessons.scene import Scene, Takeaway
from digitpad.state.derived import Derived
from digitpad.state.pad import Pad
from digitpad.state.predictions import LivePredictions

FROM_THE_PAD = {"digit", "raw"}
REDRAW_SECONDS = 0.2  # drawing every result would take a core from the experiment


@dataclass
class _Work:
    job: int | None = None  # while it runs
    results: list[Any] | None = None
    is_done: bool = False
    is_outdated: bool = False  # the pen has moved since it began


def _scene_and_takeaway(
    lesson: Lesson, values: Values, is_done: bool
) -> tuple[Scene, Takeaway | None]:
    scene = scene_of(lesson, values)
    return scene, scene.conclude() if is_done else None


class LessonPlayer:
    opened = Signal()  # another lesson, or none
    changed = Signal()  # its values
    failed = Signal(str)

    def __init__(self, worker: Worker, pad: Pad, predictions: LivePredictions) -> None:
        self.lesson: Lesson | None = None
        self.values: Values = {}
        self.problem = ""
        self._question: tuple[Lesson, Values, bool] | None = None
        self.scene = Derived[tuple[Scene, Takeaway | None]](
            lambda: self._question, _scene_and_takeaway
        )
        self.scene.failed.connect(self._fail_to_show)
        self._worker, self._pad, self._predictions = worker, pad, predictions
        self._work: dict[Experiment, _Work] = {}
        self._seen: object = None
        self._has_news, self._asked_at = False, 0.0

    @property
    def takeaway(self) -> Takeaway | None:
        return self.scene.result[1] if self.scene.result else None

    @property
    def is_finished(self) -> bool:
        return self.takeaway is not None and self.scene.is_current

    @property
    def uses_pad(self) -> bool:
        return self.lesson is not None and any(map(self.lesson.needs, FROM_THE_PAD))

    def open(self, lesson: Lesson | None, changes: Values | None = None) -> None:
        """Opening the same one again resets it."""
        self._cancel(list(self._work))
        self.lesson, self._seen, self._question, self.problem = lesson, None, None, ""
        self.values = lesson.defaults | (changes or {}) if lesson else {}
        self.scene.clear()
        self._show_guide()
        self.opened.emit()

    def open_by_name(self, name: str, typed: dict[str, str]) -> None:
        """What this release does not offer stays as it begins."""
        lesson, changes = None, {}
        if name:
            from digitpad.lessons.course import LESSONS  # most launches need none of them

            lesson = LESSONS.get(name)
        for control, text in typed.items():
            with suppress(InputError):
                changes[control] = lesson.value_for(control, text) if lesson else None
        self.open(lesson, changes)

    def set_watched(self, watched: bool) -> None:
        """Work that is not done is cancelled, and begins again when someone looks."""
        self.scene.watched = watched
        if not watched:
            self._cancel([each for each, work in self._work.items() if not work.is_done])
        self._show_guide()

    def _show_guide(self) -> None:
        self._pad.set_guide(self.scene.watched and bool(self.lesson and self.lesson.needs("raw")))

    def change(self, changes: Values) -> None:
        moved = {name for name, new in changes.items() if self.values[name] != new}
        if moved:
            self.values = self.values | changes
            self._cancel([each for each in self._work if moved & {*needs_of(each)}])
            self.problem = ""
            self._ask()
            self.changed.emit()

    def _cancel(self, experiments: list[Experiment]) -> None:
        for experiment in experiments:
            if (job := self._work.pop(experiment).job) is not None:
                self._worker.control(job, "cancel")

    def poll(self) -> None:
        if self.lesson and self.scene.watched:
            if self._seen is None or (self.uses_pad and self._seen is not self._predictions.seen):
                self._read_pad()
            for experiment in () if self.problem else self.lesson.experiments:
                work = self._work.setdefault(experiment, _Work())
                if work.job is None and (work.is_outdated or not work.is_done):
                    self._start(experiment, work)
            if self._has_news and time.monotonic() > self._asked_at + REDRAW_SECONDS:
                self._ask()
        self.scene.poll()

    def _read_pad(self) -> None:
        seen = self._seen = self._predictions.seen
        images = (seen, self._pad.cells) if seen.any() else (sample_digit(),) * 2
        self.values = self.values | {"digit": images[0].ravel(), "raw": images[1].ravel()}
        for experiment, work in self._work.items():
            # It is seen through, or a moving pen would never let it end.
            work.is_outdated |= bool(FROM_THE_PAD & {*needs_of(experiment)})
        self._ask()

    def _start(self, experiment: Experiment, work: _Work) -> None:
        newest: list[Any] = []

        def note(results: list[Any]) -> None:
            newest[:] = results
            if not work.is_done:  # after a move of the pen, the whole is replaced at once
                work.results, self._has_news = results, True

        def finish() -> None:
            work.job, work.results, work.is_done = None, newest, True
            self._ask()

        work.is_outdated = False
        listener = Listener(note, finish, partial(self._fail, work))
        arguments = arguments_for(experiment, self.values)
        work.job = self._worker.submit(experiment, arguments, listener, True, may_repeat=True)

    def _fail(self, work: _Work, why: str) -> None:
        work.job = None
        self._fail_to_show(why)

    def _fail_to_show(self, why: str) -> None:
        self.problem = why
        self.failed.emit(why)
        self.changed.emit()

    def _ask(self) -> None:
        self._has_news, self._asked_at = False, time.monotonic()
        if self.lesson and self._seen is not None:
            works = {
                each.__name__: self._work.get(each, _Work()) for each in self.lesson.experiments
            }
            results = {name: work.results or [] for name, work in works.items()}
            is_done = all(work.is_done for work in works.values())
            self._question = self.lesson, self.values | results, is_done

    def close(self) -> None:
        self.scene.close()
