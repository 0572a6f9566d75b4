"""Running a student's file in a process of its own, within limits. It is no sandbox."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from digitpad.errors import InputError
from digitpad.files import naming_failures
from digitpad.homework.child import Child
from digitpad.homework.messages import Message

MOST_SOURCE_BYTES = 5_000_000
GRACE_SECONDS = 2  # the process reports its own lateness, with the line, unless it is stuck in C
LOADING_SECONDS, CHECKED_LOADING_SECONDS, CALL_SECONDS = 60, 20, 5
FITTING_SECONDS, READING_SECONDS = 600, 30
MOST_GIGABYTES = 3


class StudentFault(InputError):
    """The student's code raised an error, returned something unusable, or was ended."""


class Contents(NamedTuple):
    can_fit: bool  # it defines `model`, with a method `fit`
    functions: list[str]


def source_of(path: Path) -> bytes:
    with naming_failures(path, "read"), path.open("rb") as file:
        source = file.read(MOST_SOURCE_BYTES + 1)
    if len(source) > MOST_SOURCE_BYTES:
        raise InputError(f"{path} is over the limit of {MOST_SOURCE_BYTES:,} bytes for code.")
    return source


class StudentProcess:
    """Any thread may ask it; they take turns. `printed` is called on a thread of its own."""

    def __init__(
        self,
        path: Path,
        printed: Callable[[str], object] = lambda text: None,
        one_thread: bool = False,
    ) -> None:
        self.path = path
        self._printed, self._one_thread = printed, one_thread
        self._child: Child | None = None
        self.why_ended = ""  # once a request has found that it has
        self._is_closed = False
        self._turn, self._next_turn = threading.Lock(), threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_running(self) -> bool:
        return self._child is not None and not self._child.has_ended

    def load(self, seed: int = 0, seconds: float = LOADING_SECONDS) -> Contents:
        """Run the file, in a new process."""
        source = np.frombuffer(source_of(self.path), np.uint8)
        with self._turn:
            if self._child:
                self._child.finish()
            if not self._is_closed:
                self._child = Child(
                    self.path.absolute(), MOST_GIGABYTES * 10**9, self._printed, self._one_thread
                )
                self.why_ended = ""
        return Contents(**self.ask("load", "running the file", seconds, source=source, seed=seed))

    def ask(self, do: str, activity: str, seconds: float, **arguments: Any) -> Message:
        """`do` is a method of `Program`. `activity` names it in a message about the time limit."""
        with self._next_turn:  # a thread that asks again at once must not overtake one that waits
            self._turn.acquire()
        try:
            reply = self._exchange({"do": do, "seconds": seconds, **arguments}, activity)
        finally:
            self._turn.release()
        if "fault" in reply:
            raise StudentFault(reply["fault"])
        return reply

    def _exchange(self, request: Message, activity: str) -> Message:
        child, seconds = self._child, request["seconds"]
        if self._is_closed or not child:
            return {"fault": f"{self.path.name} was stopped."}
        if self.why_ended:
            return {"fault": self.why_ended}
        child.deadline, place = time.monotonic() + seconds + GRACE_SECONDS, ""
        try:
            reply = child.exchange(request)
            if not (place := reply.get("late", "")):
                child.deadline = float("inf")
                return reply
        except (OSError, ValueError):
            pass
        code = child.finish(patience=1)
        if place or child.passed_limit == "time":
            self.why_ended = (
                f"{place or self.path.name}: {activity} took longer than the time limit of "
                f"{seconds:g} s. Is there an endless loop?"
            )
        else:
            self.why_ended = f"{self.path.name} {self._ending(child, code)}."
        return {"fault": self.why_ended}

    def _ending(self, child: Child, code: int) -> str:
        if self._is_closed:
            return "was stopped"
        if child.passed_limit == "memory":
            return f"was stopped, because it used more than the memory limit of {MOST_GIGABYTES} GB"
        return f"crashed or exited: its process ended with the code {code}"

    def close(self) -> None:
        """Whoever is waiting for an answer gets a StudentFault."""
        self._is_closed = True
        if self._child:
            self._child.kill()
        with self._turn:
            if self._child:
                self._child.finish()
