"""Resampling many 28×28 images at once: deskewing, blurring, and the warp under both."""

import numpy as np

from digitpad import cores
from digitpad.ink import SIDE, Pixels

MIDDLE = 14  # the cell at which MNIST's centres of mass lie
OFFSETS = np.arange(SIDE, dtype=np.float32) - MIDDLE
USUAL_WIDTH = 4  # cells: the standard deviation of a digit's ink from left to right

_Y, _X = np.indices((SIDE, SIDE), float).reshape(2, -1) - MIDDLE
_POWERS = np.column_stack([_X**0, _X, _Y, _X * _X, _X * _Y, _Y * _Y])


def as_squares(images: Pixels) -> np.ndarray:
    return images.reshape(-1, SIDE, SIDE).astype(np.float32)


def as_pixels(squares: np.ndarray) -> Pixels:
    return (squares + 0.5).clip(0, 255).astype(np.uint8).reshape(-1, SIDE * SIDE)


def warped(squares: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each cell takes the value found at (x, y) from the middle, interpolated between cells."""
    width = SIDE + 3
    padded = np.pad(squares, ((0, 0), (1, 2), (1, 2))).ravel()  # outside is paper
    x, y = ((axis + (MIDDLE + 1)).clip(0, SIDE + 1) for axis in (x, y))
    left, top = np.floor(x), np.floor(y)
    at = (top * width + left).astype(np.intp) + np.arange(len(squares))[:, None, None] * width**2
    across, down = x - left, y - top
    upper, lower = padded.take(at), padded[width:].take(at)
    upper += across * (padded[1:].take(at) - upper)
    lower += across * (padded[width + 1 :].take(at) - lower)
    return upper + down * (lower - upper)


def straightened(squares: np.ndarray, deskew: bool, even_width: bool) -> np.ndarray:
    """Centre each image's ink; shear it upright, and bring it halfway to the usual width."""
    x, y = OFFSETS[None, None, :], OFFSETS[None, :, None]
    ink, *sums = (squares.reshape(len(squares), -1) @ _POWERS).T[:, :, None, None]
    mean_x, mean_y, xx, xy, yy = (sums / np.maximum(ink, 1)).astype(np.float32)
    covariance = xy - mean_x * mean_y
    variance = yy - mean_y**2
    # Upright means that x no longer depends on y. A dash has no slant to speak of.
    slant = deskew * (covariance / np.maximum(variance, 1)).clip(-1, 1)
    if even_width:
        across = xx - mean_x**2 - 2 * slant * covariance + slant**2 * variance
        width = np.sqrt(np.maximum(across, 1))
        x = x * np.sqrt(width / USUAL_WIDTH)  # all the way would turn a 1 into a block
    return warped(squares, x + mean_x + slant * y, y + mean_y)


def blurred(squares: np.ndarray) -> np.ndarray:
    """Weights ¼ ½ ¼ across and down."""
    p = np.pad(squares, ((0, 0), (1, 1), (1, 1)))
    across = p[:, :, :-2] + 2 * p[:, :, 1:-1] + p[:, :, 2:]
    return (across[:, :-2] + 2 * across[:, 1:-1] + across[:, 2:]) / 16


def preprocessed(images: Pixels, deskew: bool, blur: bool, even_width: bool = False) -> Pixels:
    if not (deskew or blur or even_width):
        return images
    result = np.empty_like(images)

    def fill(part: slice) -> None:
        squares = as_squares(images[part])
        squares = straightened(squares, deskew, even_width) if deskew or even_width else squares
        result[part] = as_pixels(blurred(squares) if blur else squares)

    # Fewer at once would suit the cache, but each numpy call competes with the window for a lock.
    cores.in_parts(fill, len(images), 334)
    return result
