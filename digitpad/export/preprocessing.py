"""A model's preprocessing, as ONNX operators. Each step follows its namesake in ink/warp.py."""

import numpy as np

from digitpad.export.graph import Value
from digitpad.ink import SIDE
from digitpad.ink.warp import MIDDLE, OFFSETS, USUAL_WIDTH
from digitpad.models.settings import Settings

X, Y = np.meshgrid(OFFSETS, OFFSETS)


def preprocessed(pixels: Value, settings: Settings) -> Value:
    """Both the input and the result are (n, 1, 28, 28), from 0 to 1."""
    if not (settings.deskew or settings.even_width or settings.blur):
        return pixels
    squares = _rounded(pixels * 255)
    if settings.deskew or settings.even_width:
        squares = _straightened(squares, settings.deskew, settings.even_width)
    if settings.blur:
        weights = np.outer([1, 2, 1], [1, 2, 1]) / 16
        squares = squares.then("Conv", weights[None, None], pads=[1] * 4)
    return _rounded(squares) / 255


def _rounded(squares: Value) -> Value:
    return (squares + 0.5).then("Floor")


def _straightened(squares: Value, deskew: bool, even_width: bool) -> Value:
    def total(weights: np.ndarray) -> Value:
        return squares.then("Flatten").then("MatMul", weights.reshape(-1, 1)).reshaped(0, 1, 1, 1)

    ink = total(X**0).then("Max", 1)
    mean_x, mean_y, xx, xy, yy = (total(power) / ink for power in (X, Y, X * X, X * Y, Y * Y))
    covariance = xy - mean_x * mean_y
    variance = yy - mean_y * mean_y
    slant = (covariance / variance.then("Max", 1)).then("Clip", -1, 1) * float(deskew)
    x, y = (squares.graph.constant(axis[..., None]) for axis in (X, Y))
    if even_width:
        across = xx - mean_x * mean_x - slant * covariance * 2 + slant * slant * variance
        width = across.then("Max", 1).then("Sqrt")
        x = x * (width / USUAL_WIDTH).then("Sqrt")
    places = (x + mean_x + slant * y).then("Concat", y + mean_y, axis=3)
    grid = (places + MIDDLE) * (2 / (SIDE - 1)) - 1  # −1 is the first cell, and 1 the last
    return squares.then("GridSample", grid, align_corners=1, padding_mode="zeros")
