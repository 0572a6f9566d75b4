"""The one error that users are meant to see, and what becomes of any other."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

BAD_INPUT = 2  # the exit code


class InputError(Exception):
    """A file or setting cannot be used. The message is a sentence that names it and the cause."""


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def excerpt(value: object, limit: int = 40) -> str:
    """A user's value, short enough and on one line, for quoting in a message."""
    text = " ".join(str(value).split())
    return text if len(text) <= limit else text[:limit] + "…"


@contextmanager
def reporting_faults() -> Iterator[None]:
    """A fault of ours is reported, and does not keep what follows from running."""
    try:
        yield
    except Exception:
        sys.excepthook(*sys.exc_info())
