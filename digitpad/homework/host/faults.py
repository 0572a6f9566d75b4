"""Saying what went wrong in terms of the student's own lines."""

import linecache
import traceback
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from digitpad.errors import excerpt

LONGEST_LINE, LONGEST_MESSAGE = 100, 400
Place = tuple[str, int]  # a file, and a line's number


class Misfit(Exception):
    """The code ran, but what it defines or returns cannot be used."""


def own_place(frames: Iterable[traceback.FrameSummary], path: Path) -> Place | None:
    """The innermost line in the student's file, or in another file beside it."""
    own = [frame for frame in frames if Path(frame.filename).parent == path.parent]
    return (own[-1].filename, own[-1].lineno or 0) if own else None


def place_text(place: Place | None, path: Path) -> str:
    if place is None:
        return path.name
    line = excerpt(linecache.getline(*place), LONGEST_LINE)
    return f"{Path(place[0]).name}, line {place[1]}" + (f", `{line}`" if line else "")


def explained(error: BaseException, path: Path, otherwise: Place | None) -> str:
    """An error inside a library that digitpad called is put at the place `otherwise`."""
    if isinstance(error, Misfit):
        return f"{path.name}: {error}"
    frames = traceback.extract_tb(error.__traceback__)
    place = own_place(frames, path) or otherwise
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        place, message = (error.filename, error.lineno), error.msg
    cause = ": ".join(filter(None, [type(error).__name__, excerpt(message, LONGEST_MESSAGE)]))
    if isinstance(error, SystemExit):
        cause = "it exits the program"
    elif isinstance(error, EOFError):
        cause += " (digitpad gives it no keyboard input)"
    text = f"{place_text(place, path)}: {cause.rstrip('.')}."
    top = own_place((frame for frame in frames if frame.name == "<module>"), path)
    return f"{text} It was called from line {top[1]}." if top and top != place else text


def as_numbers(result: object, source: str) -> np.ndarray:
    """`source` names the function that returned it."""
    if result is None:
        raise Misfit(f"{source} returned None. Is a return statement missing?")
    try:
        array = np.asarray(result.detach() if hasattr(result, "detach") else result)  # for torch
        if array.dtype.kind in "biufO":
            return array.astype(float)
    except (ValueError, TypeError, RuntimeError):
        pass
    raise Misfit(f"{source} returned {excerpt(repr(result), 60)}, where numbers are needed.")
