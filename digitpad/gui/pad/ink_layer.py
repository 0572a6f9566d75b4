"""The smooth strokes as a picture, to which each frame adds only what is new."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.painter import Painter, blank_like
from digitpad.ink import SIDE, Points
from digitpad.ink.drawing import Stroke

LINE_WIDTH = 0.45  # cells


class InkLayer:
    def __init__(self, canvas: QWidget) -> None:
        self._canvas = canvas
        self._pixmap = QPixmap()
        self._shape: object = None
        self._strokes: tuple[Stroke, ...] = ()

    def showing(self, strokes: tuple[Stroke, ...]) -> QPixmap:
        shape = self._canvas.size(), self._canvas.devicePixelRatio()
        lines = self._additions(strokes) if shape == self._shape else None
        if lines is None:
            self._pixmap = blank_like(self._canvas, "transparent")
            lines = [stroke.points for stroke in strokes]
        self._shape, self._strokes = shape, strokes
        if lines:
            self._draw(lines)
        return self._pixmap

    def _additions(self, strokes: tuple[Stroke, ...]) -> list[Points] | None:
        """None if anything that is drawn has gone."""
        count = len(self._strokes)
        lines = [stroke.points for stroke in strokes[count:]]
        if strokes[:count] == self._strokes:
            return lines
        if len(strokes) < count or strokes[: count - 1] != self._strokes[:-1]:
            return None
        drawn, longer = self._strokes[-1].points, strokes[count - 1].points
        if not np.array_equal(longer[: len(drawn)], drawn):
            return None
        return [longer[len(drawn) - 1 :], *lines]

    def _draw(self, lines: list[Points]) -> None:
        """Piece by piece, which is many times quicker than one wide path."""
        pen = QPen(QColor(theme.STROKE), LINE_WIDTH, c=Qt.PenCapStyle.RoundCap)
        with Painter(self._pixmap, self._canvas.width() / SIDE) as painter:
            painter.setPen(pen)
            for line in lines:
                points = [QPointF(x, y) for x, y in line.tolist()]
                painter.drawPoint(points[0])  # a dot has no line
                if len(points) > 1:
                    painter.drawLines([end for pair in pairwise(points) for end in pair])
