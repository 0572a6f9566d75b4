"""When, and on what, the training curves are measured."""

from collections.abc import Generator

import numpy as np

from digitpad.data.examples import Examples
from digitpad.ink import Pixels
from digitpad.metrics.confusion import Confusion
from digitpad.models.abilities import Layered
from digitpad.models.answers import chunk_size, loss_of, scores_in_chunks
from digitpad.models.arrays import size_in_bytes
from digitpad.models.base import AnyModel
from digitpad.models.findings import findings_for
from digitpad.models.settings import MAX_VALIDATION

POINTS_AN_EPOCH = 5
MOST_POINTS = 250
TRAIN_SAMPLE = 2000
DEAD_SAMPLE = 500
MOST_MILESTONES = 32
MILESTONE_BYTES = 24_000_000  # of one run


def checkpoints(steps_an_epoch: int, epochs: int, most: int = MOST_POINTS) -> set[int]:
    """The steps after which to measure: evenly spread, and denser at the start."""
    steps = steps_an_epoch * epochs
    if not most:
        return {steps}
    count = min(POINTS_AN_EPOCH * epochs, most)
    count -= count % epochs if count > epochs else 0  # so that each epoch ends on one
    even = np.linspace(0, steps, count + 1)[1:]
    early = even[0] / 2.0 ** np.arange(1, 6)
    return {max(1, round(step)) for step in [*early, *even]}


def sample_sizes(model: AnyModel) -> tuple[int, int]:
    """At most how many training and validation examples a point is measured on."""
    affordable = 8 * chunk_size(model)
    return min(TRAIN_SAMPLE, affordable // 4), min(MAX_VALIDATION, affordable)


def milestones(checkpoints: set[int], model: AnyModel) -> set[int]:
    """The checkpoints to keep a model from: those nearest to evenly growing multiples."""
    steps = np.array(sorted(checkpoints))
    count = min(MOST_MILESTONES, MILESTONE_BYTES // max(1, size_in_bytes(model.arrays)))
    if count < 2:  # one is no timeline, and would cost as much as many
        return set()
    if count >= len(steps):
        return checkpoints
    wanted = np.geomspace(steps[0], steps[-1], count + 1)[:-1]  # the last is the model itself
    return set(steps[np.searchsorted(steps, wanted - 0.5)].tolist())


def findings_of(model: AnyModel, images: Pixels) -> Generator[None, None, np.ndarray]:
    """Yields between chunks, as a search can be slow."""
    chunks = []
    for start in range(0, len(images), chunk_size(model)):
        chunks.append(findings_for(model, images[start : start + chunk_size(model)]))
        yield
    return np.concatenate(chunks)


def measure(model: AnyModel, examples: Examples) -> Generator[None, None, tuple[float, Confusion]]:
    """Returns the loss and the matrix."""
    chunks = []
    for chunk in scores_in_chunks(model, examples.images):
        chunks.append(chunk)
        yield
    scores = np.concatenate(chunks)
    return loss_of(model, scores, examples.labels), Confusion.of(
        examples.labels, scores.argmax(axis=1), model.class_count
    )


def dead_shares(model: AnyModel, images: Pixels) -> list[float]:
    """For each hidden layer, the share of its units that give every image the same output."""
    if not isinstance(model, Layered):
        return []
    layers = model.hidden_outputs(images[: min(DEAD_SAMPLE, chunk_size(model))])
    same = [(h == h[0]).all(axis=0).reshape(-1, h.shape[-1]) for h in layers]
    return [float(places.all(axis=0).mean()) for places in same]  # a filter has many places
