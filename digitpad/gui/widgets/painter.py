"""Painting by hand, with the project's defaults."""

from functools import cache, lru_cache
from typing import Self

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QPainter,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
_flags = cache(int)  # PySide is slow to convert flags, and the names of colours


@cache
def _colour(name: str) -> QColor:
    """`cache(QColor)` would ask PySide for the class's documentation, which slows the launch."""
    return QColor(name)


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
        self.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # no JPEG in a PDF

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
