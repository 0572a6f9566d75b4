"""Grey cells from strokes."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

import numpy as np

from digitpad.ink import SIDE, Pixels
from digitpad.ink.drawing import Drawing, Stroke, joined

_POINTS_AT_ONCE = 4096  # bounds the memory that a long scribble needs


def rasterise(strokes: Iterable[Stroke]) -> Pixels:
    """Press a round, anti-aliased nib at every point; a cell keeps the most ink that it gets."""
    ink = np.zeros(SIDE * SIDE)
    for stroke in strokes:
        radius = stroke.width / 2
        reach = int(radius) + 1
        around = np.arange(-reach, reach + 1)
        points = joined(stroke.points)
        for start in range(0, len(points), _POINTS_AT_ONCE):
            x, y = points[start : start + _POINTS_AT_ONCE].T[:, :, None, None]
            columns = (x.astype(int) + around).clip(0, SIDE - 1)
            rows = (y.astype(int) + around[:, None]).clip(0, SIDE - 1)
            distance = np.sqrt((columns + 0.5 - x) ** 2 + (rows + 0.5 - y) ** 2)
            coverage = (radius + 0.5 - distance).clip(0, 1)
            np.maximum.at(ink, (rows * SIDE + columns).ravel(), coverage.ravel())
    return (ink * 255).round().astype(np.uint8).reshape(SIDE, SIDE)


_cells_by_stroke = WeakKeyDictionary[Stroke, Pixels]()  # a drawing changes a stroke at a time


def cells_of(drawing: Drawing) -> Pixels:
    """The drawing just as it lies on the pad."""
    cells = np.zeros((SIDE, SIDE), np.uint8) if drawing.picture is None else drawing.picture.copy()
    for stroke in drawing.strokes:
        if (own := _cells_by_stroke.get(stroke)) is None:
            own = _cells_by_stroke[stroke] = rasterise([stroke])
        np.maximum(cells, own, out=cells)
    return cells
