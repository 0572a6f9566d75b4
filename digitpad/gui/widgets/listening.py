"""Connecting a view to the state's signals."""

from collections.abc import Callable
from functools import partial

from psygnal import SignalInstance
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from digitpad.errors import reporting_faults


class _Connection(QObject):
    """A child of the view that listens, so that it can be found, and ends with that view."""

    def __init__(self, view: QObject, end: Callable[[], None]) -> None:
        super().__init__(view)
        self.end = end
        self.destroyed.connect(lambda: end())


def listen(view: QObject, signal: SignalInstance, slot: Callable[..., object]) -> None:
    """Call `slot` for as long as the view exists. A fault in it does not stop other listeners."""

    def call(*values: object) -> None:
        with reporting_faults():
            slot(*values)

    signal.connect(call, check_nargs=False)
    _Connection(view, partial(signal.disconnect, call))


def stop_listening(view: QObject) -> None:
    """For a view and all inside it, when it has been replaced but Qt has yet to delete it."""
    for connection in view.findChildren(_Connection):
        connection.end()


def discard(view: QWidget) -> None:
    stop_listening(view)
    view.hide()
    view.deleteLater()
