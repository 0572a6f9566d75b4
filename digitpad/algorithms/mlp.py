"""A multi-layer perceptron with one hidden layer of ReLUs, backpropagation and dropout."""

import numpy as np

Array = np.ndarray
Mask = Array | float  # it multiplies the hidden units; 1 means no dropout


def forward(W1: Array, b1: Array, W2: Array, b2: Array, X: Array, mask: Mask = 1) -> Array:
    """ŷ = softmax(W2 ReLU(W1 x + b1) + b2), for each row x of X, with values from 0 to 1."""
    Z = X @ W1.T + b1
    H = np.maximum(Z, 0) * mask
    A = H @ W2.T + b2
    exponentials = np.exp(A - A.max(axis=1, keepdims=True))  # the shift prevents overflow
    return exponentials / exponentials.sum(axis=1, keepdims=True)


def gradients(
    W1: Array, b1: Array, W2: Array, b2: Array, X: Array, y: Array, mask: Mask = 1
) -> tuple[Array, Array, Array, Array]:
    """Backpropagation: the chain rule, from the mean cross-entropy L back to W1. dA is ∂L/∂A."""
    Z = X @ W1.T + b1
    H = np.maximum(Z, 0) * mask
    Y_hat = forward(W1, b1, W2, b2, X, mask)
    Y = np.eye(len(W2))[y]  # the one-hot labels
    dA = (Y_hat - Y) / len(X)
    dW2, db2 = dA.T @ H, dA.sum(axis=0)
    dH = dA @ W2
    dZ = dH * mask * (Z > 0)  # nothing passes back through a unit that was dropped or off
    dW1, db1 = dZ.T @ X, dZ.sum(axis=0)
    return dW1, db1, dW2, db2


def dropout_mask(shape: tuple[int, int], dropout: float, rng: np.random.Generator) -> Array:
    """Drop each unit with that chance, and scale up the rest so that the mean stays the same."""
    kept = rng.random(shape) >= dropout
    return kept / (1 - dropout)


def train(X: Array, y: Array, classes: int = 10, dropout: float = 0.5) -> list[Array]:
    """Mini-batch gradient descent, with a new mask in each step. Returns W1, b1, W2 and b2."""
    rng = np.random.default_rng(0)
    hidden, batch_size, eta = 64, 32, 0.1
    W1, b1 = rng.normal(0, 0.1, (hidden, X.shape[1])), np.zeros(hidden)
    W2, b2 = rng.normal(0, 0.1, (classes, hidden)), np.zeros(classes)
    for _ in range(1000):
        batch = rng.integers(len(X), size=batch_size)
        mask = dropout_mask((batch_size, hidden), dropout, rng)
        dW1, db1, dW2, db2 = gradients(W1, b1, W2, b2, X[batch], y[batch], mask)
        W1, b1 = W1 - eta * dW1, b1 - eta * db1
        W2, b2 = W2 - eta * dW2, b2 - eta * db2
    return [W1, b1, W2, b2]


if __name__ == "__main__":
    X = np.random.default_rng(0).normal(size=(300, 2))
    y = np.where(X[:, 0] * X[:, 1] < 0, 1, 0)  # exclusive or, which no straight line separates
    W1, b1, W2, b2 = train(X[:200], y[:200], classes=2)
    answers = forward(W1, b1, W2, b2, X[200:]).argmax(axis=1)
    print(f"Accuracy on 100 new points: {np.mean(answers == y[200:]):.0%}")
