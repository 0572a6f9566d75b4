"""What a student's model learns from, and the button that fits it again."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from digitpad.errors import InputError
from digitpad.gui import theme
from digitpad.gui.train.data_picker import DataPicker
from digitpad.gui.widgets.basic import STRETCH, Label, column, row, text_field
from digitpad.gui.widgets.listening import listen
from digitpad.homework.outside import SETTINGS, StudentSettings
from digitpad.models.specs import as_text
from digitpad.state.workspace import Workspace

FIELD_WIDTH = 110
MODEL_NOTE = "This model's other settings are in its code."
EXERCISE_NOTE = "Your functions are trained on MNIST, and then classify your drawing."


class FileForm(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._students = workspace, workspace.students
        self._filled_from: object = None
        self.data = DataPicker(workspace.datasets)
        self._data_row = QWidget()
        self._data_row.setLayout(row(Label("Data", bold=True), (self.data, 1)))
        specs = {name: StudentSettings.specs()[name] for name in SETTINGS}
        self.fields = {name: text_field(spec.label, spec.help, 12) for name, spec in specs.items()}
        for field in self.fields.values():
            field.setFixedWidth(theme.px(FIELD_WIDTH))
            field.setPlaceholderText("automatic")
            field.returnPressed.connect(self._fit)
        rows = [row((Label(specs[name].label), 1), field) for name, field in self.fields.items()]
        self.note = Label("", 13, wrap=True)
        self.button = QPushButton("Train again")
        self.button.setProperty("main", True)
        self.button.setFont(theme.zoomed(theme.font(17, True)))
        self.button.setToolTip("Run the file again, with these settings.")
        self.button.clicked.connect(self._fit)
        self.setLayout(column(self._data_row, *rows, self.note, STRETCH, self.button, gap=6))
        for signal in (self._students.changed, workspace.models.selection_changed):
            listen(self, signal, self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        file = self._students.selected
        if file and self._filled_from != (shown := (file, file.run_count, file.exercise)):
            self._filled_from = shown
            self._data_row.setVisible(not file.exercise)
            self.button.setText("Train again" if file.run_count else "Run and train")
            self._say(EXERCISE_NOTE if file.exercise else MODEL_NOTE, theme.MUTED)
            for name, field in self.fields.items():
                field.setText(as_text(file.settings.get(name, "")))

    def _say(self, note: str, colour: str) -> None:
        self.note.setText(note)
        self.note.set_colour(colour)

    def _fit(self) -> None:
        if not (file := self._students.selected):
            return
        typed = {
            name: text for name, field in self.fields.items() if (text := field.text().strip())
        }
        try:
            file.run_with(typed, self._workspace.datasets.training_data)
        except InputError as error:
            self._say(str(error), theme.ERROR)
