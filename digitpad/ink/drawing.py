"""A drawing: pen strokes over an optional picture. Every edit returns a new one."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from digitpad.ink import SIDE, Pixels, Points

PEN_WIDTH = 2.4  # cells; as in MNIST
PEN_WIDTHS = (1, 5)  # the least and the most
SPACING = 0.2  # cells between the points of a joined-up stroke


def joined(points: Points, count: int | None = None) -> Points:
    """The same line as close, even points, or just `count`. A fast stroke arrives as a few."""
    along = np.concatenate([[0], np.hypot(*np.diff(points, axis=0).T).cumsum()])
    stops = np.linspace(0, along[-1], count or round(along[-1] / SPACING) + 1)
    return np.stack([np.interp(stops, along, axis) for axis in points.T], axis=1)


@dataclass(frozen=True, eq=False)
class Stroke:
    points: Points  # its centre line
    width: float = PEN_WIDTH

    @cached_property
    def length(self) -> float:
        return float(np.hypot(*np.diff(self.points, axis=0).T).sum())

    @cached_property
    def close_points(self) -> Points:
        return joined(self.points)


@dataclass(frozen=True, eq=False)
class Drawing:
    strokes: tuple[Stroke, ...] = ()
    picture: Pixels | None = None  # 28×28
    # An untouched digit from a dataset is read as it is, so that a mistake stays that mistake.
    from_dataset: bool = False

    @classmethod
    def of_digit(cls, image: Pixels) -> "Drawing":
        return cls(picture=image.reshape(SIDE, SIDE), from_dataset=True)

    @property
    def is_blank(self) -> bool:
        return not self.strokes and (self.picture is None or not self.picture.any())

    def with_stroke(self, stroke: Stroke) -> "Drawing":
        return Drawing((*self.strokes, stroke), self.picture)

    def painted(self, path: Points, level: int) -> "Drawing":
        """Set every cell that `path` passes through to `level`."""
        picture = np.zeros((SIDE, SIDE), np.uint8) if self.picture is None else self.picture.copy()
        columns, rows = joined(path).astype(int).clip(0, SIDE - 1).T
        picture[rows, columns] = level
        return Drawing(self.strokes, picture)

    def erased(self, path: Points, radius: float) -> "Drawing":
        """Remove the ink within `radius` of `path`.

        Strokes are cut, not painted over: normalising scales a stroke but keeps its width, and
        would let ink reappear from under a cover.
        """
        eraser = joined(path)
        strokes = tuple(piece for stroke in self.strokes for piece in _cut(stroke, eraser, radius))
        centres = np.indices((SIDE, SIDE))[::-1].reshape(2, -1).T + np.float64(0.5)
        wiped = _near(centres, eraser, radius).reshape(SIDE, SIDE)
        if self.picture is not None and self.picture[wiped].any():
            return Drawing(strokes, self.picture * ~wiped)
        return self if strokes == self.strokes else Drawing(strokes, self.picture)


def _near(points: Points, path: Points, radius: float) -> np.ndarray:
    return (((points[:, None] - path) ** 2).sum(axis=2) <= radius**2).any(axis=1)


def _cut(stroke: Stroke, eraser: Points, radius: float) -> list[Stroke]:
    points, reach = stroke.close_points, radius + stroke.width / 2
    low, high = eraser.min(axis=0) - reach, eraser.max(axis=0) + reach
    gone = ((points >= low) & (points <= high)).all(axis=1)  # which rules most out quickly
    if gone.any():
        gone[gone] = _near(points[gone], eraser, reach)
    if not gone.any():
        return [stroke]
    runs = np.split(np.arange(len(points)), np.flatnonzero(np.diff(gone)) + 1)
    return [replace(stroke, points=points[run]) for run in runs if not gone[run[0]]]
