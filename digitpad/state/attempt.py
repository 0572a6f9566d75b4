"""One run of a student's file, on a thread of its own."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple

from digitpad.api.training import dataset_for
from digitpad.data import mnist
from digitpad.data.collection import Collection
from digitpad.data.training_data import TrainingData
from digitpad.errors import counted, describe_fault
from digitpad.homework.answer_list import read_answers
from digitpad.homework.checking import Check, checks_of
from digitpad.homework.exercises.catalogue import exercise_in
from digitpad.homework.exercises.exercise import Exercise
from digitpad.homework.files import CODE_SUFFIX
from digitpad.homework.fitting import StudentTraining, settings_for
from digitpad.homework.outside import StudentSettings
from digitpad.homework.process import StudentProcess
from digitpad.runs.run import Run

USUAL_SIZE = 5000  # of the training set: an SVC fits that many in seconds
MOST_PIECES = 200  # of output that the window has yet to take


class Activity(NamedTuple):
    text: str


class Ending(NamedTuple):
    problem: str = ""


News = Activity | Exercise | Check | Run | Ending


class Task(NamedTuple):
    path: Path
    kind: str
    title: str
    settings: dict[str, Any]  # those that the user has changed
    training_data: TrainingData
    sets: Sequence[Collection | None]  # that answers may be for; None is MNIST


class Attempt:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.news = SimpleQueue[News]()
        self.output = deque[str](maxlen=MOST_PIECES)
        self.process = StudentProcess(task.path, self.output.append)
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        is_code = self.task.path.suffix.lower() == CODE_SUFFIX
        try:
            for news in self._running_code() if is_code else self._reading_answers():
                self.news.put(news)
        except Exception as error:
            self.process.close()  # which also waits for the last of its output
            self.news.put(Ending(describe_fault(error)))
        else:
            self.news.put(Ending())

    def _reading_answers(self) -> Iterator[News]:
        path, kind, title, *_ = self.task
        sets = [mnist.collection() if each is None else each for each in self.task.sets]
        yield read_answers(path, kind, title, sets)

    def _running_code(self) -> Iterator[News]:
        seed = StudentSettings.of(self.task.settings).seed
        exercise = exercise_in(self.process.load(seed))
        if exercise is None:
            yield from self._training(self.task.training_data, None)
            return
        yield exercise
        yield Activity("Checking")
        has_passed = True
        for check in checks_of(exercise, self.process):
            has_passed &= check.passed
            yield check
        if has_passed and exercise.course:
            yield from self._training(TrainingData(), exercise)
        else:
            self.process.close()

    def _training(self, training_data: TrainingData, exercise: Exercise | None) -> Iterator[News]:
        _, kind, title, given, *_ = self.task
        settings = settings_for(given, training_data.available, USUAL_SIZE, training_data.groups)
        data = dataset_for(*training_data.sets, settings.seed)
        training = StudentTraining(self.process, kind, title, settings, data)
        examples = f"{counted(len(training.train), data.classes.noun)} of {training_data.name}"
        if exercise and exercise.course:
            yield Activity(f"Training on {examples}")
            yield from training.runs(exercise.name, exercise.course)
        else:
            yield Activity(f"Fitting on {examples}")
            yield training.fitted()
