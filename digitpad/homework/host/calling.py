"""Calling one function of an exercise, and noticing if it only passes on someone else's answer."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from digitpad.homework.host.faults import Misfit, as_numbers

LIBRARIES = {"digitpad": "digitpad", "sklearn": "scikit-learn"}
MOST_NUMBERS = 100_000  # in a result; no input is nearly as large
_ALGORITHMS = str(Path(__file__).parents[2] / "algorithms")


def result_of(
    names: dict[str, Any], function: str, arguments: list[Any], parts: int
) -> list[np.ndarray]:
    """`parts` is how many arrays it should return."""
    if not callable(names.get(function)):
        raise Misfit(f"it defines no function called {function}.")
    # JSON made a new infinity, and a student may write `p is np.inf`.
    arguments = [np.inf if np.isscalar(each) and each == np.inf else each for each in arguments]
    with _refusing_libraries(function, names):
        result = names[function](*arguments)
    if parts > 1 and result is not None:
        count = len(result) if hasattr(result, "__len__") else 1
        if count != parts or isinstance(result, dict):
            raise Misfit(f"{function} should return a tuple or list of {parts} arrays.")
    results = result if parts > 1 and result is not None else [result]
    arrays = [as_numbers(each, function) for each in results]
    for array in arrays:
        if array.size > MOST_NUMBERS:
            raise Misfit(f"{function} returned the shape {array.shape}, which is far too large.")
    return arrays


@contextmanager
def _refusing_libraries(function: str, names: dict[str, Any]) -> Iterator[None]:
    """Only a call counts, so a file may still import them to try out its own functions."""
    used: list[str] = []

    def note(frame: FrameType, event: str, _: object) -> None:
        module = str(frame.f_globals.get("__name__"))
        if frame.f_code.co_filename.startswith(_ALGORITHMS) and frame.f_globals is not names:
            module = "digitpad"
        if module != __name__ and (library := LIBRARIES.get(module.partition(".")[0])):
            used.append(library)
            raise Misfit  # at once, since importing a library is slow while it is traced

    sys.settrace(note)
    try:
        yield
    finally:
        sys.settrace(None)
        if used:
            raise Misfit(f"{function} calls {used[0]}'s own code. Write it yourself, with numpy.")


@contextmanager
def with_right_versions(names: dict[str, Any], exercise: str, wrong: list[str]) -> Iterator[None]:
    """Meanwhile the file's other functions call right versions of those that are wrong."""
    own = {function: names.get(function) for function in wrong}
    for function in wrong:
        names[function] = _untraced(
            getattr(import_module(f"digitpad.algorithms.{exercise}"), function)
        )
    try:
        yield
    finally:
        names.update(own)


def _untraced(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        tracer = sys.gettrace()
        sys.settrace(None)
        try:
            arrays = [np.asarray(each) if isinstance(each, list) else each for each in arguments]
            return function(*arrays, **keywords)
        finally:
            sys.settrace(tracer)

    return call
