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
from digitpad.lessons.lesson import Lesson, Slider, Values
from digitpad.lessons.scene import Takeaway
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
    window = _start()
    if file:
        (window.pictures if is_picture(file) else window.files).open(file)
    return _run(window)


def show_lesson(lesson: Lesson, changes: Values) -> int:
    window = _start()
    window.open_lesson(lesson, changes)
    return _run(window)


def picture_lesson(lesson: Lesson, changes: Values, path: Path) -> Takeaway:
    """It needs no display."""
    from digitpad.gui.lessons.picture import save_finished

    if not QApplication.instance():
        QApplication(["digitpad", "-platform", "offscreen"])
    window = _start()
    try:
        steps = lesson.controls.get("step")  # a derivation is shown to its end
        last = {"step": steps.values[-1]} if isinstance(steps, Slider) else {}
        window.open_lesson(lesson, last | changes)
        return save_finished(window, path)
    finally:
        window.close()


def _start() -> Window:
    if not QApplication.instance():
        _new_application()
    _keep_log()
    be_a_light_neighbour()
    return open_window()


def _run(window: Window) -> int:
    gc.freeze()  # going through every imported object would stall a frame now and then
    signal.signal(signal.SIGINT, lambda *_: window.close())
    try:
        return QApplication.exec()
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
