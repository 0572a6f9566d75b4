"""Undo and Redo reach the app from a text field that has no typing of its own to take back."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

Keys = QKeySequence.StandardKey


class UndoKeys(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        """Only the field with the focus is watched, since a filter in Python slows every event."""
        if old is not None:
            old.removeEventFilter(self)
        if isinstance(new, QLineEdit | QAbstractSpinBox):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
            return False
        field = watched if isinstance(watched, QLineEdit) else watched.findChild(QLineEdit)
        assert field
        if event.matches(Keys.Undo):
            return not field.isUndoAvailable()
        return event.matches(Keys.Redo) and not field.isRedoAvailable()
