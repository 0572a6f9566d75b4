"""Resampling many 28×28 images at once: deskewing, blurring, and the warp under both."""

import numpy as np

from digitpad.ink import SIDE, Pixels

MIDDLE = 14  # the cell at which MNIST's centres of mass lie
OFFSETS = np.arange(SIDE, dtype=np.float32) - MIDDLE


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


def deskewed(squares: np.ndarray) -> np.ndarray:
    """Shear each image upright, so that its ink's x no longer depends on its y, and centre it."""
    x, y = OFFSETS[None, None, :], OFFSETS[None, :, None]
    shares = squares / np.maximum(squares.sum(axis=(1, 2), keepdims=True), 1)

    def mean(values: np.ndarray) -> np.ndarray:
        return (shares * values).sum(axis=(1, 2), keepdims=True)

    mean_x, mean_y = mean(x), mean(y)
    covariance, variance = mean(x * y) - mean_x * mean_y, mean(y * y) - mean_y**2
    slant = (covariance / np.maximum(variance, 1)).clip(-1, 1)  # a dash has no slant to speak of
    return warped(squares, x + mean_x + slant * y, y + mean_y)


def blurred(squares: np.ndarray) -> np.ndarray:
    """Weights ¼ ½ ¼ across and down."""
    p = np.pad(squares, ((0, 0), (1, 1), (1, 1)))
    across = p[:, :, :-2] + 2 * p[:, :, 1:-1] + p[:, :, 2:]
    return (across[:, :-2] + 2 * across[:, 1:-1] + across[:, 2:]) / 16


def preprocessed(images: Pixels, deskew: bool, blur: bool) -> Pixels:
    if not (deskew or blur):
        return images
    result = np.empty_like(images)
    for start in range(0, len(images), 128):  # few enough to stay in the processor's cache
        squares = as_squares(images[start : start + 128])
        squares = deskewed(squares) if deskew else squares
        result[start : start + 128] = as_pixels(blurred(squares) if blur else squares)
    return result
