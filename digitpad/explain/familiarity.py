"""Whether a drawing looks like a digit at all. A classifier cannot say: it must pick one of ten."""

from functools import cache

import numpy as np

from digitpad.data import mnist, styles
from digitpad.data.templates import NOT_DIGITS
from digitpad.explain.resemblance import unlike_all
from digitpad.ink import Pixels
from digitpad.ink.warp import preprocessed
from digitpad.models.knn import Knn
from digitpad.models.search.index import Index
from digitpad.runs import model_file
from digitpad.runs.run import History

MNIST_DIGITS = 15_000
SHAPES_EACH = 40
FAR = 4.8  # one in fifty of MNIST's other training digits is further than this from all known ones
CLEARLY = 0.85  # how much nearer than any digit another shape must be


@cache
def _known() -> tuple[Index, Index]:
    generated = model_file.load(model_file.ready_made_path(Knn.kind)).model.arrays["images"]
    digits = np.vstack([mnist.train_part().images[:MNIST_DIGITS], generated])
    rng = np.random.default_rng(0)
    shapes = np.stack([styles.write(shape, rng) for shape in [*NOT_DIGITS.values()] * SHAPES_EACH])
    return Index(_soft(digits)), Index(_soft(shapes))


def _soft(images: Pixels) -> Pixels:
    return preprocessed(images, deskew=False, blur=True)


def distances(images: Pixels) -> np.ndarray:
    """(2, n): the L2 distance to the nearest known digit, and to the nearest other shape."""
    queries = _soft(images)
    return np.array([index.search(queries, 1, 2)[1][:, 0] / 255 for index in _known()])


def unfamiliar_to(history: History, images: Pixels) -> np.ndarray:
    """Whether each is unlike all the classes of a model. Only drawn classes can be judged."""
    if history.classes.are_digits and history.classes.are_drawn:
        return unfamiliar(images)
    if history.classes.are_drawn and history.known:
        return unlike_all(images, history.known)
    return np.zeros(len(images), bool)


def unfamiliar(images: Pixels) -> np.ndarray:
    to_digit, to_shape = distances(images)
    return images.any(axis=1) & ((to_digit > FAR) | (to_shape < CLEARLY * to_digit))
