"""digitpad exercise and digitpad check"""

import textwrap
from itertools import groupby
from pathlib import Path

from digitpad.cli.common import print_json
from digitpad.errors import InputError, counted, excerpt
from digitpad.files import check_writable, write_atomically
from digitpad.homework.exercises.catalogue import EXERCISES, exercise_named, write_starter
from digitpad.homework.grading import Grade, as_gradebook, grades, submissions_in


def exercise(name: str | None, out: Path | None, as_json: bool) -> None:
    if name is None:
        if out:
            raise InputError(f"--out needs the name of an exercise: {', '.join(EXERCISES)}.")
        _list_exercises(as_json)
        return
    chosen = exercise_named(name)
    if out is None:
        raise InputError(f"Say where to write the starter file, such as --out {chosen.name}.py.")
    write_starter(chosen, out)
    if as_json:
        print_json(name=chosen.name, title=chosen.title, file=str(out))
    else:
        print(f"Saved to {out}\nWrite its functions, and check them with: digitpad check", end=" ")
        print(chosen.name, "FILE")


def _list_exercises(as_json: bool) -> None:
    for each in EXERCISES.values():
        if as_json:
            print_json(name=each.name, title=each.title)
        else:
            functions = ", ".join(function.name for function in each.functions)
            print(f"{each.name:<12}{each.title}: {functions}")


def check(name: str, paths: list[Path], gradebook: Path | None, as_json: bool) -> None:
    chosen, files = exercise_named(name), submissions_in(paths)
    if gradebook:
        if gradebook.suffix.lower() != ".csv":
            raise InputError(f"--gradebook takes a name that ends in .csv, not {gradebook}.")
        check_writable(gradebook)
    all_grades = []
    for grade in grades(chosen, files):
        all_grades.append(grade)
        if as_json:
            checks = [each._asdict() for each in grade.checks]
            print_json(file=str(grade.file), passed=grade.passed, score=grade.score, checks=checks)
        else:
            print(_in_full(grade) if len(files) == 1 else _in_brief(grade), flush=True)
    if gradebook:
        write_atomically(gradebook, as_gradebook(chosen, all_grades))
    if len(files) > 1 and not as_json:
        passed = sum(grade.passed for grade in all_grades)
        print(f"{passed} of {counted(len(files), 'file')} passed.")
    if gradebook and not as_json:
        print(f"Saved to {gradebook}")


def _in_brief(grade: Grade) -> str:
    wrong = ", ".join(each.function for each in grade.checks if not each.passed)
    summary = f"{excerpt(grade.file, 200)}: {grade.right} of {len(grade.checks)} functions correct"
    return f"{summary}; incorrect: {wrong}." if wrong else f"{summary}."


def _in_full(grade: Grade) -> str:
    lines = []
    for message, alike in groupby(grade.checks, lambda each: each.message):
        lines += [f"{'PASS' if each.passed else 'FAIL'}  {each.function}" for each in alike]
        lines.append(textwrap.indent(message, " " * 6))
    return "\n".join([*lines, _in_brief(grade)])
