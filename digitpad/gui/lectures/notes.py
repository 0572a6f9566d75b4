"""The speaker's notes."""

from PySide6.QtWidgets import QFrame, QPlainTextEdit, QPushButton, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import STRETCH, column, row
from digitpad.gui.widgets.listening import listen
from digitpad.state.workspace import Workspace


class Notes(QPlainTextEdit):
    def __init__(self, size: int = theme.TEXT_SIZE) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setAccessibleName("Speaker's notes")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(theme.zoomed(theme.font(size)))
        self.setStyleSheet("QPlainTextEdit { background: transparent; border: none; }")
        self.setMinimumHeight(theme.px(20))

    def show_notes(self, notes: str) -> None:
        if notes != self.toPlainText():  # or it would scroll back to the top
            self.setPlainText(notes)


class FoldedNotes(QWidget):
    """Presenting folds them away, since the class may still see the window afterwards."""

    def __init__(self, workspace: Workspace, size: int = theme.TEXT_SIZE, height: int = 0) -> None:
        super().__init__()
        self._player = workspace.lecture_player
        self.text, self.fold = Notes(size), QPushButton(flat=True)
        self.fold.setToolTip("Show or hide the speaker's notes.")
        self.fold.clicked.connect(lambda: self._player.show_notes(not self._player.shows_notes))
        if height:
            self.text.setFixedHeight(theme.px(height))
        layout = row(column(self.fold, STRETCH), (self.text, 1), gap=2)
        layout.addStretch()
        self.setLayout(layout)
        listen(self, self._player.changed, self._refresh)

    def show_notes(self, notes: str) -> None:
        self.text.show_notes(notes)
        self._refresh()

    def _refresh(self) -> None:
        has_any, is_open = bool(self.text.toPlainText()), self._player.shows_notes
        self.fold.setText("Notes ▼" if is_open else "Notes ▶")
        self.fold.setVisible(has_any)
        self.text.setVisible(has_any and is_open)
