"""Choosing one of a model's classes: buttons if they fit in a row, or else a combo box."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QWidget

from digitpad.data.classes import Classes
from digitpad.gui.widgets.basic import Button, plain_caption, plain_tip, row
from digitpad.gui.widgets.choices import Picker

ROOM = 30  # in characters, counting two for each button's margins; the ten digits just fit


class ClassButtons(QWidget):
    """With `usual`, one class is shown as chosen. With `action`, choosing one does something."""

    chosen = Signal(object)  # a label, or None for the usual one

    def __init__(self, name: str, tip: str, *, usual: str = "", action: str = "") -> None:
        """`tip` has {} for a class's name."""
        super().__init__()
        self.setAccessibleName(name)
        self._tip, self._usual = tip, usual
        self._classes: Classes | None = None
        self._fixed: int | None = None
        self._shown: tuple[int | None, int | None] | None = None
        self.buttons: list[Button] = []
        self.combo = Picker(name, tip.format("this class"))
        self._row = row((self.combo, 1), gap=2)
        self.setLayout(self._row)
        self.combo.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # The arrow keys go through a combo box's entries, so an action needs its own button.
        self.confirm = Button(action, tip.format("as chosen"))
        self.confirm.clicked.connect(lambda: self.chosen.emit(self.combo.value))
        self._row.addWidget(self.confirm)
        if usual:
            self.combo.picked.connect(self.chosen)

    def offer(self, classes: Classes) -> None:
        if classes == self._classes:
            return
        self._classes, self._shown = classes, None
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = []
        do_fit = sum(len(name) + 2 for name in classes.names) <= ROOM
        self.combo.setVisible(not do_fit)
        self.confirm.setVisible(not do_fit and not self._usual)
        self.combo.offer(self._options(classes), None)
        previous: QWidget = self.confirm
        for label, name in enumerate(classes.names if do_fit else ()):
            button = Button(plain_caption(name), plain_tip(self._tip.format(name)))
            button.setAccessibleName(f"{self.accessibleName()} {name}")
            button.setCheckable(bool(self._usual))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            # A screen reader toggles a checkable button without clicking it.
            pressed = button.toggled if self._usual else button.clicked
            pressed.connect(partial(self._click, label))
            self._row.addWidget(button)
            button.show()
            QWidget.setTabOrder(previous, button)
            self.buttons.append(button)
            previous = button

    def _options(self, classes: Classes) -> dict[int | None, str]:
        options: dict[int | None, str] = {None: self._usual} if self._usual else {}
        options.update(enumerate(classes.names))
        return options

    def _click(self, label: int, _checked: bool = False) -> None:
        """A second click goes back to the usual one."""
        self._shown = None  # the click has toggled the button
        self.chosen.emit(None if label == self._fixed else label)

    def show_choice(self, fixed: int | None, in_use: int | None) -> None:
        """`fixed` is the user's choice, if there is one."""
        if (fixed, in_use) == self._shown:
            return
        self._fixed, self._shown = fixed, (fixed, in_use)
        for label, button in enumerate(self.buttons):
            with QSignalBlocker(button):
                button.setChecked(label == in_use)
        self.combo.setCurrentIndex(0 if fixed is None else fixed + 1)
