"""An image's id is a hash of its pixels, so a model's examples are known wherever they turn up.

The transposed image has the complement, ~id. Projects from the first release have serial numbers
for ids, which are smaller than any fingerprint.
"""

from hashlib import shake_128

import numpy as np

from digitpad.data.examples import Integers
from digitpad.ink import PIXELS, SIDE, Pixels

_LEAST = 2**62
_AT_ONCE = 100  # images; their floats then stay in the processor's cache
# Weights below 2³⁵ keep every sum exact in float64. They are saved in effect, so must not change.
_GRID = (np.frombuffer(shake_128(b"digitpad").digest(8 * PIXELS), "<u8") >> 29).reshape(SIDE, SIDE)
_WEIGHTS = np.array([_GRID.ravel(), _GRID.T.ravel()], np.float64)


def fingerprints_of(images: Pixels) -> Integers:
    sums = np.empty((2, len(images)), np.int64)
    for start in range(0, len(images), _AT_ONCE):
        rows = slice(start, start + _AT_ONCE)
        sums[:, rows] = _WEIGHTS @ images[rows].astype(np.float64).T
    upright, transposed = sums + _LEAST
    return np.where(upright <= transposed, upright, ~transposed)


def either_way(ids: Integers) -> Integers:
    """The same for an image and its transpose."""
    return np.maximum(ids, ~ids)


def are_fingerprints(ids: Integers) -> bool:
    return bool((either_way(ids) >= _LEAST).all())
