"""Arrays as Qt images."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.ink import PIXELS, Pixels


@cache
def _ramp(*stops: str) -> Pixels:
    """(256, 3): colours that run evenly through the stops."""
    rgb = np.array([[c.red(), c.green(), c.blue()] for c in map(QColor, stops)])
    places = np.linspace(0, 255, len(stops))
    return np.column_stack([np.interp(range(256), places, c) for c in rgb.T]).round().astype("B")


def _coloured(levels: Pixels, *stops: str) -> QImage:
    return picture_image(_ramp(*stops).take(levels, axis=0))


def _square(values: np.ndarray) -> np.ndarray:
    return values.reshape(math.isqrt(values.size), -1)


def _levels(shares: np.ndarray) -> Pixels:
    return (256 * shares).clip(0, 255).astype(np.uint8)


def digit_image(pixels: Pixels) -> QImage:
    return _coloured(_square(pixels), theme.PAD, theme.INK)


def weight_image(weights: np.ndarray, limit: float) -> QImage:
    """Neutral at 0, and fully coloured at ±limit."""
    levels = _levels(0.5 + _square(weights) / (2 * limit or 1))
    return _coloured(levels, theme.NEGATIVE, theme.BACKGROUND, theme.POSITIVE)


def glow_image(values: np.ndarray, limit: float) -> QImage:
    """Dark at 0, and brightest at the limit."""
    return _coloured(_levels(values / (limit or 1)), *theme.GLOW)


def marked_image(pixels: Pixels, marks: np.ndarray) -> QImage:
    """Grey ink on paper, in the colour of a sign where the marks are towards -1 or 1."""
    grey = _ramp(theme.BACKGROUND, theme.FAINT_INK).take(_square(pixels), axis=0)
    marks = _square(marks)[:, :, None]
    negative, positive = _ramp(theme.NEGATIVE, theme.POSITIVE)[[0, -1]].astype(float)
    colours = grey + abs(marks) * (np.where(marks > 0, positive, negative) - grey)
    return picture_image(colours.round().astype(np.uint8))


def heat_image(values: np.ndarray, limit: float, colour: str) -> QImage:
    """Neutral at 0, and fully coloured at the limit."""
    return _coloured(_levels(values / (limit or 1)), theme.TRACK, colour)


def regions_image(classes: np.ndarray, colours: Sequence[str]) -> QImage:
    """A pale colour for each class."""
    pale = [theme.mix(theme.CARD, theme.colour(colour), 0.28) for colour in colours]
    return picture_image(np.array([(c.red(), c.green(), c.blue()) for c in pale], "B")[classes])


def input_image(x: np.ndarray) -> QImage:
    return digit_image((x * 255).round().astype(np.uint8))


def limit_of(values: np.ndarray) -> float:
    """One scale for them all, and not the very largest, which would wash the rest out."""
    sizes = abs(values[values != 0])
    return float(np.quantile(sizes, 0.99)) if sizes.size else 0.0


def as_square(values: np.ndarray) -> np.ndarray:
    """Row by row in the smallest square that holds them, with zeros after the last."""
    side = math.ceil(math.sqrt(len(values)))
    return np.pad(values, (0, side * side - len(values))).reshape(side, side)


def picture_image(pixels: Pixels) -> QImage:
    """Of any size, grey or in colour."""
    colours = pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)
    height, width, _ = colours.shape
    image = QImage(colours.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888)
    return image.convertToFormat(QImage.Format.Format_RGB32)  # which Qt enlarges far faster


class DigitView(QWidget):
    """A QLabel would have its parents laid out again for every new picture."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self.setFixedSize(theme.px(side), theme.px(side))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._pixels: Pixels = np.zeros(PIXELS, np.uint8)

    def show_digit(self, pixels: Pixels) -> None:
        if pixels is not self._pixels:
            self._pixels = pixels
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), digit_image(self._pixels))
