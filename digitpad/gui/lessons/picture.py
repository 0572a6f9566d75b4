"""Saving a picture of a finished lesson."""

from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from digitpad.errors import InputError
from digitpad.files import write_atomically
from digitpad.gui.widgets.export import as_png
from digitpad.gui.widgets.formula import Typesetter
from digitpad.gui.window import Window
from digitpad.lessons.scene import Takeaway

SIZE = (1280, 720)


def save_finished(window: Window, path: Path) -> Takeaway:
    """Of the lesson that is open, with its takeaway on show."""
    player, loop, timer = window.workspace.lesson_player, QEventLoop(), QTimer(interval=20)

    def look() -> None:
        is_typeset = all(each.is_current for each in window.findChildren(Typesetter))
        if player.problem or (player.is_finished and is_typeset):
            loop.quit()

    window.resize(*SIZE)
    window.lessons.toggle_takeaway()
    timer.timeout.connect(look)
    timer.start()
    loop.exec()
    if player.takeaway is None:
        raise InputError(player.problem)
    write_atomically(path, as_png(window.grab().toImage()))
    return player.takeaway
