"""What passes between the window's process and the worker."""

import io
import pickle
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from digitpad.errors import InputError, describe_fault

Task = Callable[..., Iterator[Any]]

NO_JOB = -1
_HEADER_BYTES = 8


@dataclass(frozen=True)
class Start:
    job: int
    task: Task
    arguments: tuple[Any, ...]
    interactive: bool


@dataclass(frozen=True)
class Control:
    job: int
    action: Literal["pause", "resume", "cancel"]


@dataclass(frozen=True)
class Tell:
    """The value is sent into the job's generator at its next turn."""

    job: int
    value: Any


@dataclass(frozen=True, eq=False)
class Rows:
    """Part of a column of a set. The worker keeps the column for later jobs too."""

    job: int  # the first that needs it
    key: int
    total: int  # the rows in the whole column
    start: int
    values: np.ndarray


@dataclass(frozen=True)
class Forget:
    """The window no longer holds that column."""

    key: int
    job: int = NO_JOB


@dataclass(frozen=True)
class Progress:
    """Only the newest is sure to arrive."""

    job: int
    value: Any


@dataclass(frozen=True)
class Piece:
    """A task yields this for a value that must arrive, in its order."""

    value: Any


@dataclass(frozen=True)
class Finished:
    job: int


@dataclass(frozen=True)
class Failed:
    job: int
    message: str
    traceback: str = ""  # only for a fault of ours


Request = Start | Control | Tell | Forget
Reply = Progress | Finished | Failed


def failure(job: int, error: BaseException) -> Failed:
    details = "" if isinstance(error, InputError) else "".join(traceback.format_exception(error))
    if not isinstance(error, Exception):  # such as the SystemExit of sys.exit
        error = RuntimeError(f"the job raised {error!r}")
    return Failed(job, describe_fault(error), details)


def header(job: int) -> bytes:
    """The job's number goes outside the pickle, so that an unreadable message fails just it."""
    return job.to_bytes(_HEADER_BYTES, signed=True)


def packed(message: Rows | Reply) -> bytes:
    file = io.BytesIO()
    file.write(header(message.job))
    pickle.dump(message, file, protocol=5)  # which makes no second copy of an array
    return file.getvalue()


def job_and_body(message: bytes) -> tuple[int, memoryview]:
    job = int.from_bytes(message[:_HEADER_BYTES], signed=True)
    return job, memoryview(message)[_HEADER_BYTES:]
