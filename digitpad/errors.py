"""The one error that users are meant to see, and what becomes of any other."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

BAD_INPUT = 2  # the exit code
_BREAKING_SPACE = re.compile(r"[^\S\u00a0\u2007\u202f\u3000]+")  # the others belong to a name


class InputError(ValueError):
    """A file or setting cannot be used. The message is a sentence that names it and the cause."""


class UnknownKind(InputError):
    """A file has a kind of model that someone has added to their own copy of digitpad."""

    def __init__(self, message: str, kind: str = "") -> None:
        super().__init__(message)
        self.kind = kind


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def excerpt(value: object, limit: int = 40) -> str:
    """A user's value, short enough and on one line, for quoting in a message."""
    text = _BREAKING_SPACE.sub(" ", str(value)).strip()
    return text if len(text) <= limit else text[:limit] + "…"


def describe_fault(error: Exception) -> str:
    """What to tell the user. The traceback of an unexpected error goes to the log."""
    if isinstance(error, InputError):
        return str(error)
    logging.getLogger(__name__).error("An unexpected exception.", exc_info=error)
    return f"Something unexpected went wrong ({excerpt(repr(error), 80)}); the log has the details."


@contextmanager
def reporting_faults() -> Iterator[None]:
    """A fault of ours is reported, and does not keep what follows from running."""
    try:
        yield
    except Exception:
        sys.excepthook(*sys.exc_info())
