"""The smallest way for state to tell its views that it changed."""

from collections.abc import Callable
from typing import Generic, ParamSpec

from digitpad.errors import carrying_on

P = ParamSpec("P")


class Event(Generic[P]):
    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []
        self._lasting = 0

    def connect(self, listener: Callable[P, object]) -> None:
        self._listeners.append(listener)

    def emit(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for listener in self._listeners:
            with carrying_on():
                listener(*args, **kwargs)

    def seal(self) -> None:
        self._lasting = len(self._listeners)

    def reset(self) -> None:
        """Drop the listeners that came after `seal`."""
        del self._listeners[self._lasting :]


def events_in(owner: object) -> set[Event[...]]:
    """Its own, and those of the parts of the state that it holds."""
    found, waiting, seen = set(), [owner], {id(owner)}
    while waiting:
        for part in getattr(waiting.pop(), "__dict__", {}).values():
            if isinstance(part, Event):
                found.add(part)
            elif type(part).__module__.startswith(__package__) and id(part) not in seen:
                seen.add(id(part))
                waiting.append(part)
    return found
