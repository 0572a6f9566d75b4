"""Asking before the class is cut off, since everyone would have to scan a new code."""

from collections.abc import Callable

from PySide6.QtWidgets import QMessageBox, QWidget

from digitpad.errors import counted
from digitpad.state.room.room import Room


def ask_before(room: Room, parent: QWidget, action: str, do: Callable[[], object]) -> None:
    if not room.connected:
        do()
        return
    question = QMessageBox(parent.window())
    question.setWindowTitle(action)
    question.setText(f"{action}? This disconnects {counted(room.connected, 'phone')}.")
    question.setInformativeText("The drawings are kept. To go on, the class must scan a new code.")
    agree = question.addButton(action, QMessageBox.ButtonRole.DestructiveRole)
    question.setDefaultButton(question.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
    agree.clicked.connect(lambda: do())
    question.finished.connect(question.deleteLater)
    question.open()


def ask_to_stop(room: Room, parent: QWidget) -> None:
    ask_before(room, parent, "Stop listening", room.stop)
