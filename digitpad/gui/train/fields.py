"""The control for one value of a setting."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSizePolicy

from digitpad.models.specs import Spec, as_text

Field = QCheckBox | QComboBox | QLineEdit


def field_for(spec: Spec, on_edit: Callable[[], object]) -> Field:
    field: Field
    if spec.switch:
        field = QCheckBox(spec.label if spec.main else "")
        field.toggled.connect(lambda: on_edit())
    elif spec.number is None:
        field = QComboBox()
        field.addItems(spec.words)
        field.view().setMinimumWidth(field.sizeHint().width())
        field.currentTextChanged.connect(lambda: on_edit())
    else:
        field = QLineEdit()
        field.textChanged.connect(lambda: on_edit())
    field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    field.setAccessibleName(spec.label)
    takes = f" Enter {spec.allowed}." if spec.number and not spec.per_layer else ""
    field.setToolTip(f"<qt>{spec.help}{takes}</qt>")
    return field


def value_of(field: Field) -> object:
    if isinstance(field, QCheckBox):
        return field.isChecked()
    return field.currentText() if isinstance(field, QComboBox) else field.text()


def show_value(field: Field, value: object) -> None:
    with QSignalBlocker(field):
        if isinstance(field, QCheckBox):
            field.setChecked(bool(value))
        elif isinstance(field, QComboBox):
            field.setCurrentText(as_text(value))
        else:
            field.setText(value if isinstance(value, str) else as_text(value))


def mark_invalid(field: Field, invalid: bool) -> None:
    if invalid != bool(field.property("invalid")):
        field.setProperty("invalid", invalid)
        field.style().polish(field)
