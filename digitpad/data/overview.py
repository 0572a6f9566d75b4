"""Each class of a set at a glance."""

from typing import NamedTuple

import numpy as np

from digitpad.data.collection import Collection
from digitpad.data.examples import Integers, as_vectors, one_hot
from digitpad.ink import PIXELS, Pixels

_AT_ONCE = 1000


class Overview(NamedTuple):
    counts: Integers
    means: Pixels


def overview_of(collection: Collection) -> Overview:
    count = len(collection.classes)
    sums, counts = np.zeros((count, PIXELS)), np.bincount(collection.labels, minlength=count)
    for start in range(0, len(collection), _AT_ONCE):
        rows = slice(start, start + _AT_ONCE)
        sums += one_hot(collection.labels[rows], count).T @ as_vectors(collection.images[rows])
    return Overview(counts, (255 * sums / np.maximum(counts, 1)[:, None]).round().astype(np.uint8))
