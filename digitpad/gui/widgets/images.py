"""Arrays as Qt images."""

import math

import numpy as np
from PySide6.QtGui import QColor, QImage

from digitpad.gui import theme
from digitpad.ink import Pixels


def _blend(start: str, end: str | np.ndarray, share: np.ndarray) -> QImage:
    ends = _rgb(end) if isinstance(end, str) else end
    colours = _rgb(start) + (ends - _rgb(start)) * share.reshape(-1, 1)
    return picture_image(colours.round().astype(np.uint8).reshape(math.isqrt(share.size), -1, 3))


def _rgb(name: str) -> np.ndarray:
    colour = QColor(name)
    return np.array([colour.red(), colour.green(), colour.blue()])


def digit_image(pixels: Pixels) -> QImage:
    return _blend(theme.PAD, theme.CARD, pixels / 255)


def weight_image(weights: np.ndarray, limit: float) -> QImage:
    """Neutral at 0, and fully coloured at ±limit."""
    ends = np.where(weights.reshape(-1, 1) > 0, _rgb(theme.POSITIVE), _rgb(theme.NEGATIVE))
    return _blend(theme.BACKGROUND, ends, (abs(weights) / (limit or 1)).clip(0, 1))


def picture_image(pixels: Pixels) -> QImage:
    """Of any size, grey or in colour."""
    colours = pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)
    height, width, _ = colours.shape
    return QImage(colours.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()
