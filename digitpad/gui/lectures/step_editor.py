"""Typing a step's Markdown. The step beside it is the preview."""

from PySide6.QtCore import QEvent, QSignalBlocker, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from digitpad.gui import theme
from digitpad.gui.lectures.adding import Adding
from digitpad.gui.widgets.basic import STRETCH, Button, Label, column, row
from digitpad.gui.widgets.listening import listen
from digitpad.state.workspace import Workspace

PAUSE_MILLISECONDS = 200
REMINDER = (
    "# Title    - point    **term**    $maths$\n. . . pauses    <!-- notes -->    - [x] choice"
)
PAGE_KEYS = QKeySequence.StandardKey.MoveToNextPage, QKeySequence.StandardKey.MoveToPreviousPage


class _Field(QPlainTextEdit):
    def event(self, event: QEvent) -> bool:
        """Page Up and Page Down move in the text, and not through the lecture."""
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_key and isinstance(event, QKeyEvent) and any(map(event.matches, PAGE_KEYS)):
            event.accept()
            return True
        return super().event(event)


class StepEditor(QWidget):
    def __init__(self, workspace: Workspace, adding: Adding) -> None:
        super().__init__()
        self._workspace, self._editor = workspace, workspace.lecture_editor
        self.field = _Field()
        self.field.setAccessibleName("The step's Markdown")
        self.field.setFont(theme.code_font(theme.px(14)))
        self.field.setTabChangesFocus(True)
        self._pause = QTimer(self, interval=PAUSE_MILLISECONDS, singleShot=True)
        self._pause.timeout.connect(self.apply)
        self.field.textChanged.connect(self._note_typing)
        self.heading = Label(bold=True).yielding()
        self.done = Button("Done", "Go back to the list. Edit > Undo takes the changes back.")
        self.done.setProperty("main", True)
        self.done.clicked.connect(self._editor.end_typing)
        picture = Button("Picture…", "Add a picture to this step.")
        picture.clicked.connect(adding.ask_for_pictures)
        reminder = Label(REMINDER, 13, colour=theme.MUTED).yielding()
        reminder.setWordWrap(True)
        self.setLayout(
            column(row((self.heading, 1), STRETCH, picture, self.done), (self.field, 1), reminder)
        )
        listen(self, self._editor.typing_changed, self._show_source)
        self._show_source()

    def _show_source(self) -> None:
        if (source := self._editor.typed) is not None:
            self.heading.setText(f"Step {self._workspace.lecture_player.index + 1}")
            with QSignalBlocker(self.field):
                self.field.setPlainText(source)
            self.field.moveCursor(QTextCursor.MoveOperation.EndOfLine)

    def _note_typing(self) -> None:
        self._editor.note_typing(self.field.toPlainText())
        self._pause.start()

    def apply(self) -> None:
        with self._workspace.showing_refusals():
            self._editor.apply_typing()

    def hideEvent(self, event: QHideEvent) -> None:
        self.apply()
