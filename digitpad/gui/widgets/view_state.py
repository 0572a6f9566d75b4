"""What the user has typed or chosen in a view, kept while the views are made again."""

from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QAbstractButton, QLineEdit

from digitpad.gui.widgets.choices import Choices, Picker
from digitpad.gui.widgets.slider import ValueSlider
from digitpad.state.workspace import Workspace


class _Kept(QObject):
    """A child of the view, so that `store_view_state` can find it."""

    def __init__(self, view: QObject, key: str, names: tuple[str, ...]) -> None:
        super().__init__(view)
        self.key, self.names = key, names


def keep(view: QObject, workspace: Workspace, key: str, *names: str) -> None:
    """Carry these attributes over from the last view with this key, and on to the next.

    If an attribute is a control, its value is what is kept. Call it once the controls exist.
    """
    _Kept(view, key, names)
    for name, value in workspace.view_state.get(key, {}).items():
        _write(view, name, value)


def store_view_state(views: QObject, workspace: Workspace) -> None:
    """Call it just before the views are replaced."""
    for kept in views.findChildren(_Kept):
        workspace.view_state[kept.key] = {name: _read(kept.parent(), name) for name in kept.names}


def _read(view: object, name: str) -> object:
    match attribute := getattr(view, name):
        case Choices() | Picker() | ValueSlider():
            return attribute.value
        case QAbstractButton():
            return attribute.isChecked()
        case QLineEdit():
            return attribute.text()
    return attribute


def _write(view: object, name: str, value: Any) -> None:
    match attribute := getattr(view, name):
        case Choices():
            attribute.show_choice(value)
        case Picker() | ValueSlider():
            attribute.show_value(value)
        case QAbstractButton():
            attribute.setChecked(value)
        case QLineEdit():
            attribute.setText(value)
        case _:
            setattr(view, name, value)
