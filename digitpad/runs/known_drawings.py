"""Some of the drawings that a model learnt from, which tell what is unlike all its classes.

They are part of the run's history, as text, so that a model file needs no set beside it.
"""

from base64 import b64decode, b64encode

import numpy as np

from digitpad.data.examples import Examples, balanced_sample
from digitpad.ink import PIXELS, Pixels

MOST = 1000


def packed(examples: Examples) -> str:
    return b64encode(balanced_sample(examples, MOST, seed=0).images.tobytes()).decode()


def unpacked(text: str) -> Pixels:
    """Raises ValueError if it is damaged."""
    pixels = np.frombuffer(b64decode(text, validate=True), np.uint8)
    if len(pixels) > MOST * PIXELS:
        raise ValueError("it has too many known drawings")
    return pixels.reshape(len(pixels) // PIXELS, PIXELS)
