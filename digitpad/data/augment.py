"""Random distortions: each time a digit is seen, another hand might have written it."""

import numpy as np

from digitpad.ink import SIDE, Pixels
from digitpad.ink.warp import OFFSETS, as_pixels, as_squares, warped


def _between_knots(knots: int) -> np.ndarray:
    """(28, knots): joins values at evenly spread knots with straight lines."""
    places = np.linspace(0, SIDE - 1, knots)
    return np.stack([np.interp(range(SIDE), places, row) for row in np.eye(knots)], 1).astype("f")


# Each with its size in cells. Few knots bend a whole digit; many give a mouse's wobble and corners.
_BENDS = ((_between_knots(5), 0.8), (_between_knots(10), 0.3))


def augmented(images: Pixels, rng: np.random.Generator, strength: float = 1) -> Pixels:
    count = len(images)

    def spread(size: float, shape: tuple[int, int] = (1, 1)) -> np.ndarray:
        return strength * size * rng.standard_normal((count, *shape), np.float32)

    def elastic() -> np.ndarray:
        coarse, fine = (j @ spread(size, (j.shape[1],) * 2) @ j.T for j, size in _BENDS)
        return coarse + fine

    x, y = OFFSETS[None, None, :], OFFSETS[None, :, None]
    turn, slant, zoom = spread(0.1), spread(0.1), np.exp(spread(0.05))
    from_x = zoom * np.exp(spread(0.1)) * (x + (turn + slant) * y) + spread(0.6) + elastic()
    from_y = zoom * (y - turn * x) + spread(0.6) + elastic()
    return as_pixels(
        _repenned(warped(as_squares(images), from_x, from_y), spread(0.25).clip(-0.5, 0.7))
    )


def _repenned(squares: np.ndarray, change: np.ndarray) -> np.ndarray:
    """A wider pen moves each cell towards its inkiest neighbour, and a finer one away from it."""
    p = np.pad(squares, ((0, 0), (1, 1), (1, 1)))
    beside, above = (
        np.maximum(p[:, 1:-1, :-2], p[:, 1:-1, 2:]),
        np.maximum(p[:, :-2, 1:-1], p[:, 2:, 1:-1]),
    )
    inkiest = np.maximum(squares, np.maximum(beside, above))
    return squares + change * (inkiest - squares)
