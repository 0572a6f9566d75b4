"""Slow redrawing, spread over frames."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

_MILLISECONDS_APART = 30


class DeferredTasks(QObject):
    """Runs one at a time, with frames for the pen in between. A task replaces one of its name."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: dict[object, Callable[[], object]] = {}
        self._timer = QTimer(self, interval=_MILLISECONDS_APART)
        self._timer.timeout.connect(self._do_next)

    @property
    def are_done(self) -> bool:
        return not self._waiting

    def add(self, name: object, task: Callable[[], object]) -> None:
        self._waiting[name] = task
        if not self._timer.isActive():
            self._timer.start()

    def cancel(self) -> None:
        self._waiting.clear()
        self._timer.stop()

    def _do_next(self) -> None:
        self.do_now(next(iter(self._waiting)))

    def do_now(self, name: object) -> None:
        task = self._waiting.pop(name)
        if self.are_done:
            self._timer.stop()
        task()
