"""Dropout as Srivastava and others (2014) define it, in numpy, and its comparison with torch's.

The paper keeps a unit with probability p, does not scale in training, and multiplies the unit's
outgoing weights by p at test time. torch drops with 1 − p, and divides by p in training instead.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from digitpad.data.examples import Floats
from digitpad.models.formulas import softmax
from digitpad.training import learners

Layers = list[tuple[Floats, Floats]]  # each one's weights and biases


def random_layers(widths: Sequence[int], seed: int) -> Layers:
    rng = np.random.default_rng(seed)
    layers: Layers = []
    for inputs, outputs in pairwise(widths):
        W = rng.normal(0, (2 / inputs) ** 0.5, (outputs, inputs))
        b = rng.normal(0, 0.1, outputs)
        layers.append((W.astype(np.float32), b.astype(np.float32)))
    return layers


def scores_in_training(layers: Layers, X: Floats, masks: list[np.ndarray]) -> Floats:
    W, b = layers[0]
    Z = X @ W.T + b
    for (W, b), mask in zip(layers[1:], masks, strict=True):
        Z = (mask * np.maximum(Z, 0)) @ W.T + b
    return Z


def scores_at_test_time(layers: Layers, X: Floats, p: float) -> Floats:
    W, b = layers[0]
    Z = X @ W.T + b
    for W, b in layers[1:]:
        Z = np.maximum(Z, 0) @ (p * W).T + b
    return Z


def weights_for_torch(layers: Layers, p: float) -> Layers:
    """torch's kept units are 1/p times as large, so their outgoing weights are p times as large."""
    return [layers[0], *((p * W, b) for W, b in layers[1:])]


def gaps_from_torch(layers: Layers, X: Floats, dropout: float, seed: int) -> list[float]:
    """The largest difference in a probability: in training, with torch's masks, and in testing."""
    p = 1 - dropout
    theirs = weights_for_torch(layers, p)
    thinned, masks = learners.torch_dropout(theirs, X, dropout, training=True, seed=seed)
    full, _ = learners.torch_dropout(theirs, X, dropout, training=False, seed=seed)
    in_training = softmax(scores_in_training(layers, X, masks)) - softmax(thinned)
    at_test_time = softmax(scores_at_test_time(layers, X, p)) - softmax(full)
    return [float(abs(in_training).max()), float(abs(at_test_time).max())]
