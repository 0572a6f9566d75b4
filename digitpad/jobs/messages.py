"""What passes between the window's process and the worker."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

Task = Callable[..., Iterator[Any]]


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


Request = Start | Control | Tell
Reply = Progress | Finished | Failed
