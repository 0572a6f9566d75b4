"""One thread for reading and writing, in the order in which that was asked for."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from digitpad.errors import describe_fault

T = TypeVar("T")


class _Request(NamedTuple):
    future: Future[Any]
    then: Callable[[Any], object]
    fail: Callable[[str], object]


class FileThread:
    """`then` and `fail` are called from `poll` or `wait`, so on the thread that owns the state."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._requests: deque[_Request] = deque()

    @property
    def is_busy(self) -> bool:
        return bool(self._requests)

    def submit(
        self, work: Callable[[], T], then: Callable[[T], object], fail: Callable[[str], object]
    ) -> None:
        self._requests.append(_Request(self._thread.submit(work), then, fail))

    def poll(self) -> None:
        while self._requests and self._requests[0].future.done():
            self._deliver()

    def wait(self) -> None:
        while self._requests:
            self._deliver()

    def _deliver(self) -> None:
        request = self._requests.popleft()
        try:
            result = request.future.result()
        except Exception as error:
            request.fail(describe_fault(error))
        else:
            request.then(result)

    def close(self) -> None:
        self._thread.shutdown()
