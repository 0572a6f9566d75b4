"""One file of a student's that is open in the window, and how its latest run is going."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from digitpad.data.training_data import TrainingData
from digitpad.errors import counted
from digitpad.homework.answer_list import AnswerList
from digitpad.homework.checking import Check
from digitpad.homework.exercises.exercise import Exercise
from digitpad.homework.files import CODE_SUFFIX
from digitpad.homework.fitting import settings_for
from digitpad.runs.run import Run
from digitpad.runs.untrained import waiting_run
from digitpad.state.active_models import ActiveModels
from digitpad.state.attempt import Activity, Attempt, Ending, News, Task
from digitpad.state.datasets import Datasets
from digitpad.state.entry import Entry

LOOK_SECONDS = 0.2  # between looks at whether the file was saved
OUTPUT_SECONDS = 0.1  # between showings of what it has printed
MOST_OUTPUT, LONGEST_LINE = 20_000, 500  # characters

Stamp = tuple[int, int, int]


def _stamp(path: Path) -> Stamp | None:
    """None while an editor is replacing the file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class StudentFile:
    """Until `run` is called, the file is not even looked at."""

    def __init__(
        self,
        path: Path,
        kind: str,
        title: str,
        models: ActiveModels,
        datasets: Datasets,
        notify: Callable[["StudentFile", bool], object],  # with whether a run has just ended
    ) -> None:
        self.path, self.kind, self.title = path, kind, title
        self.is_code = path.suffix.lower() == CODE_SUFFIX
        self.settings: dict[str, Any] = {}
        self.training_data = datasets.training_data
        self.exercise: Exercise | None = None
        self.checks: list[Check] = []
        self.activity = self.problem = self.output = ""
        self.run_count = 0
        self.has_learnt = False  # in this run or an earlier one
        self._models, self._datasets, self._notify = models, datasets, notify
        self._attempt: Attempt | None = None
        self._ran: Stamp | None = None
        self._last_seen: Stamp | None = None
        self._next_look = self._next_output = 0.0
        self._show_no_model("Not running" if self.is_code else "Not opened")

    @property
    def is_running(self) -> bool:
        return bool(self._attempt and (self.activity or self._attempt.process.is_running))

    @property
    def entry(self) -> Entry:
        return self._models[self.kind]

    def run_with(self, settings: dict[str, Any], training_data: TrainingData) -> None:
        """Settings that cannot be used raise InputError, and leave the model as it is."""
        data = TrainingData() if self.exercise else training_data
        settings_for(settings, data.available, groups=data.groups)
        self.settings, self.training_data = settings, data
        self.run()

    def run(self) -> None:
        self._end_attempt()
        self._ran, self.run_count = _stamp(self.path), self.run_count + 1
        self.checks, self.problem, self.output = [], "", ""
        datasets, data = self._datasets, self.training_data
        own = None if data.own is None else datasets.get(data.own.key)  # as that set is now
        self.training_data = TrainingData(own, data.is_mixed and own is not None)
        sets = [datasets.get(datasets.choices.evaluating), None, *datasets.own]
        self._attempt = Attempt(
            Task(self.path, self.kind, self.title, dict(self.settings), self.training_data, sets)
        )
        self._take(Activity("Running the file" if self.is_code else "Reading the file"))

    def stop(self) -> None:
        self._end_attempt()
        self._show_no_model("Stopped")
        self._notify(self, False)

    def _end_attempt(self) -> None:
        if self._attempt:  # on a thread, since it waits for the process to end
            threading.Thread(target=self._attempt.process.close).start()
        self._attempt, self.activity = None, ""

    def close(self) -> None:
        self._end_attempt()

    def _show_no_model(self, state: str) -> None:
        self._models.show_file(Entry(waiting_run(self.kind, self.title, self.problem), state))

    def poll(self) -> None:
        while self._attempt and not self._attempt.news.empty():
            self._take(self._attempt.news.get())
        if self._attempt and time.monotonic() > self._next_output:
            self._take_output()
        is_ready = self.entry.reads_images and not self.activity
        if self._attempt and is_ready and (why := self._attempt.process.why_ended):
            self._take(Ending(why))
        if self.run_count and time.monotonic() > self._next_look:
            self._next_look = time.monotonic() + LOOK_SECONDS
            earlier, self._last_seen = self._last_seen, _stamp(self.path)
            # The same at two looks, so that the editor has finished writing.
            if earlier and earlier == self._last_seen != self._ran:
                self.run()

    def _take_output(self) -> None:
        assert self._attempt
        pieces = self._attempt.output
        if printed := "".join(pieces.popleft() for _ in range(len(pieces))):
            lines = (self.output + printed)[-MOST_OUTPUT:].split("\n")
            self.output = "\n".join(line[:LONGEST_LINE] for line in lines)
            self._next_output = time.monotonic() + OUTPUT_SECONDS
            self._notify(self, False)

    def _take(self, news: News) -> None:
        match news:
            case Activity(text):
                self.activity = text
                self._show_no_model(f"{text.split()[0]}…")
            case Exercise():
                self.exercise = news
            case Check():
                self.checks = [*self.checks, news]
            case Run():
                self._show_model(news)
            case Ending(problem):
                self.activity, self.problem = "", problem
                self.exercise = self.exercise if self.checks or problem else None
                self._take_output()
                if problem:
                    self._show_no_model("Failed")
                elif self.checks and not self.entry.reads_images:
                    self._show_no_model(self.grade_text)
        self._notify(self, isinstance(news, Ending))

    def _show_model(self, run: Run) -> None:
        if isinstance(run.model, AnswerList):
            self._models.show_file(Entry(run, "Answers only"))
            return
        record = None if self.checks else self.training_data.set_record
        self.has_learnt = True
        is_learning = run.history.outcome == "unfinished"
        origin = counted(run.history.train_count, "example")
        self._models.show_file(Entry(run, origin, is_learning, set_record=record))

    @property
    def grade_text(self) -> str:
        return f"{sum(check.passed for check in self.checks)} of {len(self.checks)} correct"

    @property
    def status(self) -> str:
        """One sentence."""
        run = self.entry.run
        if self.activity:
            return f"{self.activity}…"
        if self.problem:
            return "The file failed. Fix it and save it to try again."
        if isinstance(run.model, AnswerList):
            count = counted(len(run.model.all_scores), "answer")
            return f"The file has {count} for the test part of {run.model.collection.name}."
        if self.entry.reads_images:
            history = run.history
            return (
                f"Trained on {counted(history.train_count, history.classes.noun)} of "
                f"{history.data_text} in {history.seconds:.1f} s: {run.validation_text}."
            )
        if self._attempt and all(check.passed for check in self.checks):
            return "Every function is correct."
        if self._attempt:
            right = sum(check.passed for check in self.checks)
            return (
                f"It passes {right} of {len(self.checks)} checks. Edit and save the file to check "
                "it again."
            )
        if self.run_count:
            return "The file was stopped."
        return "This file is listed in the project, but has not been opened yet."
