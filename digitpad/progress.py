"""Long work as a generator of the share that is done, so that it can be watched and cancelled."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]


def finished(work: Work[T], watch: Callable[[float], object] = lambda share: None) -> T:
    try:
        while True:
            watch(next(work))
    except StopIteration as end:
        return end.value


def _passing_on(work: Work[T], reports: Callable[[float], Iterable[float]]) -> Work[T]:
    with closing(work):
        try:
            while True:
                yield from reports(next(work))
        except StopIteration as end:
            return end.value


def portion(work: Work[T], place: int, count: int) -> Work[T]:
    """For `yield from`, as one of `count` equal stages."""
    return _passing_on(work, lambda share: [(place + share) / count])


def at_intervals(work: Work[T], seconds: float) -> Work[T]:
    """The same work, reporting no more often than that."""
    due = 0.0

    def reports(share: float) -> Iterator[float]:
        nonlocal due
        if time.perf_counter() >= due:
            yield share
            due = time.perf_counter() + seconds

    return _passing_on(work, reports)
