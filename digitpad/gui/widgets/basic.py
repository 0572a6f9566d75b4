"""Labels, cards and layouts with the project's defaults."""

import html

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QPaintEvent,
    QPalette,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from digitpad.gui import theme
from digitpad.gui.widgets.painter import (
    LEFT,
    RIGHT,
    Painter,
)

STRETCH = None
ARROWS: dict[int, tuple[int, int]] = {  # steps across, and up
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}

Item = QWidget | QLayout | None


class Label(QLabel):
    """Plain text always: a user's file name is never taken for HTML."""

    def __init__(
        self,
        text: str = "",
        size: int = theme.TEXT_SIZE,
        *,
        bold: bool = False,
        colour: str = "",
        wrap: bool = False,
        tip: str = "",
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setFont(theme.zoomed(theme.font(size, bold)))
        self.setWordWrap(wrap)
        self.setToolTip(tip)
        self._colour = ""
        self.set_colour(colour or theme.TEXT)

    def set_colour(self, colour: str) -> None:
        if colour != self._colour:  # under a style sheet, a new palette is slow
            self._colour = colour
            self._use_colour()

    def _use_colour(self) -> None:
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.WindowText, QColor(self._colour))
        self.setPalette(palette)

    def showEvent(self, event: QShowEvent) -> None:
        self._use_colour()  # a style sheet puts an older palette back when a parent changes

    def yielding(self) -> "Label":
        """Take the width that is on offer: a long text must not push the window wider."""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        return self

    def paintEvent(self, event: QPaintEvent) -> None:
        """A line that is too long gets an ellipsis."""
        metrics, text = self.fontMetrics(), self.text()
        if self.wordWrap() or metrics.horizontalAdvance(text) <= self.width():
            super().paintEvent(event)
            return
        with Painter(self) as painter:
            is_right, modes = self.alignment() == RIGHT, Qt.TextElideMode
            end = modes.ElideLeft if is_right else modes.ElideRight
            short = metrics.elidedText(text, end, self.width())
            painter.text(QRectF(self.rect()), short, self.font(), self._colour, LEFT)


class Button(QPushButton):
    """In a narrow window it gives up its margins, and not its text."""

    def __init__(self, text: str, tip: str) -> None:
        super().__init__(text)
        self.setToolTip(tip)
        self.setProperty("snug", True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return super().sizeHint()

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(theme.px(18), 0)


def text_field(name: str, tip: str, longest: int) -> QLineEdit:
    field = QLineEdit()
    field.setAccessibleName(name)
    field.setToolTip(tip)
    field.setMaxLength(longest)
    return field


def plain_caption(text: str) -> str:
    """For a button or a menu, where a single & would mark a shortcut."""
    return text.replace("&", "&&")


def plain_tip(text: str) -> str:
    """A tooltip that shows `text` as it is. Qt would take anything like a tag for HTML."""
    return f"<qt>{html.escape(text)}</qt>"


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item | tuple[Item, int], ...], gap: int
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(theme.px(gap))
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def row(*items: Item | tuple[Item, int], gap: int = 8) -> QBoxLayout:
    """An item may be paired with its stretch factor."""
    return _box(QBoxLayout.Direction.LeftToRight, items, gap)


def column(*items: Item | tuple[Item, int], gap: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap)


def scrolling(layout: QLayout) -> QScrollArea:
    """It scrolls up and down, and has no frame or background of its own."""
    holder = QWidget()
    holder.setLayout(layout)
    area = QScrollArea()
    area.setWidget(holder)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    holder.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def card(layout: QLayout, margin: int = 10) -> QFrame:
    frame = QFrame()
    frame.setProperty("card", True)
    layout.setContentsMargins(*[theme.px(margin)] * 4)
    frame.setLayout(layout)
    return frame
