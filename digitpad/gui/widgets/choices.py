"""Choosing one of several: rows of buttons of which one is down, and drop-down lists."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Button, row
from digitpad.gui.widgets.listening import listen
from digitpad.models.registry import KINDS
from digitpad.state.active_models import ActiveModels
from digitpad.state.workspace import Workspace
from digitpad.storage.preferences import as_id


class Choices(QWidget):
    chosen = Signal(str)  # by the user
    shown = Signal(str)

    def __init__(self, options: dict[str, tuple[str, str]]) -> None:
        """`options` gives each key its text and its tooltip."""
        super().__init__()
        self.value: str | None = None
        self.buttons: dict[str, Button] = {}
        self._is_showing = False  # while true, a button that toggles is not the user's doing
        for key, (text, tip) in options.items():
            button = self.buttons[key] = Button(text, tip)
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            # A screen reader's Toggle action sends no click.
            button.toggled.connect(lambda _, key=key: self._choose(key))
        self.setLayout(row(*self.buttons.values(), gap=4))

    def _choose(self, key: str) -> None:
        if not self._is_showing:
            self.show_choice(key)
            self.chosen.emit(key)

    def show_choice(self, key: str | None) -> None:
        self.value, self._is_showing = key, True
        for option, button in self.buttons.items():
            button.setChecked(option == key)
        self._is_showing = False
        self.shown.emit(key or "")


def remember(
    choices: Choices, workspace: Workspace, name: str, show: Callable[[str], None]
) -> None:
    """Makes the choice part of the project. The first is the usual one."""

    def restore() -> None:
        key = as_id(workspace.open_views.get(name, ""))
        show(key if key in choices.buttons else next(iter(choices.buttons)))

    choices.shown.connect(lambda key: workspace.open_views.update({name: key}))
    choices.chosen.connect(show)
    listen(choices, workspace.replaced, restore)
    restore()


class Picker(QComboBox):
    """A list of users' texts, each with a value."""

    picked = Signal(object)

    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(tip)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(7)
        self._options: dict[Any, str] = {}
        self._early_value: object = None  # set before there was anything to choose from
        self.activated.connect(lambda: self.picked.emit(self.value))

    @property
    def value(self) -> Any:
        return [*self._options][self.currentIndex()] if self._options else self._early_value

    def show_value(self, value: object) -> None:
        self._early_value = value
        self.setCurrentIndex([*self._options].index(value) if value in self._options else 0)

    def offer(self, options: dict[Any, str], value: object) -> None:
        """A value that is not on offer gives the first."""
        if [*options.items()] != [*self._options.items()]:
            self._options = options
            self.clear()
            self.addItems([*options.values()])
            self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        self.show_value(value)


class ModelPicker(Choices):
    def __init__(self, models: ActiveModels) -> None:
        super().__init__({kind: (model.title, model.summary) for kind, model in KINDS.items()})
        for kind, button in self.buttons.items():
            colour = theme.model_colour(kind)
            button.setFont(theme.zoomed(theme.font(bold=True)))
            button.setStyleSheet(
                f"QPushButton {{ color: {colour}; }} QPushButton:checked "
                f"{{ color: {theme.CARD}; background: {colour}; border-color: {colour}; }}"
            )
        self.chosen.connect(models.select)
        listen(self, models.selection_changed, lambda: self.show_choice(models.selected))
        self.show_choice(models.selected)
