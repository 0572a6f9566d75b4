"""Labels, cards and layouts with the project's defaults."""

import html
from functools import cache, lru_cache
from typing import Self

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QPixmap,
    QShowEvent,
)
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QLayout, QPushButton, QSizePolicy, QWidget

from digitpad.gui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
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
        if colour != self._colour:  # under a style sheet, a new palette is dear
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


def card(layout: QLayout, margin: int = 10) -> QFrame:
    frame = QFrame()
    frame.setProperty("card", True)
    layout.setContentsMargins(*[theme.px(margin)] * 4)
    frame.setLayout(layout)
    return frame


_colour, _flags = cache(QColor), cache(int)  # PySide is slow to convert names and flags


@lru_cache(maxsize=500)
def fitted(text: str, size: int, bold: bool, width: int) -> tuple[str, QFont]:
    """In smaller type if need be, and then cut short."""
    full = QFontMetrics(theme.number_font(size, bold)).horizontalAdvance(text)
    font = theme.number_font(
        min(size, max(min(11, size * 4 // 5), size * width // max(full + 1, 1))), bold
    )
    return QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, width), font


def blank_like(widget: QWidget, colour: str) -> QPixmap:
    """To paint on once, in place of painting the widget again and again."""
    pixmap = QPixmap(widget.size() * widget.devicePixelRatio())
    pixmap.setDevicePixelRatio(widget.devicePixelRatio())
    pixmap.fill(colour)
    return pixmap


def room_of(widget: QWidget) -> QRectF:
    """All of it, in the units of a Painter with the theme's zoom."""
    return QRectF(0, 0, widget.width() / theme.ZOOM, widget.height() / theme.ZOOM)


class Painter(QPainter):
    def __init__(self, surface: QWidget | QPixmap, zoom: float = 1) -> None:
        super().__init__(surface)
        if zoom != 1:
            self.scale(zoom, zoom)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)

    def __enter__(self) -> Self:
        return self

    def text(
        self, box: QRectF, text: str, font: QFont, colour: str = "", align: int = CENTRE
    ) -> None:
        self.setFont(font)
        self.setPen(_colour(colour or theme.TEXT))
        self.drawText(box, _flags(align), text)

    def name(
        self, box: QRectF, text: str, font: QFont, colour: str = "", align: int = CENTRE
    ) -> None:
        """A user's word, made to fit."""
        if len(text) > 1:
            text, font = fitted(text, font.pixelSize(), font.bold(), int(box.width()))
        self.text(box, text, font, colour, align)

    def box(
        self,
        box: QRectF,
        fill: str | QColor,
        radius: float = 4,
        outline: str = "",
        width: float = 1,
    ) -> None:
        self.setPen(QPen(QColor(outline), width) if outline else QPen(Qt.PenStyle.NoPen))
        self.setBrush(QColor(fill))
        self.drawRoundedRect(box, radius, radius)

    def frame(self, box: QRectF, colour: str, width: float = 1) -> None:
        self.setPen(QPen(_colour(colour), width))
        self.setBrush(Qt.BrushStyle.NoBrush)
        self.drawRect(box.adjusted(-width / 2, -width / 2, width / 2, width / 2))

    def line(self, start: QPointF, end: QPointF, colour: str | QColor, width: float = 1) -> None:
        self.setPen(QPen(QColor(colour), width))
        self.drawLine(start, end)

    def polyline(self, points: list[QPointF], colour: str, width: float = 1) -> None:
        self.setPen(QPen(_colour(colour), width))
        self.drawPolyline(points)

    def dots(self, points: list[QPointF], colour: str | QColor, size: float) -> None:
        self.setPen(QPen(QColor(colour), size, c=Qt.PenCapStyle.RoundCap))
        self.drawPoints(points)

    def disc(
        self, centre: QPointF, radius: float, fill: str | QColor, outline: str, width: float = 1
    ) -> None:
        self.setPen(QPen(_colour(outline), width))
        self.setBrush(QColor(fill))
        self.drawEllipse(centre, radius, radius)

    def picture(self, frame: QRectF, image: QImage) -> None:
        """As large as fits, in the middle. An enlarged one keeps its square pixels."""
        size = image.size().toSizeF().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio)
        box = QRectF(frame.topLeft(), size)
        box.moveCenter(frame.center())
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, image.width() > box.width())
        self.drawImage(box, image)
