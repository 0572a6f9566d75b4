"""Work on a thread, of which only the newest request matters."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Generic, TypeVar

from digitpad.errors import describe_fault

T = TypeVar("T")

_UNHURRIED_SHARE = 0.1  # of the time, at most, goes on work that is not urgent


class LatestOnly(Generic[T]):
    """`deliver` and `fail` are called from `collect`, and so on the thread that owns the state."""

    def __init__(self, deliver: Callable[[T], object], fail: Callable[[str], object]) -> None:
        self._deliver, self._fail = deliver, fail
        self._fault = ("", "")  # the last one and its message, so that a repeat is not logged again
        self._thread = ThreadPoolExecutor(1)
        self._waiting: Callable[[], T] | None = None
        self._running: Future[T] | None = None
        self._wanted = self._urgent = True
        self._rested_at = 0.0
        self.seconds = 0.0  # that its last work took

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting or self._running)

    def ask(self, work: Callable[[], T], urgent: bool = True) -> None:
        """Work that is not urgent waits for a pause after the last."""
        self._waiting, self._urgent = work, urgent or (self._urgent and bool(self._waiting))

    def forget(self) -> None:
        """Nothing that was asked so far will be delivered."""
        self._waiting, self._wanted = None, False

    def start(self) -> Future[T] | None:
        resting = not self._urgent and time.perf_counter() < self._rested_at
        if self._running or resting or not self._waiting:
            return None
        self._running, self._waiting = self._thread.submit(self._timed, self._waiting), None
        self._wanted = True
        return self._running

    def _timed(self, work: Callable[[], T]) -> T:
        started, result = time.thread_time(), work()  # waiting for a core does not count
        self.seconds = time.thread_time() - started
        self._rested_at = time.perf_counter() + self.seconds / _UNHURRIED_SHARE
        return result

    def collect(self) -> bool:
        if not (self._running and self._running.done()):
            return False
        finished, self._running = self._running, None
        if not self._wanted:
            return False
        if isinstance(error := finished.exception(), Exception):
            if repr(error) != self._fault[0]:
                self._fault = repr(error), describe_fault(error)
            self._fail(self._fault[1])
        else:
            self._deliver(finished.result())
        return True

    def close(self) -> None:
        self._thread.shutdown()


def advance(tasks: Sequence[LatestOnly[Any]], patience: float) -> bool:
    """Start what is waiting, and give it a moment, so that quick results arrive in one frame.

    Returns whether anything was delivered.
    """
    delivered = [task.collect() for task in tasks]
    started = {task: future for task in tasks if (future := task.start())}
    wait([future for task, future in started.items() if task.seconds < patience], patience)
    return any(delivered + [task.collect() for task in tasks])
