"""The training loops around an exercise's functions. All the maths is the student's own."""

from collections.abc import Iterator
from typing import Any

import numpy as np

Array = np.ndarray
BATCH_SIZE, HIDDEN, K = 50, 64, 3
SOFTMAX_RATE, MLP_RATE = 0.3, 0.2


class Learner:
    bars = "probabilities"

    def __init__(self, student: Any, X: Array, y: Array, class_count: int, seed: int) -> None:
        self.student, self.X, self.y, self.class_count = student, X, y, class_count
        self.rng = np.random.default_rng(seed)

    def batches(self, size: int) -> Iterator[Array]:
        """Epoch after epoch, without end."""
        while True:
            order = self.rng.permutation(len(self.y))
            for start in range(0, len(order), size):
                yield order[start : start + size]

    def steps(self) -> Iterator[int]:
        """After each update, how many examples it learnt from."""
        raise NotImplementedError


class Perceptron(Learner):
    bars = "scores"

    def steps(self) -> Iterator[int]:
        self.W = np.zeros((self.class_count, self.X.shape[1]))
        for [i] in self.batches(1):
            self.W = np.array(self.student.update(self.W, self.X[i].copy(), int(self.y[i])))
            yield 1

    def decision_function(self, X: Array) -> Array:
        return X @ self.W.T

    def predict(self, X: Array) -> Array:
        return np.ravel([self.student.predict(self.W, x) for x in X])


class Softmax(Learner):
    def steps(self) -> Iterator[int]:
        self.W = np.zeros((self.class_count, self.X.shape[1]))
        for batch in self.batches(BATCH_SIZE):
            gradient = self.student.gradient(self.W.copy(), self.X[batch], self.y[batch])
            self.W = self.W - SOFTMAX_RATE * np.asarray(gradient)
            yield len(batch)

    def predict_proba(self, X: Array) -> Any:
        return self.student.softmax(X @ self.W.T)


class Mlp(Learner):
    def steps(self) -> Iterator[int]:
        self.weights = []  # W1, b1, W2 and b2
        for outputs, inputs in ((HIDDEN, self.X.shape[1]), (self.class_count, HIDDEN)):
            self.weights.append(self.rng.normal(0, np.sqrt(2 / inputs), (outputs, inputs)))
            self.weights.append(np.zeros(outputs))
        for batch in self.batches(BATCH_SIZE):
            gradients = self.student.gradients(*self._copies(), self.X[batch], self.y[batch])
            pairs = zip(self.weights, gradients, strict=True)
            self.weights = [W - MLP_RATE * np.asarray(gradient) for W, gradient in pairs]
            yield len(batch)

    def _copies(self) -> list[Array]:
        """A solution may work in place."""
        return [W.copy() for W in self.weights]

    def predict_proba(self, X: Array) -> Any:
        return self.student.forward(*self._copies(), X)


class Knn(Learner):
    bars = "votes"

    def steps(self) -> Iterator[int]:
        order = self.rng.permutation(len(self.y))
        self.X, self.y = self.X[order], self.y[order]
        for count in range(1, len(order) + 1):
            self.stored = count
            yield 1

    def predict_proba(self, X: Array) -> Any:
        stored, labels, k = self.X[: self.stored], self.y[: self.stored], min(K, self.stored)
        distances = (np.asarray(self.student.distances(stored.copy(), x, 2)) for x in X)
        return [self.student.vote(d, labels.copy(), k, "uniform") for d in distances]


LEARNERS = {"perceptron": Perceptron, "softmax": Softmax, "mlp": Mlp, "knn": Knn}
