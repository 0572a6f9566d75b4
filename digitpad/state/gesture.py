"""A press of the pen, the eraser or the brush, until it is released."""

from typing import Literal

import numpy as np

from digitpad.ink import Pixels, Points
from digitpad.ink.drawing import Drawing, Stroke
from digitpad.ink.raster import cells_of, rasterise

Tool = Literal["pen", "eraser", "cells"]
Point = tuple[float, float]

ERASER_RADIUS = 1.2  # cells


class Gesture:
    """Each move of the pen costs the same, however long the stroke has become."""

    def __init__(self, tool: Tool, pen_width: float, before: Drawing) -> None:
        self.tool, self._pen_width, self._before = tool, pen_width, before
        self.drawing = before
        self.cells: Pixels = cells_of(before)
        self._points, self._count = np.empty((256, 2)), 0

    def move(self, point: Point) -> None:
        path = self._with(point)
        if self.tool == "pen":
            self.drawing = self._before.with_stroke(Stroke(path, self._pen_width))
            self.cells = np.maximum(self.cells, rasterise([Stroke(path[-2:], self._pen_width)]))
            return
        if self.tool == "eraser":
            self.drawing = self.drawing.erased(path[-2:], ERASER_RADIUS)
        else:
            self.drawing = self.drawing.painted(path[-2:], 255)
        self.cells = cells_of(self.drawing)

    def _with(self, point: Point) -> Points:
        """The points so far. Earlier results stay as they were, since points are only added."""
        if self._count == len(self._points):
            self._points = np.vstack([self._points, self._points])
        self._points[self._count] = point
        self._count += 1
        return self._points[: self._count]
