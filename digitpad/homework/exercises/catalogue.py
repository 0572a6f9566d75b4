"""All the exercises, and writing their starters."""

from collections.abc import Collection
from pathlib import Path

from digitpad.errors import InputError, excerpt
from digitpad.files import naming_failures, write_atomically
from digitpad.homework.exercises import knn, metrics, mlp, perceptron, softmax
from digitpad.homework.exercises.exercise import Exercise
from digitpad.homework.files import CODE_SUFFIX
from digitpad.homework.process import Contents

EXERCISES = {each.EXERCISE.name: each.EXERCISE for each in (perceptron, softmax, mlp, knn, metrics)}


def exercise_named(name: str) -> Exercise:
    if name.lower() not in EXERCISES:
        raise InputError(
            f"'{excerpt(name)}' is not an exercise; the exercises are {', '.join(EXERCISES)}."
        )
    return EXERCISES[name.lower()]


def exercise_with(functions: Collection[str]) -> Exercise | None:
    """The one that a file with these functions most likely solves."""

    def fit(exercise: Exercise) -> tuple[float, bool]:
        found = [function.name in functions for function in exercise.functions]
        return sum(found) / len(found), exercise.name != "softmax"  # others use softmax as a helper

    best = max(EXERCISES.values(), key=fit)
    return best if fit(best)[0] else None


def exercise_in(contents: Contents) -> Exercise | None:
    """None for a model's file, though that may have a helper called softmax."""
    return None if contents.can_fit else exercise_with(contents.functions)


def write_starter(exercise: Exercise, path: Path) -> None:
    if path.suffix.lower() != CODE_SUFFIX:
        raise InputError(f"{path} should end in .py, since a starter is a Python file.")
    with naming_failures(path, "written"):
        if path.exists() and path.read_bytes() != exercise.starter:
            raise InputError(f"{path} exists already, and may hold your work; choose another name.")
    write_atomically(path, exercise.starter)
