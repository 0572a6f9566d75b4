"""Softmax, its loss, and the gradient of that."""

from collections.abc import Callable, Iterator

import numpy as np

from digitpad.algorithms.softmax import gradient, loss, softmax
from digitpad.homework.exercises.exercise import (
    Arguments,
    Array,
    Course,
    Edge,
    Exercise,
    Function,
    Mistake,
    Random,
    floats,
    labels,
    numbers,
    only_for_ten,
)

# Examples, classes and inputs. With equal sizes, a transposed matrix gives numbers and no error.
SIZES = [(1, 2, 1), (2, 2, 1), (1, 2, 2), (2, 2, 2), (2, 3, 2), (3, 3, 3), (5, 3, 4), (7, 10, 6)]
OVERFLOW = (
    "exp overflows, or underflows to 0, on scores as large as these. Think of a change to each "
    "row's scores that leaves its probabilities as they are."
)
FAR_APART = (
    "exp overflows on scores as far apart as these. Which shift keeps every exponential small?"
)
WRONG_AXIS = (
    "Your function normalises along the wrong axis: each row should sum to 1, not each column."
)
WHOLE_MATRIX = "Your function normalises the whole matrix, with no axis: each row should sum to 1."
SUM = "Your function returns the sum over the examples, but should return their mean."
TRANSPOSED = "W is transposed: it should have a row for each class, and a column for each input."


def scores(rng: Random) -> Iterator[Arguments]:
    for examples, classes, _ in SIZES * 3:
        yield (numbers(rng, examples, classes, low=-3, high=3),)


def weights_and_examples(rng: Random) -> Iterator[Arguments]:
    for examples, classes, inputs in SIZES * 3:
        X = numbers(rng, examples, inputs, low=0.25)
        yield numbers(rng, classes, inputs), X, rng.integers(classes, size=examples)


def by_columns(A: Array) -> Array:
    return softmax(A.T).T


def over_everything(A: Array) -> Array:
    return softmax(A.ravel()).reshape(A.shape)


def without_keepdims(A: Array, shift: bool) -> Array:
    exponentials = np.exp(A - shift * A.max(axis=1, keepdims=True))
    return exponentials / exponentials.sum(axis=1)


def likelihoods(W: Array, X: Array, y: Array, normalise: Callable[..., Array] = softmax) -> Array:
    return normalise(X @ W.T)[np.arange(len(X)), y]


def one_hot(W: Array, y: Array) -> Array:
    return np.eye(len(W))[y]


def gradient_with(normalise: Callable[[Array], Array]) -> Callable[[Array, Array, Array], Array]:
    return lambda W, X, y: (normalise(X @ W.T) - one_hot(W, y)).T @ X / len(X)


def with_labels_in_every_row(W: Array, X: Array, y: Array) -> Array:
    errors = softmax(X @ W.T)
    errors[:, y] -= 1
    return errors.T @ X / len(X)


LARGE_SCORES = Edge(
    OVERFLOW,
    [
        (floats([1000], [1001]), floats([1]), labels(0)),
        (floats([-1000], [-1001]), floats([1]), labels(0)),
        (floats([1000, 0], [1001, 1]), floats([1, 0], [0, 1]), labels(1, 0)),
    ],
)

SOFTMAX = Function(
    softmax,
    "A",
    scores,
    [
        Mistake(WRONG_AXIS, by_columns),
        Mistake(WRONG_AXIS, lambda A: by_columns(A - A.max(axis=1, keepdims=True))),
        Mistake(WHOLE_MATRIX, over_everything),
        Mistake(WHOLE_MATRIX, lambda A: over_everything(A - A.max(axis=1, keepdims=True))),
        Mistake(
            "Your function shifts the scores along the wrong axis. Every score in a row must "
            "move by the same amount.",
            lambda A: softmax(A - A.max(axis=0)),
        ),
        *(
            Mistake(
                "A value for each row is broadcast along the wrong axis. Look up keepdims.", wrong
            )
            for wrong in (
                lambda A: without_keepdims(A, shift=True),
                lambda A: without_keepdims(A, shift=False),
                lambda A: softmax(A - A.max(axis=1)),
                lambda A: without_keepdims(A - A.max(axis=1), shift=False),
                lambda A: np.exp(A - A.max(axis=1)) / np.exp(A - A.max(axis=1)).sum(axis=1),
            )
        ),
        Mistake(
            "The sign is flipped: the smallest score gets the highest probability.",
            lambda A: softmax(-A),
        ),
        Mistake("Your function does not normalise: each row should sum to 1.", np.exp),
        Mistake(
            "Your function does not normalise: each row should sum to 1.",
            lambda A: np.exp(A - A.max(axis=1, keepdims=True)),
        ),
        Mistake("The exponential is missing.", lambda A: A / A.sum(axis=1, keepdims=True)),
        Mistake(
            "Your function divides by a mean, and should divide by a sum.",
            lambda A: softmax(A) * A.shape[1],
        ),
        Mistake(
            "Your function returns the sigmoid of each score on its own.",
            lambda A: 1 / (1 + np.exp(-A)),
        ),
        Mistake(
            "Your function returns the probabilities' logarithms.", lambda A: np.log(softmax(A))
        ),
        Mistake("The result is transposed.", lambda A: softmax(A).T),
    ],
    [
        Edge(
            OVERFLOW,
            [(floats([1000, 1001]),), (floats([-1000, -1001]),), (floats([1000, 1001], [0, 1]),)],
        ),
        Edge(FAR_APART, [(floats([1000, 0, 0, 0]),)]),
    ],
)

LOSS = Function(
    loss,
    "W X y",
    weights_and_examples,
    [
        Mistake("The sign is flipped: a loss is never negative.", lambda W, X, y: -loss(W, X, y)),
        Mistake(SUM, lambda W, X, y: loss(W, X, y) * len(X)),
        Mistake(f"The sign is flipped. {SUM}", lambda W, X, y: -loss(W, X, y) * len(X)),
        Mistake(
            "Your function averages over the classes too, but should average only over the "
            "examples.",
            lambda W, X, y: loss(W, X, y) / len(W),
        ),
        Mistake(
            "Your function divides by the number of classes, not by the number of examples.",
            lambda W, X, y: loss(W, X, y) * len(X) / len(W),
        ),
        *(
            Mistake(
                f"Your function uses the logarithm to base {base}, not the natural one.",
                lambda W, X, y, base=base: loss(W, X, y) / np.log(base),
            )
            for base in (2, 10)
        ),
        Mistake("The logarithm is missing.", lambda W, X, y: -likelihoods(W, X, y).mean()),
        Mistake(
            "Your function takes the logarithm of the mean, not the mean of the logarithms.",
            lambda W, X, y: -np.log(likelihoods(W, X, y).mean()),
        ),
        Mistake(
            "Your function returns each example's loss, not their mean.",
            lambda W, X, y: -np.log(likelihoods(W, X, y)),
        ),
        Mistake(
            "Your function pairs every example with every label. Each example should use only "
            "its own label.",
            lambda W, X, y: -np.log(softmax(X @ W.T)[:, y]).mean(),
        ),
        Mistake(
            "Your function uses the likeliest class, not the true one.",
            lambda W, X, y: loss(W, X, (X @ W.T).argmax(axis=1)),
        ),
        Mistake(WRONG_AXIS, lambda W, X, y: -np.log(likelihoods(W, X, y, by_columns)).mean()),
        Mistake(TRANSPOSED, lambda W, X, y: loss(W.T, X, y)),
        only_for_ten(loss),
    ],
    [LARGE_SCORES],
)

GRADIENT = Function(
    gradient,
    "W X y",
    weights_and_examples,
    [
        Mistake(
            "The sign is flipped: the gradient points to where the loss grows.",
            lambda W, X, y: -gradient(W, X, y),
        ),
        Mistake(SUM, lambda W, X, y: gradient(W, X, y) * len(X)),
        Mistake(f"The sign is flipped. {SUM}", lambda W, X, y: -gradient(W, X, y) * len(X)),
        Mistake(
            "The result is transposed: it should have the shape of W.",
            lambda W, X, y: gradient(W, X, y).T,
        ),
        Mistake(TRANSPOSED, lambda W, X, y: gradient(W.T, X, y)),
        Mistake(TRANSPOSED, lambda W, X, y: gradient(W.T, X, y).T),
        Mistake(
            "Your function divides by the number of classes, not by the number of examples.",
            lambda W, X, y: gradient(W, X, y) * len(X) / len(W),
        ),
        Mistake(
            "Your function divides by the number of inputs, not by the number of examples.",
            lambda W, X, y: gradient(W, X, y) * len(X) / X.shape[1],
        ),
        Mistake(
            "Your function divides by the number of examples twice.",
            lambda W, X, y: gradient(W, X, y) / len(X),
        ),
        Mistake(
            "Your function never uses the labels.", lambda W, X, y: softmax(X @ W.T).T @ X / len(X)
        ),
        Mistake("Your function pairs every example with every label.", with_labels_in_every_row),
        Mistake(
            "Your function counts the classes from the largest label, but a class may have no "
            "example.",
            lambda W, X, y: (softmax(X @ W.T) - np.eye(y.max() + 1)[y]).T @ X / len(X),
        ),
        Mistake(
            "Your function uses the labels as numbers, not as one-hot vectors.",
            lambda W, X, y: (softmax(X @ W.T) - y[:, None]).T @ X / len(X),
        ),
        Mistake(
            "Your function uses the scores instead of the probabilities.", gradient_with(np.copy)
        ),
        Mistake(WRONG_AXIS, gradient_with(by_columns)),
        Mistake(WHOLE_MATRIX, gradient_with(over_everything)),
        only_for_ten(gradient),
    ],
    [LARGE_SCORES],
)

EXERCISE = Exercise("softmax", "Softmax regression", [SOFTMAX, LOSS, GRADIENT], Course(epochs=5))
