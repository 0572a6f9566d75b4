"""A result that follows the pen and the model, for as long as someone is looking at it."""

import operator
import time
from collections.abc import Callable, Generator
from functools import partial
from typing import Any, Generic, TypeVar

from psygnal import Signal

from digitpad.state.latest_only import LatestOnly, advance

T = TypeVar("T")
Question = tuple[Any, ...]

PATIENCE = 0.005  # seconds for which a frame waits for a quick result
REST_SECONDS = 0.2


class Derived(Generic[T]):
    """`result` is work(*question()). There is none while the question is None."""

    changed = Signal()
    failed = Signal(str)

    def __init__(self, question: Callable[[], Question | None], work: Callable[..., T]) -> None:
        self.watched = False
        self.result: T | None = None
        self.problem = ""  # why there is no result, if the work failed
        self._question, self._work = question, work
        self._asked: Question | None = None
        self._task = LatestOnly[T](self._deliver, self._fail)

    def _deliver(self, result: T) -> None:
        self.result, self.problem = result, ""

    def _fail(self, why: str) -> None:
        is_new = why != self.problem
        self.result, self.problem = None, why
        if is_new:
            self.failed.emit(why)

    def _has_moved(self, question: Question | None) -> bool:
        if question is None or self._asked is None:
            return question is not self._asked
        return not all(map(operator.is_, question, self._asked))

    @property
    def is_current(self) -> bool:
        return not (self._task.is_busy or self._has_moved(self._question()))

    def poll(self) -> None:
        if self.watched and self._has_moved(question := self._question()):
            if question is None:
                self.clear()
            else:
                self._asked = question
                self._ask(question)
        if advance([self._task], PATIENCE):
            self.changed.emit()

    def _ask(self, question: Question) -> None:
        self._task.ask(partial(self._work, *question))

    def clear(self) -> None:
        self._task.forget()
        self.result, self._asked, self.problem = None, None, ""
        self.changed.emit()

    def close(self) -> None:
        self.watched = False
        self._task.close()


class SlowDerived(Derived[T]):
    """The work is a generator. It begins when the pen rests, and is dropped when it moves."""

    def __init__(
        self, question: Callable[[], Question | None], work: Callable[..., Generator[None, None, T]]
    ) -> None:
        super().__init__(question, partial(self._run, work))
        self._due: float | None = None

    @property
    def is_current(self) -> bool:
        return self._due is None and super().is_current

    def _ask(self, question: Question) -> None:
        self._task.forget()
        self._due = time.monotonic() + REST_SECONDS
        self.changed.emit()

    def poll(self) -> None:
        if not self.watched and (self._due or self._task.is_busy):
            self._task.forget()
            self._asked = None
        super().poll()
        if self._due and time.monotonic() > self._due:
            self._due = None
            if self._asked:
                self._task.ask(partial(self._work, self._asked))

    def _run(self, work: Callable[..., Generator[None, None, T]], question: Question) -> Any:
        steps = work(*question)
        try:
            while question is self._asked and self.watched:
                next(steps)
        except StopIteration as finished:
            return finished.value
