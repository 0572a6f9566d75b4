"""Connecting a view to the state's signals."""

from collections.abc import Callable

from psygnal import SignalInstance
from PySide6.QtCore import QObject

from digitpad.errors import reporting_faults


def listen(view: QObject, signal: SignalInstance, slot: Callable[..., object]) -> None:
    """Call `slot` for as long as the view exists. A fault in it does not stop other listeners."""

    def call(*values: object) -> None:
        with reporting_faults():
            slot(*values)

    signal.connect(call, check_nargs=False)
    view.destroyed.connect(lambda: signal.disconnect(call))
