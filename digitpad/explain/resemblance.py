"""Whether a drawing looks like any of the few that a model learnt from."""

from functools import lru_cache

import numpy as np

from digitpad.data.augment import augmented
from digitpad.data.examples import Floats
from digitpad.ink import Pixels
from digitpad.ink.warp import as_squares, blurred
from digitpad.runs import known_drawings

VARIANTS = 4000  # distorted copies of the known drawings, in all
DISTORTION = 1.5
UNLIKE = 0.84  # a similarity; see performance.md
_AT_ONCE = 1000


def _directions(images: Pixels) -> Floats:
    """Blurred, halved in size and of length 1, so that a dot product is a cosine similarity."""
    x = blurred(as_squares(images)).reshape(-1, 14, 2, 14, 2).sum(axis=(2, 4))
    x = x.reshape(len(images), -1)
    return x / np.maximum(np.linalg.norm(x, axis=1, keepdims=True), 1)


@lru_cache(maxsize=2)
def _variants(known: str) -> Floats:
    images, rng = known_drawings.unpacked(known), np.random.default_rng(0)
    copies = images[np.arange(VARIANTS) % len(images)]
    distorted = [augmented(some, rng, DISTORTION) for some in np.array_split(copies, 8)]
    return _directions(np.vstack([images, *distorted]))


def similarities(images: Pixels, known: str) -> Floats:
    """For each image, to the most similar of the known drawings and their variants; 1 at most."""
    parts = (images[start : start + _AT_ONCE] for start in range(0, len(images), _AT_ONCE))
    return np.concatenate([(_directions(part) @ _variants(known).T).max(axis=1) for part in parts])


def unlike_all(images: Pixels, known: str) -> np.ndarray:
    return images.any(axis=1) & (similarities(images, known) < UNLIKE)
