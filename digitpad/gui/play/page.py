"""What Play's pages share: large type and large buttons, in step with the screen's size."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Label
from digitpad.gui.widgets.painter import CENTRE, fitted
from digitpad.state.play.visit import Play

BUTTON_HEIGHT = 64


class Sizes:
    """Lengths are given for a screen of 1280×720."""

    def __init__(self, scale: float) -> None:
        self.scale = scale

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def gap(self, length: float) -> int:
        """For `row` and `column`, which apply the window's zoom."""
        return round(length * self.scale / theme.ZOOM)

    def label(self, size: int, text: str = "", bold: bool = False, colour: str = "") -> Label:
        label = Label(text, colour=colour, wrap=not bold).yielding()
        label.setFont(theme.font(self.px(size), bold))
        label.setAlignment(CENTRE)
        return label

    def fit(self, label: Label, text: str, size: int) -> None:
        """One line, in smaller type if need be."""
        shown, font = fitted(text, self.px(size), True, max(label.width(), self.px(300)))
        label.setText(shown)
        if font.pixelSize() != label.font().pixelSize():
            label.setFont(font)

    def button(self, text: str, do: Callable[[], object], main: bool = False) -> QPushButton:
        button = QPushButton(text)
        button.setFont(theme.font(self.px(24), True))
        button.setFixedHeight(self.px(BUTTON_HEIGHT))
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setProperty("main", main)
        button.setProperty("snug", True)
        button.clicked.connect(lambda: do())
        return button


class Page(QWidget):
    def __init__(self, play: Play, sizes: Sizes) -> None:
        super().__init__()
        self.play, self.sizes = play, sizes

    def refresh(self) -> None:
        raise NotImplementedError
