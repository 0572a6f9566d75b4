"""Choosing one of several: rows of buttons of which one is down, and drop-down lists."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from digitpad.errors import excerpt
from digitpad.gui import theme
from digitpad.gui.widgets.basic import Button, plain_caption, plain_tip, row
from digitpad.gui.widgets.listening import discard, listen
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
        self._row = row(gap=4)
        self.setLayout(self._row)
        for key, (text, tip) in options.items():
            self.add_option(key, text, tip)

    def add_option(self, key: str, text: str, tip: str) -> None:
        button = self.buttons[key] = Button(text, tip)
        button.setCheckable(True)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.toggled.connect(lambda _: self._choose(key))  # a screen reader sends no click
        self._row.addWidget(button)

    def remove_option(self, key: str) -> None:
        discard(self.buttons.pop(key))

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
    """There is room for only one student's file: the one that was selected last."""

    def __init__(self, models: ActiveModels) -> None:
        options = {kind: (model.title, model.summary) for kind, model in KINDS.items()}
        super().__init__(options)
        self._models, self._file = models, ""
        for kind in KINDS:
            self._colour(kind)
        self.chosen.connect(models.select)
        listen(self, models.selection_changed, self._refresh)
        listen(self, models.kinds_changed, self._refresh)
        self._refresh()

    def _colour(self, kind: str) -> None:
        colour = theme.model_colour(kind)
        self.buttons[kind].setFont(theme.zoomed(theme.font(bold=True)))
        self.buttons[kind].setStyleSheet(
            f"QPushButton {{ color: {colour}; }} QPushButton:checked "
            f"{{ color: {theme.CARD}; background: {colour}; border-color: {colour}; }}"
        )

    def _refresh(self) -> None:
        models = self._models
        files = [kind for kind in models.kinds if kind not in KINDS]
        file = next((kind for kind in (models.selected, self._file, *files) if kind in files), "")
        if file != self._file and self._file:
            self.remove_option(self._file)
        if file != self._file and file:
            title = models.title(file)
            short = title if len(title) <= 12 else excerpt(title.rpartition(".")[0] or title, 11)
            self.add_option(file, plain_caption(short), plain_tip(title))
            self._colour(file)
        self._file = file
        self.show_choice(models.selected)
