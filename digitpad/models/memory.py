"""The examples that a k-NN has stored: rows of MNIST, only referred to, and then its own."""

import threading
from collections.abc import Callable
from functools import cached_property

import numpy as np

from digitpad.data import mnist
from digitpad.data.examples import CLASSES, Examples, Integers
from digitpad.ink import PIXELS, Pixels
from digitpad.models.base import Arrays
from digitpad.models.search.index import Index


def as_arrays(examples: Examples, stored: np.ndarray) -> Arrays:
    """`stored` is True for each example to keep."""
    rows = examples.rows_in_mnist
    referred, own = stored & (rows >= 0), stored & (rows < 0)
    arrays: Arrays = {}
    if referred.any():
        arrays |= {"mnist_rows": rows[referred], "mnist_sha256": np.frombuffer(mnist.SHA256, "B")}
    if own.any():
        images = examples.images if own.all() else examples.images[own]
        arrays |= {"images": images, "labels": examples.labels[own].astype("B")}
    return arrays


class Memory:
    def __init__(self, arrays: Arrays, preprocess: Callable[[Pixels], Pixels]) -> None:
        self._arrays, self._preprocess = arrays, preprocess
        self._referred = arrays.get("mnist_rows", np.empty(0, np.int32))
        self._own_labels = arrays.get("labels", np.empty(0, np.uint8))
        self._own_images = arrays.get("images", np.empty((0, PIXELS), np.uint8))
        self._index: Index | None = None
        self._building = threading.Lock()

    def __len__(self) -> int:
        return len(self._referred) + len(self._own_labels)

    def examples(self, rows: Integers) -> Examples:
        images, own = np.empty((len(rows), PIXELS), np.uint8), rows >= len(self._referred)
        images[own] = self._own_images[rows[own] - len(self._referred)]
        if not own.all():
            images[~own] = mnist.train_part().images[self._referred[rows[~own]]]
        return Examples(images, self.labels[rows])

    @cached_property
    def labels(self) -> Integers:
        if not len(self._referred):
            return self._own_labels
        return np.append(mnist.train_part().labels[self._referred].astype("B"), self._own_labels)

    def index(self) -> Index:
        with self._building:
            index = self._index = self._index or Index(self._preprocessed())
        return index

    def drop_index(self) -> None:
        self._index = None

    def _preprocessed(self) -> Pixels:
        if not len(self._referred):
            return self._preprocess(self._own_images)
        points = np.empty((len(self), PIXELS), np.uint8)
        for rows in np.array_split(np.arange(len(self)), len(self) // 2000 + 1):
            points[rows] = self._preprocess(self.examples(rows).images)
        return points

    def expected_arrays(self) -> dict[str, tuple[type, tuple[int, ...]]]:
        referred, own = self._referred.size, self._own_labels.size
        expected: dict[str, tuple[type, tuple[int, ...]]] = {}
        if referred:
            expected |= {"mnist_rows": (np.int32, (referred,)), "mnist_sha256": (np.uint8, (32,))}
        if own:
            expected |= {"images": (np.uint8, (own, PIXELS)), "labels": (np.uint8, (own,))}
        return expected

    def check(self) -> None:
        rows = self._referred
        if rows.size and self._arrays["mnist_sha256"].tobytes() != mnist.SHA256:
            raise ValueError("it refers to a different copy of MNIST")
        outside = ((rows < 0) | (rows >= mnist.TRAIN_COUNT)).any()
        if not len(self) or outside or (self._own_labels >= CLASSES).any():
            raise ValueError("its examples are missing or out of range")
