"""A chart's title and key, flowing over as many lines as they need."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from digitpad.charts.chart import Axis, Chart, Dots, Line, Series
from digitpad.gui import theme
from digitpad.gui.widgets.marks import Frame
from digitpad.gui.widgets.painter import LEFT, Painter

LINE_HEIGHT, SAMPLE, GAP = 20, 26, 12
PROJECTOR_ZOOM, PROJECTOR_TITLE = 1.4, 17  # together, the 24 pixels that the back row needs
_WRAPPED = LEFT | Qt.TextFlag.TextWordWrap
NO_CHART = Chart("", Axis(""), Axis(""), [])


def title_font(size: int, zoom: float) -> QFont:
    return theme.font(round(zoom * (PROJECTOR_TITLE if zoom >= PROJECTOR_ZOOM else size)), True)


def paint_dot(painter: QPainter, x: float, y: float, dot: Dots, zoom: float) -> None:
    Frame(NO_CHART, QRectF(), [], zoom).dots(painter, np.array([x]), np.array([y]), dot)


@dataclass
class Key:
    title: str
    series: list[Series]
    width: float
    zoom: float

    def __post_init__(self) -> None:
        self._series = [one for one in self.series if getattr(one, "in_key", True)]
        self._bold, self._plain = title_font(16, self.zoom), theme.font(round(14 * self.zoom))
        self._boxes, self._line = [], LINE_HEIGHT * self.zoom
        metrics = QFontMetricsF(self._bold)
        left, top = metrics.horizontalAdvance(self.title), 0.0
        self._title_box = QRectF(0, 0, self.width, self._line)
        if left > self.width:  # a second line; more would leave a small chart no room
            self._title_box.setHeight(2 * metrics.height())
        widths = [
            QFontMetricsF(self._plain).horizontalAdvance(one.name) + (SAMPLE + GAP) * self.zoom
            for one in self._series
        ]
        if left + sum(widths) <= self.width:  # beside the title, on the right
            left = self.width - sum(widths) + GAP * self.zoom / 2 if self.title else 0
        elif self.title:
            left, top = 0, self._title_box.height()
        for width in widths:
            if left and left + width - GAP * self.zoom > self.width:
                left, top = 0, top + self._line
            self._boxes.append(QRectF(left, top, width, self._line))
            left += width
        self.height = (
            top + self._line if widths else self._title_box.height() if self.title else 0.0
        )

    def paint(self, painter: QPainter) -> None:
        painter.setFont(self._bold)
        painter.setPen(QColor(theme.TEXT))
        painter.drawText(self._title_box, _WRAPPED, self.title)
        frame, sample = Frame(NO_CHART, QRectF(), [], self.zoom), SAMPLE * self.zoom
        for series, box in zip(self._series, self._boxes, strict=True):
            middle, reach = QPointF(box.left() + 0.42 * sample, box.center().y()), 0.4 * sample
            shape, hollow = getattr(series, "shape", 1), getattr(series, "hollow", False)
            if isinstance(series, Line):
                painter.setPen(frame.pen(series.colour, min(series.width, 3), series.dashed))
                painter.drawLine(middle - QPointF(reach, 0), middle + QPointF(reach, 0))
            is_dashed = isinstance(series, Line) and series.dashed  # a mark would hide the gap
            if getattr(series, "marked", "") != "none" and not is_dashed:
                dot = Dots([], [], series.colour, size=10, shape=shape, hollow=hollow)
                paint_dot(painter, middle.x(), middle.y(), dot, self.zoom)
            painter.setFont(self._plain)
            painter.setPen(QColor(theme.TEXT))
            painter.drawText(box.adjusted(sample, 0, 0, 0), LEFT, series.name)


class KeyView(QWidget):
    """A key on its own, for charts that share one."""

    def __init__(self) -> None:
        super().__init__()
        self.key = Key("", [], 0, theme.ZOOM)

    def show_series(self, series: list[Series], title: str = "") -> None:
        before, self.key = self.key.height, Key(title, series, self.width(), self.key.zoom)
        if self.key.height != before:
            self.updateGeometry()
        self.update()

    def set_zoom(self, zoom: float) -> None:
        self.key.zoom = 1.15 * zoom  # it then stands on its own, and has the room

    def sizeHint(self) -> QSize:
        return QSize(100, max(theme.px(LINE_HEIGHT), round(self.key.height)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_series(self.key.series, self.key.title)

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            painter.translate(0, (self.height() - self.key.height) // 2)
            self.key.paint(painter)
