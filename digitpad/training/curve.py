"""When, and on what, the training curves are measured."""

from collections.abc import Generator

import numpy as np

from digitpad.data.examples import Examples
from digitpad.models.base import AnyModel
from digitpad.models.settings import MAX_VALIDATION

POINTS_AN_EPOCH = 5
MOST_POINTS = 250
TRAIN_SAMPLE = 2000


def checkpoints(steps_an_epoch: int, epochs: int) -> set[int]:
    """The steps after which to measure: evenly spread, and denser at the start."""
    steps = steps_an_epoch * epochs
    even = np.linspace(0, steps, min(POINTS_AN_EPOCH * epochs, MOST_POINTS) + 1)[1:]
    early = even[0] / 2.0 ** np.arange(1, 6)
    return {max(1, round(step)) for step in [*early, *even]}


def sample_sizes(model: AnyModel) -> tuple[int, int]:
    """At most how many training and validation examples a point is measured on."""
    affordable = 8 * model.chunk_size
    return min(TRAIN_SAMPLE, affordable // 4), min(MAX_VALIDATION, affordable)


def measure(model: AnyModel, examples: Examples) -> Generator[None, None, tuple[float, float]]:
    """Returns the loss and the accuracy. Yields between chunks, as a search can be slow."""
    chunks = []
    for chunk in model.scores_in_chunks(examples.images):
        chunks.append(chunk)
        yield
    scores = np.concatenate(chunks)
    accuracy = float((scores.argmax(axis=1) == examples.labels).mean())
    return model.loss(scores, examples.labels), accuracy
