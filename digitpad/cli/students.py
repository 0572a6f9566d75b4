"""A student's file of code or of answers, where a command takes a KIND or a MODEL."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from digitpad.api.progress import progress_bar
from digitpad.cli.common import name_and_value
from digitpad.data import mnist
from digitpad.data.collection import Collection
from digitpad.data.examples import Dataset
from digitpad.data.writer_groups import WriterGroups
from digitpad.errors import InputError, counted
from digitpad.homework.checking import checks_of
from digitpad.homework.exercises.catalogue import exercise_in
from digitpad.homework.exercises.exercise import Exercise
from digitpad.homework.fitting import StudentTraining, settings_for
from digitpad.homework.outside import StudentSettings
from digitpad.homework.process import StudentProcess
from digitpad.runs.run import Run

KIND = "student"


def fitted_on(name: str, collection: Collection, changes: list[str]) -> AbstractContextManager[Run]:
    """On the set's training part, or on MNIST's if it has none."""
    given = dict(map(name_and_value, changes))
    source = mnist.collection() if collection.is_test.all() else collection
    return fitted(Path(name), source.for_training(StudentSettings.of(given).seed), given)


@contextmanager
def fitted(path: Path, data: Dataset, given: dict[str, Any]) -> Iterator[Run]:
    """What the code prints goes to stderr, so that it cannot spoil the JSON."""
    groups = WriterGroups.of(data.train.labels, data.train.writers)
    settings = settings_for(given, len(data.train), groups=groups)
    with StudentProcess(path, sys.stderr.write) as process:
        exercise = exercise_in(process.load(settings.seed))
        training = StudentTraining(process, KIND, path.name, settings, data)
        examples = counted(len(training.train), data.classes.noun)
        with progress_bar(at_once=True) as update:
            update(0, f"Fitting {path.name} on {examples} of {data.name}")
            run = _trained_with(exercise, process, training) if exercise else training.fitted()
        yield run


def _trained_with(exercise: Exercise, process: StudentProcess, training: StudentTraining) -> Run:
    name = process.path.name
    if not exercise.course:
        raise InputError(f"{name} defines no `model`, and the exercise {exercise.name} has none.")
    if not all(check.passed for check in checks_of(exercise, process)):
        raise InputError(
            f"{name} defines no `model`, and does not pass the exercise {exercise.name} yet; "
            f"digitpad check {exercise.name} says why."
        )
    *_, run = training.runs(exercise.name, exercise.course._replace(points=1))
    return run
