"""Checking many submissions, each in a process of its own."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from digitpad.data.readers.common import visible
from digitpad.errors import InputError
from digitpad.files import naming_failures
from digitpad.homework.checking import Check, checks_of
from digitpad.homework.exercises.exercise import Exercise
from digitpad.homework.files import CODE_SUFFIX
from digitpad.homework.process import CHECKED_LOADING_SECONDS, StudentProcess
from digitpad.tables import as_csv

MOST_FILES, DEEPEST, MOST_AT_ONCE = 2000, 3, 4


class Grade(NamedTuple):
    file: Path
    checks: list[Check]

    @property
    def right(self) -> int:
        return sum(check.passed for check in self.checks)

    @property
    def score(self) -> float:
        return self.right / len(self.checks)

    @property
    def passed(self) -> bool:
        return self.right == len(self.checks)


def _is_code(path: Path) -> bool:
    return path.suffix.lower() == CODE_SUFFIX


def _code_in(folder: Path, depth: int = 0) -> Iterator[Path]:
    """A course's website often gives each student a subfolder."""
    for path in visible(folder):
        if not path.is_dir():
            yield from [path] if _is_code(path) else []
        elif depth < DEEPEST and not (path / "pyvenv.cfg").exists():
            yield from _code_in(path, depth + 1)


def submissions_in(paths: Sequence[Path]) -> list[Path]:
    files: list[Path] = []
    for path in paths:
        with naming_failures(path, "read"):
            path.stat()
            found = [*_code_in(path)] if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path} has no .py file in it.")
        if not _is_code(found[0]):
            raise InputError(f"{path} is neither a .py file nor a folder.")
        files += found
    if len(files) > MOST_FILES:
        raise InputError(f"That is {len(files):,} files, and the limit is {MOST_FILES:,}.")
    return [*dict.fromkeys(files)]


def _grade(exercise: Exercise, process: StudentProcess) -> Grade:
    with process:
        try:
            process.load(seconds=CHECKED_LOADING_SECONDS)
            return Grade(process.path, [*checks_of(exercise, process)])
        except InputError as fault:
            message = f"The file could not be run: {fault}"
            checks = [Check(function.name, False, message) for function in exercise.functions]
            return Grade(process.path, checks)


def grades(exercise: Exercise, files: Sequence[Path]) -> Iterator[Grade]:
    """In the order of the files."""
    processes = [StudentProcess(file, one_thread=True) for file in files]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE)) as pool:
        try:
            yield from pool.map(lambda process: _grade(exercise, process), processes)
        finally:  # so that Ctrl+C need not wait for an endless loop
            for process in processes:
                process.close()


def as_gradebook(exercise: Exercise, all_grades: Sequence[Grade]) -> bytes:
    names = [function.name for function in exercise.functions]
    rows: list[list[object]] = [["file", "passed", "score", *names, "feedback"]]
    for grade in all_grades:
        marks = [int(check.passed) for check in grade.checks]
        wrong = [check for check in grade.checks if not check.passed]
        feedback = " ".join(
            f"{', '.join(check.function for check in alike)}: {' '.join(message.splitlines())}"
            for message, alike in groupby(wrong, lambda check: check.message)
        )
        rows.append([str(grade.file), grade.passed, round(grade.score, 4), *marks, feedback])
    return as_csv(rows).encode("utf-8-sig", "replace")  # Excel needs the mark
