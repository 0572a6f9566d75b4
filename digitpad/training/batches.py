"""The images that a learner is given, batch by batch."""

import numpy as np

from digitpad.data.examples import Integers
from digitpad.ink import Pixels
from digitpad.models.settings import Settings


class Batches:
    """Preprocessing costs more than a linear model's learning, so it is done only once."""

    def __init__(self, images: Pixels, settings: Settings, rng: np.random.Generator) -> None:
        self._images, self._settings, self._rng = images, settings, rng
        self._prepared = np.empty_like(images) if settings.repeats_preprocessing else None

    def batch(self, rows: Integers, first_epoch: bool) -> Pixels:
        if self._prepared is not None and not first_epoch:
            return self._prepared.take(rows, axis=0)
        images = self._settings.for_learning(self._images.take(rows, axis=0), self._rng)
        if self._prepared is not None:
            self._prepared[rows] = images
        return images
