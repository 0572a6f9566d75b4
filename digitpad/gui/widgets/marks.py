"""Painting a chart's marks."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPolygonF

from digitpad.charts.chart import (
    SHAPES,
    Arrow,
    Bars,
    Cells,
    Chart,
    Dots,
    Line,
    Mark,
    Note,
    Regions,
    Rule,
)
from digitpad.gui import theme
from digitpad.gui.widgets.images import input_image, regions_image

_CORNERS = {
    "square": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "triangle": [(0, -1.3), (1.2, 0.9), (-1.2, 0.9)],
    "diamond": [(0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)],
    "down": [(0, 1.3), (1.2, -0.9), (-1.2, -0.9)],
}
_SIDES = {"above": (0, -1), "below": (0, 1), "left": (-1, 0), "right": (1, 0), "on": (0, 0)}
_CENTRED = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip)
_FAR = 20_000  # pixels; Qt is slow to clip a dashed line that runs further off


def _points(x: np.ndarray, y: np.ndarray) -> list[QPointF]:
    return [*map(QPointF, x.tolist(), y.tolist())]


@dataclass
class Frame:
    """Where a chart is on the screen, and how large its type and lines are."""

    chart: Chart
    box: QRectF
    ranges: list[list[float]]  # the places at the edges of the box: across, and up
    zoom: float

    def pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        (left, right), (low, high), box = *self.ranges, self.box
        across = box.left() + box.width() * (self.chart.x.place(x) - left) / (right - left)
        down = box.bottom() - box.height() * (self.chart.y.place(y) - low) / (high - low)
        return across.clip(-_FAR, _FAR), down.clip(-_FAR, _FAR)

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(*map(float, self.pixels(x, y)))

    def values_at(self, point: QPointF) -> tuple[float, float]:
        """A point outside the box counts as on its edge."""
        (left, right), (low, high), box = *self.ranges, self.box
        across = min(1, max(0, (point.x() - box.left()) / box.width()))
        up = min(1, max(0, (box.bottom() - point.y()) / box.height()))
        return (
            self.chart.x.value_at(left + across * (right - left)),
            self.chart.y.value_at(low + up * (high - low)),
        )

    def pen(self, colour: str, width: float, dashed: bool = False) -> QPen:
        pen = QPen(QColor(theme.colour(colour)), width * self.zoom)
        pen.setStyle(Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
        return pen

    def paint(self, painter: QPainter, mark: Mark) -> None:
        match mark:
            case Line():
                self._line(painter, mark)
            case Dots():
                self.dots(painter, *self.pixels(mark.x, mark.y), mark)
            case Bars():
                self._bars(painter, mark)
            case Rule():
                self._rule(painter, mark)
            case Note():
                self._note(painter, mark)
            case Arrow():
                self._arrow(painter, mark)
            case Cells():
                self._cells(painter, mark)
            case Regions():
                (left, right), (low, high) = self.chart.span("x"), self.chart.span("y")
                box = QRectF(self.point(left, high), self.point(right, low))
                painter.drawImage(box, regions_image(mark.classes[::-1], mark.colours))

    def _note(self, painter: QPainter, note: Note) -> None:
        low, high = self.ranges[1]
        if self.box.height() >= note.row_height * self.zoom * abs(high - low):
            at = self.point(note.x, note.y)
            self.label(painter, at, note.text, note.colour, note.side, is_small=note.is_small)

    def _line(self, painter: QPainter, line: Line) -> None:
        x, y = self.pixels(line.x, line.y)
        drawn = np.isfinite(x + y)
        pen = self.pen(line.colour, line.width, line.dashed)
        if line.dashed:
            painter.setPen(pen)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPath(pyqtgraph.arrayToQPath(x, y, connect="finite"))
        elif len(starts := np.flatnonzero(drawn[:-1] & drawn[1:])):
            # Piece by piece, which is many times quicker than one wide path.
            ends = np.column_stack([starts, starts + 1]).ravel()
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawLines(_points(x[ends], y[ends]))
        places = np.flatnonzero(drawn)
        if line.marked != "none" or len(places) == 1:
            places = places if line.marked == "all" else places[-1:]
            self.dots(painter, x[places], y[places], Dots([], [], line.colour, shape=line.shape))

    def dots(self, painter: QPainter, x: np.ndarray, y: np.ndarray, dots: Dots) -> None:
        drawn, radius = np.isfinite(x + y), dots.size * self.zoom / 2
        points, shape = _points(x[drawn], y[drawn]), SHAPES[dots.shape % len(SHAPES)]
        if points and shape == "circle" and not dots.hollow:
            pen = self.pen(dots.colour, dots.size)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawPoints(points)
            return
        colour = QColor(theme.colour(dots.colour))
        painter.setPen(self.pen(dots.colour, 2) if dots.hollow else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(0, 0, 0, 0) if dots.hollow else colour)
        outline = QPolygonF([QPointF(*corner) * radius for corner in _CORNERS.get(shape, [])])
        for point in points:
            if shape == "circle":
                painter.drawEllipse(point, radius, radius)
            else:
                painter.drawPolygon(outline.translated(point))

    def _bars(self, painter: QPainter, bars: Bars) -> None:
        (left, right), colour = self.ranges[0], QColor(theme.colour(bars.colour))
        width = bars.width * self.box.width() / (right - left)
        foot = self.box.bottom() if self.chart.y.scale == "log" else self.pixels(1, 0)[1]
        colour.setAlphaF(bars.opacity)
        for x, y in np.column_stack(self.pixels(bars.x, bars.y)).tolist():
            if math.isfinite(x + y):
                painter.fillRect(QRectF(x - width / 2, y, width, foot - y).normalized(), colour)

    def _cells(self, painter: QPainter, cells: Cells) -> None:
        rows, columns = cells.values.shape
        whole = QRectF(self.point(0, 0), self.point(columns, -rows))
        painter.drawImage(whole, input_image(cells.values))
        width, height = whole.width() / columns, whole.height() / rows
        painter.setPen(QPen(theme.mix(theme.PAD, theme.ON_PAD, 0.3), 1))
        for x in np.linspace(whole.left(), whole.right(), columns + 1).tolist():
            painter.drawLine(QPointF(x, whole.top()), QPointF(x, whole.bottom()))
        for y in np.linspace(whole.top(), whole.bottom(), rows + 1).tolist():
            painter.drawLine(QPointF(whole.left(), y), QPointF(whole.right(), y))
        if cells.texts is None:
            return
        size = min(height, 1.6 * width / len(cells.texts.flat[0]), 16 * self.zoom)
        painter.setFont(theme.number_font(max(6, int(size))))
        on_paper, on_ink = QColor(theme.INK), QColor(theme.PAD)
        for (row, column), value in np.ndenumerate(cells.values):
            box = QRectF(whole.left() + column * width, whole.top() + row * height, width, height)
            painter.setPen(on_ink if value > 0.45 else on_paper if value else QColor(theme.ON_PAD))
            painter.drawText(box, _CENTRED, str(cells.texts[row, column]))

    def _rule(self, painter: QPainter, rule: Rule) -> None:
        box, at = self.box, self.point(1 if rule.x is None else rule.x, rule.y or 0)
        if rule.x is None:
            start, end = QPointF(box.left(), at.y()), QPointF(box.right(), at.y())
        else:
            start, end = QPointF(at.x(), box.bottom()), QPointF(at.x(), box.top())
        painter.setPen(self.pen(rule.colour, rule.width, rule.dashed))
        painter.drawLine(start, end)
        self.label(painter, end, rule.text, rule.colour, "above" if rule.x is None else "right")

    def _arrow(self, painter: QPainter, arrow: Arrow) -> None:
        start, end = self.point(*arrow.start), self.point(*arrow.end)
        length = math.hypot((end - start).x(), (end - start).y())
        if length > 2:
            back = (start - end) * (min(length, 4 * arrow.width * self.zoom) / length)
            side = QPointF(-back.y(), back.x()) * 0.45
            painter.setPen(self.pen(arrow.colour, arrow.width))
            painter.drawLine(start, end + back)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colour(arrow.colour)))
            painter.drawPolygon([end, end + back + side, end + back - side])

    def label(
        self,
        painter: QPainter,
        at: QPointF,
        text: str,
        colour: str,
        side: str,
        boxed: bool = False,
        is_small: bool = False,
    ) -> None:
        """Beside a point, and moved as far as it takes to stay inside the chart."""
        if not (text and math.isfinite(at.x() + at.y())):
            return
        font = theme.number_font(round(14 * self.zoom), bold=not boxed)
        if is_small:
            font = theme.font(round(12 * self.zoom))
        margin, gap = (6 if boxed else 2) * self.zoom, (12 if boxed else 5) * self.zoom
        box = QRectF(QPointF(), QFontMetricsF(font).size(0, text)).adjusted(
            0, 0, 2 * margin, margin
        )
        across, down = _SIDES[side]
        away = QPointF(across * (box.width() / 2 + gap), down * (box.height() / 2 + gap))
        box.moveCenter(at + away)
        box.moveLeft(max(self.box.left() + 1, min(box.left(), self.box.right() - box.width())))
        box.moveTop(max(self.box.top(), min(box.top(), self.box.bottom() - box.height() - 1)))
        backing = QColor(theme.CARD)
        backing.setAlphaF(1 if boxed else 0.75)
        painter.setPen(self.pen(colour, 1) if boxed else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(backing)
        painter.drawRoundedRect(box, 3, 3)
        painter.setFont(font)
        painter.setPen(QColor(theme.TEXT if boxed else theme.colour(colour)))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
