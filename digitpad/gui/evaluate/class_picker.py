"""Choosing one class: a row of buttons, or a list if there are too many for that."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from digitpad.data.classes import Classes
from digitpad.gui import theme
from digitpad.gui.widgets.basic import plain_caption, plain_tip, row
from digitpad.gui.widgets.choices import Choices, Picker

MOST_BUTTONS = 10
MOST_LETTERS = 24  # of all the names together; with more, the buttons have the classes' numbers


class ClassPicker(QWidget):
    chosen = Signal(int)

    def __init__(self, name: str, tip: str) -> None:
        """`tip` has {} for a class's name."""
        super().__init__()
        self._tip = tip
        self._classes: Classes | None = None
        self._choices = Choices({str(label): ("", "") for label in range(MOST_BUTTONS)})
        self._choices.chosen.connect(lambda key: self.chosen.emit(int(key)))
        self.buttons = self._choices.buttons
        self.list = Picker(name, tip.format("this class"))
        self.list.setMinimumWidth(theme.px(150))
        self.list.picked.connect(self.chosen.emit)
        self.setLayout(row(self._choices, self.list))

    def show_classes(self, classes: Classes, chosen: int) -> None:
        if classes != self._classes:
            self._classes = classes
            self._offer(classes)
        self._choices.show_choice(str(chosen))
        self.list.show_value(chosen)

    def _offer(self, classes: Classes) -> None:
        self._choices.setVisible(len(classes) <= MOST_BUTTONS)
        self.list.setVisible(len(classes) > MOST_BUTTONS)
        self.list.offer(dict(enumerate(classes.names)), None)
        names_fit = sum(map(len, classes.names)) <= MOST_LETTERS
        for label, button in enumerate(self.buttons.values()):
            button.setVisible(label < len(classes))
            if label < len(classes):
                button.setText(plain_caption(classes[label]) if names_fit else str(label))
                button.setAccessibleName(classes[label])
                button.setToolTip(plain_tip(self._tip.format(classes[label])))
