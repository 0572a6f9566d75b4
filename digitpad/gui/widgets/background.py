"""Work that a widget does on a thread."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

from digitpad.state.derived import Derived, Question

T = TypeVar("T")


class Background(QObject, Generic[T]):
    """Only the newest request matters. `deliver` gets its result, on the window's thread."""

    def __init__(
        self, parent: QObject, work: Callable[..., T], deliver: Callable[[T], object] | None = None
    ) -> None:
        super().__init__(parent)
        self._question: Question | None = None
        self._deliver = deliver
        self._derived = Derived[T](lambda: self._question, work)
        self.destroyed.connect(self._derived.close)
        self._derived.watched = True
        self._timer = QTimer(self, interval=8)
        self._timer.timeout.connect(self._collect)

    @property
    def is_current(self) -> bool:
        return not self._timer.isActive()

    def ask(self, *arguments: Any) -> None:
        """A quick result is delivered before this returns."""
        self._question = arguments
        self._timer.start()
        self._collect()

    def _collect(self) -> None:
        self._derived.poll()
        if self._derived.is_current:
            self._timer.stop()
            if self._deliver and self._derived.result is not None:
                self._deliver(self._derived.result)
