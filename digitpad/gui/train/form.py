"""A model's settings as a form, made from their declarations."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from digitpad.errors import InputError
from digitpad.gui.widgets.basic import STRETCH, Label, column
from digitpad.gui.widgets.choices import Choices
from digitpad.models.base import DEFAULT_PRESET, PRESET_HELP, AnyModel
from digitpad.models.settings import Settings, Spec, as_text

Field = QCheckBox | QComboBox | QLineEdit


class SettingsForm(QWidget):
    edited = Signal()

    def __init__(self, model: type[AnyModel]) -> None:
        super().__init__()
        self._model = model
        self._specs = model.settings_type.specs()
        self.presets = Choices({name: (name.title(), PRESET_HELP[name]) for name in model.presets})
        self.presets.chosen.connect(lambda name: self.fill(model.preset(name)))
        self.fields = {name: self._field(spec) for name, spec in self._specs.items()}
        self._folded = self._rows(main=False)
        self.more = QPushButton()
        self.more.setFlat(True)
        self.more.setToolTip("Show or hide the less common settings.")
        self.more.clicked.connect(lambda: self._unfold(self._folded.isHidden()))
        self.setLayout(
            column(
                self.presets,
                self._rows(main=True),
                self._switches(),
                self.more,
                self._folded,
                STRETCH,
                gap=6,
            )
        )
        self._unfold(False)
        self.fill(model.preset(DEFAULT_PRESET))

    def _field(self, spec: Spec) -> Field:
        field: Field
        if spec.switch:
            field = QCheckBox(spec.label if spec.main else "")
            field.toggled.connect(self._on_edit)
        elif spec.number is None:
            field = QComboBox()
            field.setEditable(spec.most > 1)  # a list is typed
            field.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            field.addItems(spec.words)
            field.view().setMinimumWidth(field.sizeHint().width())
            field.currentTextChanged.connect(self._on_edit)
        else:
            field = QLineEdit()
            field.textChanged.connect(self._on_edit)
        field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        field.setAccessibleName(spec.label)
        takes = f" It takes {spec.allowed}." if spec.number or spec.most > 1 else ""
        field.setToolTip(f"<qt>{spec.help}{takes}</qt>")
        return field

    def _rows(self, main: bool) -> QWidget:
        holder = QWidget()
        layout = QFormLayout(holder)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        for name, spec in self._specs.items():
            if spec.main == main and not (main and spec.switch):
                label = Label(spec.label, tip=spec.help)
                label.setFixedWidth(100)
                layout.addRow(label, self.fields[name])
        return holder

    def _switches(self) -> QGridLayout:
        """The main switches, two to a line."""
        grid = QGridLayout()
        grid.setSpacing(4)
        names = [name for name, spec in self._specs.items() if spec.main and spec.switch]
        for place, name in enumerate(names):
            grid.addWidget(self.fields[name], *divmod(place, 2))
        return grid

    def _unfold(self, unfolded: bool) -> None:
        self._folded.setVisible(unfolded)
        self.more.setText("− Fewer settings" if unfolded else "+ More settings")

    def fill(self, settings: Settings) -> None:
        for name, field in self.fields.items():
            value = getattr(settings, name)
            field.blockSignals(True)
            if isinstance(field, QCheckBox):
                field.setChecked(value)
            elif isinstance(field, QComboBox):
                field.setCurrentText(as_text(value))
            else:
                field.setText(as_text(value))
            field.blockSignals(False)
        self._on_edit()

    def settings(self) -> Settings:
        """Raises InputError, in the words of the command line."""
        return self._model.settings_type.of({name: _value(f) for name, f in self.fields.items()})

    def _on_edit(self) -> None:
        try:
            settings = self.settings()
        except InputError:
            settings = None
        matching = (name for name in self._model.presets if self._model.preset(name) == settings)
        self.presets.show_choice(next(matching, None))
        for name, field in self.fields.items():
            invalid = not self._specs[name].accepts(_value(field))
            if invalid != bool(field.property("invalid")):
                field.setProperty("invalid", invalid)
                field.style().polish(field)
        self.edited.emit()


def _value(field: Field) -> object:
    if isinstance(field, QCheckBox):
        return field.isChecked()
    return field.currentText() if isinstance(field, QComboBox) else field.text()
