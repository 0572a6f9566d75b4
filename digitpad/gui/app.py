"""Starting the window."""

import gc
import logging
import os
import signal
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtWidgets import QApplication

from digitpad.data import pictures
from digitpad.errors import InputError
from digitpad.files import home
from digitpad.gui import theme
from digitpad.gui.sharing import be_a_light_neighbour
from digitpad.gui.window import Window
from digitpad.ink.picture import is_picture
from digitpad.models import store


def open_window() -> Window:
    """Needs a QApplication."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    theme.apply(app)
    window = Window()
    window.show()
    return window


def show_window(file: Path | None) -> int:
    """Run until the window is closed."""
    if file:  # a bad one is bad input to the command, so no window opens
        (pictures.read_image if is_picture(file) else store.load)(file)
    app = QApplication.instance() or _new_application()
    _keep_log()
    be_a_light_neighbour()
    window = open_window()
    if file:
        (window.pictures if is_picture(file) else window.files).open(file)
    gc.freeze()  # going through every imported object would stall a frame now and then
    signal.signal(signal.SIGINT, lambda *_: window.close())
    try:
        return app.exec()
    finally:
        window.close()


def _new_application() -> QApplication:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise InputError(
            "There is no display for the window; digitpad --help lists the commands that need none."
        )
    return QApplication(["digitpad"])


def _keep_log() -> None:
    with suppress(OSError):  # a read-only home must not keep the window shut
        home().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(home() / "digitpad.log", "a", 1_000_000, 1, "utf-8", True)
        logging.basicConfig(handlers=[handler], format="%(asctime)s %(message)s")
