"""An unexpected exception is logged and shown, and the window goes on."""

import logging
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal

from digitpad.errors import InputError, excerpt
from digitpad.files import home
from digitpad.gui.window import Window

LOG = "digitpad.log"


class _Reporter(QObject):
    happened = Signal(str)
    _last = ""

    def report(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        text = "".join(traceback.format_exception(kind, error, trace))
        if text == self._last:  # one in a timer would flood the log, and one in painting recur
            return
        self._last = text
        logging.getLogger(__name__).error("An unexpected exception.\n%s", text)
        cause = error if isinstance(error, InputError) else excerpt(repr(error), 60)
        self.happened.emit(f"Something went wrong: {cause} Your work is kept. See {home() / LOG}")


@contextmanager
def reporting_to(window: Window) -> Iterator[None]:
    reporter, hooks = _Reporter(window), (sys.excepthook, threading.excepthook)
    # Queued, since it may come from a thread, or from the middle of painting.
    reporter.happened.connect(window.complain, Qt.ConnectionType.QueuedConnection)
    handler = RotatingFileHandler(
        home() / LOG, "a", 1_000_000, 1, "utf-8", True, "backslashreplace"
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    with suppress(OSError):  # a read-only home must not keep the window shut
        home().mkdir(parents=True, exist_ok=True)
        (home() / LOG).touch()
        logging.getLogger().addHandler(handler)
    sys.excepthook = reporter.report
    threading.excepthook = lambda a: reporter.report(a.exc_type, a.exc_value, a.exc_traceback)
    try:
        yield
    finally:
        sys.excepthook, threading.excepthook = hooks
        logging.getLogger().removeHandler(handler)
        handler.close()
