"""Checking a solution: which function is wrong, on what input, and by which usual mistake."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from digitpad.homework.array_text import array_text
from digitpad.homework.exercises.exercise import Arguments, Exercise, Function
from digitpad.homework.process import (
    CALL_SECONDS,
    CHECKED_LOADING_SECONDS,
    StudentFault,
    StudentProcess,
)

# Wide enough for float32, and for a tiny constant inside a logarithm or a denominator.
ABSOLUTE, RELATIVE = 2e-5, 3e-4
Result = list[np.ndarray]
Outcome = Result | str  # a text says why there is no result


class Check(NamedTuple):
    function: str
    passed: bool
    message: str


def checks_of(exercise: Exercise, process: StudentProcess) -> Iterator[Check]:
    """The file must be loaded already."""
    wrong: list[str] = []
    for function in exercise.functions:
        complaint = _complaint(function, _caller(exercise, function, process, wrong))
        if complaint and wrong and not _complaint(function, _caller(exercise, function, process)):
            complaint = ""  # it suits the file's own versions of the others, and so is right
        if complaint:
            wrong = [*wrong, function.name]
            yield Check(function.name, False, complaint)
        else:
            given = f", given a correct {' and '.join(wrong)}" if wrong else ""
            count = len(function.usual_inputs) + sum(len(edge.inputs) for edge in function.edges)
            yield Check(function.name, True, f"Correct on all {count} inputs{given}.")


def _caller(
    exercise: Exercise, function: Function, process: StudentProcess, wrong: Sequence[str] = ()
) -> Callable[[Arguments], Outcome]:
    """Once a call has ended the process, the rest get the same text and cost no time."""
    request = {"exercise": exercise.name, "function": function.name, "parts": len(function.parts)}
    is_first = True

    def call(arguments: Arguments) -> Outcome:
        nonlocal is_first
        try:
            if is_first and not process.is_running:
                is_first = False
                process.load(seconds=CHECKED_LOADING_SECONDS)
            is_first = False
            reply = process.ask(
                "call", function.name, CALL_SECONDS, arguments=arguments, wrong=wrong, **request
            )
        except StudentFault as fault:
            return str(fault)
        return reply["result"]

    return call


def _computed(function: Function, formula: Callable[..., Any], arguments: Arguments) -> Outcome:
    try:
        with np.errstate(all="ignore"):
            result = formula(*arguments)
    except (ValueError, IndexError) as error:  # as a mistake may, where the shapes do not fit
        return str(error)
    return [np.asarray(each, float) for each in (result if len(function.parts) > 1 else [result])]


def _are_close(got: np.ndarray, expected: np.ndarray) -> bool:
    if got.shape != expected.shape and (expected.ndim or got.size != 1):
        return False
    size = abs(expected[np.isfinite(expected)]).max(initial=0)
    return np.allclose(got, expected, 0, ABSOLUTE + RELATIVE * size, equal_nan=True)


def _agree(got: Outcome, expected: Outcome) -> bool:
    if isinstance(got, str) or isinstance(expected, str):
        return isinstance(got, str) and isinstance(expected, str)
    return all(map(_are_close, got, expected))


def _complaint(function: Function, call: Callable[[Arguments], Outcome]) -> str:
    """Nothing if the function is right."""
    groups = [("", function.usual_inputs), *function.edges]
    for hint, inputs in groups:
        outcomes = [call(arguments) for arguments in inputs]
        for arguments, got in zip(inputs, outcomes, strict=True):
            expected = _computed(function, function.right, arguments)
            assert not isinstance(expected, str)
            if not _agree(got, expected):
                hint = hint or _recognised(function, outcomes)
                return _described(function, arguments, expected, got, hint)
    return ""


def _recognised(function: Function, outcomes: list[Outcome]) -> str:
    """The hint of the mistake that gives these outcomes on the usual inputs."""
    errors = " ".join(outcome for outcome in outcomes if isinstance(outcome, str))
    if "for ^:" in errors or "bitwise_xor" in errors:
        return "In Python, ^ is not a power; write ** for that."
    pairs = [*zip(function.usual_inputs, outcomes, strict=True)]
    for hint, wrong in function.mistakes if not all(isinstance(o, str) for o in outcomes) else ():
        if all(_agree(got, _computed(function, wrong, arguments)) for arguments, got in pairs):
            return hint
    return ""


def _described(
    function: Function, arguments: Arguments, expected: Result, got: Outcome, hint: str
) -> str:
    if isinstance(got, str) and "NotImplementedError" in got:
        return "This function is not written yet."
    pairs = zip(function.parameters.split(), arguments, strict=True)
    given = "Input: " + ", ".join(f"{name} = {array_text(value)}" for name, value in pairs)
    if isinstance(got, str):
        is_about_result = ", line " in got or " returned " in got
        return "\n".join(filter(None, [hint, got, given if is_about_result else ""]))
    part = next(n for n in range(len(expected)) if not _are_close(got[n], expected[n]))
    name, own, right = function.parts[part], got[part], expected[part]
    shown = f"{name} = " if name else ""
    lines = [hint or _difference(name or "The result", own, right), given]
    lines += [f"Expected: {shown}{array_text(right)}", f"Got: {shown}{array_text(own)}"]
    return "\n".join(lines)


def _difference(name: str, got: np.ndarray, expected: np.ndarray) -> str:
    if got.shape != expected.shape:
        wanted = f"have the shape {expected.shape}" if expected.ndim else "be one number"
        return f"{name} has the shape {got.shape}, but should {wanted}."
    if np.isnan(got).any():
        return f"{name} has a NaN (not a number). Look for 0/0, or the root of a negative number."
    return f"{name} is wrong."
