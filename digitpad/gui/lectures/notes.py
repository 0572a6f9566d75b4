"""The speaker's notes."""

from PySide6.QtWidgets import QFrame, QPlainTextEdit

from digitpad.gui import theme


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
        text = f"Notes: {notes}" if notes else ""
        if text != self.toPlainText():  # or it would scroll back to the top
            self.setPlainText(text)
