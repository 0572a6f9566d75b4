"""The multi-class perceptron (Collins 2002): it changes its weights only when it is wrong.

W has a row of weights for each class, x is one example, and X has an example in each row.
An image is a vector of 784 values from 0 to 1.
"""

import numpy as np

Array = np.ndarray


def predict(W: Array, x: Array) -> int:
    """ŷ = argmax_k w_k·x"""
    scores = W @ x
    return int(np.argmax(scores))  # a tie goes to the smaller class


def update(W: Array, x: Array, y: int) -> Array:
    """The weights after seeing the example x, whose true class is y."""
    y_hat = predict(W, x)
    W = W.astype(float)  # a copy, so the caller's weights stay as they are
    if y_hat != y:
        W[y] += x
        W[y_hat] -= x
    return W


def train(X: Array, y: Array, classes: int = 10, epochs: int = 100, seed: int = 0) -> Array:
    """Start from zero, and stop after an epoch with no mistake."""
    rng = np.random.default_rng(seed)
    W = np.zeros((classes, X.shape[1]))
    for _ in range(epochs):
        mistakes = 0
        for i in rng.permutation(len(X)):
            if predict(W, X[i]) != y[i]:
                W = update(W, X[i], y[i])
                mistakes += 1
        if mistakes == 0:
            break
    return W


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=300)
    X = rng.normal(np.eye(3)[y], 0.3)  # a cloud of points for each class
    W = train(X[:200], y[:200], classes=3)
    answers = np.array([predict(W, x) for x in X[200:]])
    print(f"Accuracy on 100 new points: {np.mean(answers == y[200:]):.0%}")
