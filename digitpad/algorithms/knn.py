"""k-nearest neighbours: store the examples, and let the closest ones vote.

X has a stored example in each row, and x is the example to classify.
An image is a vector of 784 values from 0 to 1.
"""

import numpy as np

Array = np.ndarray


def distances(X: Array, x: Array, p: float) -> Array:
    """The L_p distance from x to each example e: (Σ_i |e_i − x_i|^p)^(1/p)."""
    gaps = np.abs(X.astype(float) - x)  # in uint8, 3 − 5 would wrap round to 254
    if p == np.inf:
        return gaps.max(axis=1)
    return (gaps**p).sum(axis=1) ** (1 / p)


def nearest(distances: Array, k: int) -> Array:
    """The rows of the k nearest examples. Of two at the same distance, the earlier comes first."""
    return np.argsort(distances, kind="stable")[:k]


def vote_weights(d: Array, weights: str) -> Array:
    """How much each neighbour's vote counts, given its distance d."""
    if weights == "uniform":
        return np.ones(len(d))
    if weights == "inverse":
        if d.min() == 0:  # neighbours at distance 0 take all the weight
            return np.where(d == 0, 1.0, 0.0)
        return 1 / d
    if weights == "softmax":
        return np.exp(d.min() - d)  # in proportion to exp(−d), which could be 0 for all of them
    raise ValueError(f"weights is 'uniform', 'inverse' or 'softmax', not {weights!r}.")


def vote(distances: Array, labels: Array, k: int, weights: str, classes: int = 10) -> Array:
    """Each class's probability: the weighted mean of the k nearest examples' one-hot labels."""
    neighbours = nearest(distances, k)
    w = vote_weights(distances[neighbours].astype(float), weights)
    votes = np.bincount(labels[neighbours], w, minlength=classes)  # the sum of w for each class
    return votes / w.sum()


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=300)
    X = rng.normal(np.eye(3)[y], 0.3)  # a cloud of points for each class
    probabilities = [vote(distances(X[:200], x, p=2), y[:200], 5, "uniform") for x in X[200:]]
    answers = np.argmax(probabilities, axis=1)  # a tie goes to the smaller class
    print(f"Accuracy on 100 new points: {np.mean(answers == y[200:]):.0%}")
