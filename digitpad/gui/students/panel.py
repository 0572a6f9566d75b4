"""The selected file: how it is doing, its checks or its error, and what it has printed."""

from PySide6.QtGui import QColor, QShowEvent, QTextCharFormat
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Button, Label, column, plain_tip, row
from digitpad.gui.widgets.listening import listen
from digitpad.state.workspace import Workspace

NO_SANDBOX = "This is not a sandbox: the code can do anything that you can do on this computer."
ONCE_RIGHT = (
    "Once all your functions are correct, they are trained on MNIST and classify your drawing."
)
Line = tuple[str, str, bool]  # a text, its colour, and whether it is bold


def _text_box(name: str) -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setReadOnly(True)
    box.setAccessibleName(name)
    box.setFrameShape(QFrame.Shape.NoFrame)
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return box


class FilePanel(QWidget):
    def __init__(self, workspace: Workspace, is_wide: bool) -> None:
        super().__init__()
        self._workspace, self._students = workspace, workspace.students
        self._lines: list[Line] = []
        self._output, self._size = "", theme.TEXT_SIZE if is_wide else 17
        self.title = Label("", 17, bold=True)
        self.status = Label().yielding()
        self.run = Button("", "Stop the file's process, or run the file again.")
        self.run.clicked.connect(self._run_or_stop)
        self.close_file = Button(
            "Close", "Close this file in digitpad. The file itself is not changed."
        )
        self.close_file.clicked.connect(self._close)
        self.report, self.output = _text_box("Checks and errors"), _text_box("Printed output")
        self.report.setStyleSheet(f"QPlainTextEdit {{ background: {theme.CARD}; }}")
        self.output.setFont(theme.code_font(theme.px(13)))
        self.output.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.output.setStyleSheet(
            f"QPlainTextEdit {{ background: {theme.TRACK}; color: {theme.TEXT}; }}"
        )
        if is_wide:
            top = [row(self.title, (self.status, 1), self.run, self.close_file)]
            boxes = row((self.report, 1), (self.output, 1))
        else:
            self.status.setWordWrap(True)
            top = [row((self.title.yielding(), 1), self.run, self.close_file), row(self.status)]
            boxes = column((self.report, 2), (self.output, 1))
        self.setLayout(column(*top, (boxes, 1), gap=4))
        for signal in (self._students.changed, workspace.predictions.changed):
            listen(self, signal, self._refresh)

    def _run_or_stop(self) -> None:
        if file := self._students.selected:
            if file.is_running:
                file.stop()
            else:
                file.run()

    def _close(self) -> None:
        if file := self._students.selected:
            self._students.remove(file.kind)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not (self.isVisible() and (file := self._students.selected)):
            return
        self.title.setText(file.title)
        self.title.setToolTip(plain_tip(str(file.path)))
        self.title.set_colour(theme.model_colour(file.kind))
        self.status.setText(file.status)
        self.run.setText("Stop" if file.is_running else "Run" if file.is_code else "Read")
        self._show_report(self._report())
        self.output.setVisible(bool(file.output))
        if file.output != self._output:
            self._output = file.output
            bar = self.output.verticalScrollBar()
            place = bar.value() if bar.value() < bar.maximum() else len(file.output)
            self.output.setPlainText(file.output.removesuffix("\n"))
            bar.setValue(place)

    def _report(self) -> list[Line]:
        file = self._students.selected
        assert file
        lines: list[Line] = []
        if problem := file.problem or self._workspace.predictions.failures.get(file.kind):
            lines.append((f"{problem}\n", theme.ERROR, False))
        for function, passed, message in file.checks:
            if passed:
                lines += [
                    (f"✓ {function}  ", theme.GOOD, True),
                    (f"{message}\n", theme.TEXT, False),
                ]
            else:
                hint, *details = message.splitlines()
                lines += [(f"✗ {function}  ", theme.ERROR, True), (f"{hint}\n", theme.TEXT, False)]
                lines += [(f"      {detail}\n", theme.MUTED, False) for detail in details]
        if file.exercise and file.exercise.course and not (file.is_running or file.has_learnt):
            lines.append((f"\n{ONCE_RIGHT}", theme.MUTED, False))
        if not file.run_count:
            lines.append((f"{file.path}\n", theme.TEXT, False))
        if file.is_code and not (problem or file.exercise):
            saving = "The file runs again each time you save it. " if file.run_count else ""
            lines.append((saving + NO_SANDBOX, theme.MUTED, False))
        return lines

    def _show_report(self, lines: list[Line]) -> None:
        if lines == self._lines:
            return
        self._lines = lines
        self.report.clear()
        cursor = self.report.textCursor()
        for text, colour, is_bold in lines:
            style = QTextCharFormat()
            style.setForeground(QColor(colour))
            style.setFont(theme.zoomed(theme.font(self._size, is_bold)))
            cursor.insertText(text, style)
        if self.report.toPlainText().endswith("\n"):
            cursor.deletePreviousChar()
        self.report.verticalScrollBar().setValue(0)
