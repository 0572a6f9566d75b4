"""Long work as a generator of the share that is done, so that it can be watched and cancelled."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]


def finished(work: Work[T], watch: Callable[[float], object] = lambda share: None) -> T:
    try:
        while True:
            watch(next(work))
    except StopIteration as end:
        return end.value


def portion(work: Work[T], place: int, count: int) -> Work[T]:
    """For `yield from`, as one of `count` equal stages."""
    try:
        while True:
            yield (place + next(work)) / count
    except StopIteration as end:
        return end.value
    finally:
        work.close()
