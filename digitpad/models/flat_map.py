"""A map of images: their places along the first principal axes."""

import numpy as np

from digitpad.data.examples import Floats


class FlatMap:
    def __init__(self, x: Floats, dimensions: int = 2) -> None:
        self._mean = x.mean(axis=0)
        centred = x - self._mean
        axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :dimensions]
        self._axes = axes * np.where(axes.sum(axis=0) < 0, -1, 1)  # either sign would do
        self.places = self.place(x)

    def place(self, x: Floats) -> Floats:
        return (x - self._mean) @ self._axes
