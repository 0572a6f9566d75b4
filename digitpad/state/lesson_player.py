"""The lesson on show: its controls and its scene. When it is finished, the next are computed."""

import time
from functools import partial
from typing import Any

from psygnal import Signal

from digitpad.jobs.client import Worker
from digitpad.lessons.lab import sample_digit
from digitpad.lessons.lesson import Experiment, Lesson, Values, needs_of
from digitpad.lessons.running import scene_of
from digitpad.lessons.scene import Scene, Takeaway
from digitpad.state.derived import Derived
from digitpad.state.experiments import FROM_THE_PAD, Call, Experiments
from digitpad.state.latest_only import LatestOnly, advance
from digitpad.state.pad import Pad
from digitpad.state.predictions import LivePredictions

REDRAW_SECONDS = 0.2  # drawing every result would take a core from the experiment
SCENES_AHEAD = 2  # of the lessons that are computed ahead, so many are also drawn once


def _scene_and_takeaway(
    lesson: Lesson, values: Values, is_done: bool
) -> tuple[Scene, Takeaway | None]:
    scene = scene_of(lesson, values)
    return scene, scene.conclude() if is_done else None


class LessonPlayer:
    opened = Signal()  # another lesson, or none
    changed = Signal()  # its values
    prepared = Signal(Scene)  # of a lesson that may come next
    failed = Signal(str)

    def __init__(self, worker: Worker, pad: Pad, predictions: LivePredictions) -> None:
        self.lesson: Lesson | None = None
        self.values: Values = {}
        self.problem = ""
        self.works_unwatched = False  # as while a lecture shows another tab
        self._question: tuple[Lesson, Values, bool] | None = None
        self.scene = Derived[tuple[Scene, Takeaway | None]](
            lambda: self._question, _scene_and_takeaway
        )
        self.scene.failed.connect(self._fail)
        self._pad, self._predictions = pad, predictions
        self._experiments = Experiments(worker)
        self._experiments.progressed.connect(self._note_progress)
        self._calls: dict[Experiment, Call] = {}
        # Each one's last whole result. It stays on show while the same runs on a new drawing.
        self._whole: dict[Experiment, list[Any]] = {}
        self._seen: object = None
        self._from_pad: Values = {}
        self._has_news, self._asked_at = False, 0.0
        self._ahead: list[tuple[Lesson, Values]] = []
        self._ahead_done = 0
        self._scene_ahead = LatestOnly[Scene](self.prepared.emit, lambda _: None)

    @property
    def takeaway(self) -> Takeaway | None:
        return self.scene.result[1] if self.scene.result else None

    @property
    def is_finished(self) -> bool:
        return self.takeaway is not None and self.scene.is_current and self._all_done

    @property
    def is_ready_ahead(self) -> bool:
        return self._ahead_done == len(self._ahead) and not self._scene_ahead.is_busy

    @property
    def _all_done(self) -> bool:
        return all(self._experiments[call].is_done for call in self._calls.values())

    @property
    def uses_pad(self) -> bool:
        return self.lesson is not None and any(map(self.lesson.needs, FROM_THE_PAD))

    def open(self, lesson: Lesson | None, changes: Values | None = None) -> None:
        self.lesson, self._question, self._calls, self._whole = lesson, None, {}, {}
        self.values = lesson.defaults | (changes or {}) if lesson else {}
        self._try_again()
        self.scene.clear()
        self._show_guide()
        self.opened.emit()

    def replay(self) -> None:
        """Run its experiments again, so that they can be watched."""
        self._experiments.forget(self._calls.values())
        self._calls, self._whole = {}, {}
        self._try_again()
        self.changed.emit()

    def look_ahead(self, lessons: list[tuple[Lesson, Values]]) -> None:
        """They are computed in this order, whenever the lesson on show needs nothing."""
        self._ahead, self._ahead_done = lessons, 0

    def set_watched(self, watched: bool) -> None:
        """Work that is not done is cancelled, and begins again when someone looks."""
        self.scene.watched = watched
        if not (watched or self.works_unwatched):
            self._experiments.run_only([])
        self._show_guide()

    def _show_guide(self) -> None:
        self._pad.set_guide(self.scene.watched and bool(self.lesson and self.lesson.needs("raw")))

    def change(self, changes: Values) -> None:
        moved = {name for name, new in changes.items() if self.values[name] != new}
        if moved:
            self.values = self.values | changes
            for experiment in [each for each in self._calls if moved & {*needs_of(each)}]:
                del self._calls[experiment]
                self._whole.pop(experiment, None)
            self._try_again()
            self.changed.emit()

    def _try_again(self) -> None:
        self.problem = ""
        self._experiments.forget_failures()
        self._has_news, self._asked_at = True, 0.0
        if self.scene.watched:
            self._advance()

    def poll(self) -> None:
        if self.scene.watched or self.works_unwatched:
            self._advance()
        else:
            self._experiments.run_only([])
        advance([self._scene_ahead], 0)
        self.scene.poll()

    def _advance(self) -> None:
        self._read_pad()
        if self.lesson and self.scene.watched:
            self._update_calls(self.lesson)
            if self._has_news and time.monotonic() > self._asked_at + REDRAW_SECONDS:
                self._ask(self.lesson)
            if not self.is_finished:
                self._experiments.run_only([*self._calls.values()])
                if not self.problem:
                    return
        if not self._pad.is_pressed:
            self._work_ahead()

    def _read_pad(self) -> None:
        if self._seen is not self._predictions.seen:
            seen = self._seen = self._predictions.seen
            images = (seen, self._pad.cells) if seen.any() else (sample_digit(),) * 2
            self._from_pad = {"digit": images[0].ravel(), "raw": images[1].ravel()}
            self._ahead_done = 0
            if self.uses_pad:
                self._has_news, self._asked_at = True, 0.0

    def _update_calls(self, lesson: Lesson) -> None:
        """One that is running is seen through, or a moving pen would never let it end."""
        for experiment in lesson.experiments:
            call = self._calls.get(experiment)
            if call is None or (self._experiments[call].is_done and call.reads_pad):
                call = self._calls[experiment] = Call.of(experiment, self.values | self._from_pad)
            work = self._experiments[call]
            if work.is_done and self._whole.get(experiment) is not work.results:
                self._note_progress(call)

    def _note_progress(self, call: Call) -> None:
        if self._calls.get(call.experiment) != call:
            return
        work = self._experiments[call]
        if work.problem:
            self._fail(work.problem)
        elif work.is_done:
            self._whole[call.experiment] = work.results
            self._has_news, self._asked_at = True, 0.0
        elif call.experiment not in self._whole:
            self._has_news = True

    def _fail(self, why: str) -> None:
        self.problem = why
        self.failed.emit(why)
        self.changed.emit()

    def _ask(self, lesson: Lesson) -> None:
        self._has_news, self._asked_at = False, time.monotonic()
        results = {
            experiment.__name__: self._whole.get(experiment, self._experiments[call].results)
            for experiment, call in self._calls.items()
        }
        is_done = len(self._whole) == len(lesson.experiments)
        self._question = lesson, self.values | self._from_pad | results, is_done

    def _work_ahead(self) -> None:
        """One experiment at a time, since some of them measure time."""
        if self._ahead_done == len(self._ahead) or not self._all_done:
            self._experiments.run_only([*self._calls.values()] if self.scene.watched else [])
            return
        lesson, changes = self._ahead[self._ahead_done]
        values = lesson.defaults | changes | self._from_pad
        for experiment in lesson.experiments:
            call = Call.of(experiment, values)
            work = self._experiments[call]
            if not (work.is_done or work.problem):
                self._experiments.run_only([call], is_awaited=False)
                return
            values[experiment.__name__] = work.results
        if not self._scene_ahead.is_busy:
            if self._ahead_done < SCENES_AHEAD:  # a scene's first making may take a second
                self._scene_ahead.ask(partial(scene_of, lesson, values))
            self._ahead_done += 1

    def close(self) -> None:
        self.scene.close()
        self._scene_ahead.close()
