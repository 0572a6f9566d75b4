"""Softmax regression: ŷ = softmax(Wx), fitted by stochastic gradient descent.

W has a row of weights for each class, X has an example in each row, and y holds their classes.
An image is a vector of 784 values from 0 to 1.
"""

import numpy as np

Array = np.ndarray


def softmax(A: Array) -> Array:
    """ŷ_k = exp(a_k) / Σ_j exp(a_j), for each row of scores."""
    shifted = A.astype(float) - A.max(axis=-1, keepdims=True)  # the same ŷ, and no overflow
    exponentials = np.exp(shifted)
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def loss(W: Array, X: Array, y: Array) -> float:
    """The mean of −log ŷ at the true class."""
    A = X @ W.T
    shifted = A - A.max(axis=1, keepdims=True)
    # ŷ itself can underflow to 0, so its logarithm is taken from the scores.
    log_Y_hat = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    log_likelihoods = log_Y_hat[np.arange(len(X)), y]
    return float(-log_likelihoods.mean())


def gradient(W: Array, X: Array, y: Array) -> Array:
    """∂loss/∂w_k is the mean of (ŷ_k − y_k)x."""
    Y_hat = softmax(X @ W.T)
    Y = np.eye(len(W))[y]  # the one-hot labels
    return (Y_hat - Y).T @ X / len(X)


def train(X: Array, y: Array, classes: int = 10, steps: int = 1000, seed: int = 0) -> Array:
    """Start from small random weights, and take one example in each step."""
    rng = np.random.default_rng(seed)
    W = rng.normal(0, 0.01, (classes, X.shape[1]))
    for t in range(1, steps + 1):
        batch = rng.integers(len(X), size=1)
        eta = 1 / t  # sure to converge, but slow: the steps soon become tiny
        W = W - eta * gradient(W, X[batch], y[batch])
    return W


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=300)
    X = rng.normal(np.eye(3)[y], 0.3)  # a cloud of points for each class
    W = train(X[:200], y[:200], classes=3)
    answers = softmax(X[200:] @ W.T).argmax(axis=1)
    print(f"Accuracy on 100 new points: {np.mean(answers == y[200:]):.0%}")
