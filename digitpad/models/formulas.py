"""From scores to probabilities and losses. The classes run along the last axis."""

import numpy as np

from digitpad.data.examples import Floats, Integers, one_hot


def log_softmax(a: Floats) -> Floats:
    a = a - a.max(axis=-1, keepdims=True)  # changes nothing, and keeps exp from overflowing
    return a - np.log(np.exp(a).sum(axis=-1, keepdims=True))


def softmax(a: Floats) -> Floats:
    exponentials = np.exp(a - a.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def sigmoid(a: Floats) -> Floats:
    return (1 + np.tanh(a / 2)) / 2  # 1 / (1 + exp(-a)), without overflow


def log_sigmoid(a: Floats) -> Floats:
    return -np.logaddexp(0, -a)


def nearest_distribution(a: Floats) -> Floats:
    """The probabilities with the least squared error to `a`: max(a - τ, 0), summing to 1."""
    a = a - a.max(axis=-1, keepdims=True)
    largest_first = -np.sort(-a, axis=-1)
    tau = ((largest_first.cumsum(axis=-1) - 1) / np.arange(1, a.shape[-1] + 1)).max(axis=-1)
    return np.maximum(a - tau[..., None], 0)


def at_label(values: Floats, labels: Integers) -> Floats:
    return values[np.arange(len(labels)), labels]


def cross_entropy(a: Floats, labels: Integers) -> float:
    """-log ŷ at the true class, with ŷ = softmax(a)."""
    return float(-at_label(log_softmax(a), labels).mean())


def binary_cross_entropy(a: Floats, labels: Integers) -> float:
    """-Σ y log σ(a) + (1 - y) log(1 - σ(a)) over the classes."""
    y = one_hot(labels, a.shape[1])
    return float(-(y * log_sigmoid(a) + (1 - y) * log_sigmoid(-a)).sum(axis=1).mean())


def squared_error(a: Floats, labels: Integers) -> float:
    """½‖y - a‖²"""
    return float(((one_hot(labels, a.shape[1]) - a) ** 2).sum(axis=1).mean() / 2)


def fit_temperature(a: Floats, labels: Integers) -> float:
    """The T, from 0.001 to 1000 times the scores' spread, at which softmax(a / T) fits best."""
    spread = float(a.std()) or 1.0
    low, high = spread / 1000, spread * 1000
    a = np.ascontiguousarray(a.T).T  # sums over a few classes are much faster in this layout
    true_score = at_label(a, labels).mean()
    # The cross-entropy is least where the expected score equals the true class's score.
    for _ in range(14):
        temperature = (low * high) ** 0.5
        too_sure = (softmax(a / temperature) * a).sum(axis=1).mean() >= true_score
        low, high = (temperature, high) if too_sure else (low, temperature)
    return (low * high) ** 0.5
