"""Rows of buttons of which one is down."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Button, row
from digitpad.models.registry import KINDS
from digitpad.project.shelf import Shelf


class Choices(QWidget):
    chosen = Signal(str)

    def __init__(self, options: dict[str, tuple[str, str]]) -> None:
        """`options` gives each key its text and its tooltip."""
        super().__init__()
        self.buttons: dict[str, Button] = {}
        for key, (text, tip) in options.items():
            button = self.buttons[key] = Button(text, tip)
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda _=False, key=key: self._choose(key))
        self.setLayout(row(*self.buttons.values(), gap=4))

    def _choose(self, key: str) -> None:
        self.show_choice(key)
        self.chosen.emit(key)

    def show_choice(self, key: str | None) -> None:
        for option, button in self.buttons.items():
            button.setChecked(option == key)


class ModelPicker(Choices):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__({kind: (model.title, model.summary) for kind, model in KINDS.items()})
        for kind, button in self.buttons.items():
            colour = theme.model_colour(kind)
            button.setFont(theme.font(bold=True))
            button.setStyleSheet(
                f"QPushButton {{ color: {colour}; }} QPushButton:checked "
                f"{{ color: {theme.CARD}; background: {colour}; border-color: {colour}; }}"
            )
        self.chosen.connect(shelf.select)
        shelf.selection_changed.connect(lambda: self.show_choice(shelf.selected))
        self.show_choice(shelf.selected)
