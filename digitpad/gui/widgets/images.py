"""Arrays as Qt images."""

import math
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


def _square(levels: Pixels, *stops: str) -> QImage:
    return picture_image(_ramp(*stops).take(levels.reshape(math.isqrt(levels.size), -1), axis=0))


def digit_image(pixels: Pixels) -> QImage:
    return _square(pixels, theme.PAD, theme.CARD)


def weight_image(weights: np.ndarray, limit: float) -> QImage:
    """Neutral at 0, and fully coloured at ±limit."""
    levels = (128 + 128 * weights / (limit or 1)).clip(0, 255).astype(np.uint8)
    return _square(levels, theme.NEGATIVE, theme.BACKGROUND, theme.POSITIVE)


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
        self.setFixedSize(side, side)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._pixels: Pixels = np.zeros(PIXELS, np.uint8)

    def show_digit(self, pixels: Pixels) -> None:
        if pixels is not self._pixels:
            self._pixels = pixels
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), digit_image(self._pixels))
