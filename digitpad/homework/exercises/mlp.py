"""A network with one hidden layer: the forward pass, and backpropagation."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from digitpad.algorithms.mlp import forward, gradients
from digitpad.algorithms.softmax import softmax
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
from digitpad.homework.exercises.softmax import (
    FAR_APART,
    OVERFLOW,
    SOFTMAX,
    SUM,
    WRONG_AXIS,
    by_columns,
)

# Examples, inputs, hidden units and classes.
SIZES = [(1, 1, 1, 2), (1, 1, 2, 2), (2, 1, 2, 2), (2, 2, 2, 2), (3, 3, 3, 3), (5, 4, 6, 3)]
SIZES += [(7, 6, 8, 10)]
PARTS = ("dW1", "db1", "dW2", "db2")
TRANSPOSED = "A weight matrix is transposed: each has a row for each of its outputs."
Change = Callable[[Array], Array]


def networks(rng: Random) -> Iterator[Arguments]:
    for examples, inputs, hidden, classes in SIZES * 6:
        W1, b1 = numbers(rng, hidden, inputs), numbers(rng, hidden)
        W2, b2 = numbers(rng, classes, hidden), numbers(rng, classes)
        X = numbers(rng, examples, inputs, low=0.25)
        if (X @ W1.T + b1).all():  # at exactly 0, the ReLU's slope is a matter of choice
            yield W1, b1, W2, b2, X


def with_labels(rng: Random) -> Iterator[Arguments]:
    for W1, b1, W2, b2, X in networks(rng):
        yield W1, b1, W2, b2, X, rng.integers(len(W2), size=len(X))


def relu(Z: Array) -> Array:
    return np.maximum(Z, 0)


def forward_with(hidden: Change = relu, output: Change = softmax) -> Callable[..., Array]:
    return lambda W1, b1, W2, b2, X: output(hidden(X @ W1.T + b1) @ W2.T + b2)


def backward(
    W1: Array,
    b1: Array,
    W2: Array,
    b2: Array,
    X: Array,
    y: Array,
    slope: Change = lambda Z: Z > 0,
    hidden: Change = relu,
    into_dW2: Change = relu,
    output: Change = softmax,
    back: Change = np.copy,
    label: float = 1,
) -> tuple[Array, ...]:
    """Backpropagation, in which each keyword can make one step wrong."""
    Z = X @ W1.T + b1
    dA = (output(hidden(Z) @ W2.T + b2) - label * np.eye(len(W2))[y]) / len(X)
    dZ = dA @ back(W2) * slope(Z)
    return dZ.T @ X, dZ.sum(axis=0), dA.T @ into_dW2(Z), dA.sum(axis=0)


def changed(change: Callable[[Array, int], Array], *names: str) -> Callable[..., list[Array]]:
    """The right gradients, but with those changed. `change` is also given the examples' count."""

    def wrong(*arguments: Any) -> list[Array]:
        pairs = zip(PARTS, gradients(*arguments), strict=True)
        return [change(part, len(arguments[-1])) if name in names else part for name, part in pairs]

    return wrong


def reordered(*order: int) -> Callable[..., list[Array]]:
    return lambda *arguments: [gradients(*arguments)[place] for place in order]


def biases_along(first: int | None, second: int | None) -> Callable[..., list[Array]]:
    def wrong(W1: Array, b1: Array, W2: Array, b2: Array, X: Array, y: Array) -> list[Array]:
        dW1, _, dW2, _ = gradients(W1, b1, W2, b2, X, y)
        dA = (forward(W1, b1, W2, b2, X) - np.eye(len(W2))[y]) / len(X)
        dZ = dA @ W2 * (X @ W1.T + b1 > 0)
        return [dW1, dZ.sum(axis=first), dW2, dA.sum(axis=second)]

    return wrong


GROUPS = [PARTS, PARTS[:2], PARTS[2:], PARTS[::2], PARTS[1::2], *((name,) for name in PARTS)]
LARGE = [
    (floats([1]), floats(0), floats([1000], [1001]), floats(0, 0), floats([1])),
    (floats([1]), floats(0), floats([-1000], [-1001]), floats(0, 0), floats([1])),
    (floats([2]), floats(-1), floats([1000], [1001]), floats(0, 0), floats([1], [0])),
]

FORWARD = Function(
    forward,
    "W1 b1 W2 b2 X",
    networks,
    [
        Mistake("The ReLU is missing, so the network is linear.", forward_with(hidden=np.copy)),
        Mistake(
            "np.max gives the largest along an axis; it does not compare each unit with 0.",
            forward_with(lambda Z: Z.max(axis=0)),
        ),
        Mistake("Your function uses tanh, not the ReLU.", forward_with(hidden=np.tanh)),
        Mistake(
            "Your function uses the sigmoid, not the ReLU.",
            forward_with(lambda Z: 1 / (1 + np.exp(-Z))),
        ),
        Mistake(
            "Your function uses the ReLU's derivative instead of its value.",
            forward_with(lambda Z: Z > 0),
        ),
        Mistake("The ReLU keeps the wrong side of 0.", forward_with(lambda Z: np.minimum(Z, 0))),
        Mistake(
            "Your function returns the scores, not probabilities.", forward_with(output=np.copy)
        ),
        Mistake(
            "Your function applies the ReLU to the last layer too.",
            forward_with(output=lambda A: softmax(relu(A))),
        ),
        *(Mistake(hint, forward_with(output=wrong)) for hint, wrong in SOFTMAX.mistakes),
        Mistake("The result is transposed.", lambda *arguments: forward(*arguments).T),
        Mistake(
            "Your function leaves out the bias b1.",
            lambda W1, b1, *rest: forward(W1, 0 * b1, *rest),
        ),
        Mistake(
            "Your function leaves out the bias b2.",
            lambda W1, b1, W2, b2, X: forward(W1, b1, W2, 0 * b2, X),
        ),
        Mistake(
            "Your function leaves out both biases.",
            lambda W1, b1, W2, b2, X: forward(W1, 0 * b1, W2, 0 * b2, X),
        ),
        Mistake(
            "Your function adds the bias b1 after the ReLU, not before it.",
            lambda W1, b1, W2, b2, X: softmax((relu(X @ W1.T) + b1) @ W2.T + b2),
        ),
        Mistake(TRANSPOSED, lambda W1, b1, W2, b2, X: forward(W1.T, b1, W2.T, b2, X)),
        Mistake(TRANSPOSED, lambda W1, b1, W2, b2, X: forward(W1.T, b1, W2, b2, X)),
        Mistake(TRANSPOSED, lambda W1, b1, W2, b2, X: forward(W1, b1, W2.T, b2, X)),
    ],
    [
        Edge(OVERFLOW, LARGE),
        Edge(
            FAR_APART,
            [(floats([1]), floats(0), floats([1000], [0], [0], [0]), np.zeros(4), floats([1]))],
        ),
    ],
)

GRADIENTS = Function(
    gradients,
    "W1 b1 W2 b2 X y",
    with_labels,
    [
        Mistake(
            "The ReLU mask is missing: no gradient passes back through a unit that is off.",
            partial(backward, slope=np.ones_like),
        ),
        Mistake("The ReLU mask is the wrong way round.", partial(backward, slope=lambda Z: Z < 0)),
        Mistake(
            "Your function multiplies by the ReLU's value instead of its derivative, the 0/1 mask.",
            partial(backward, slope=relu),
        ),
        Mistake(
            "The ReLU and its mask are both missing.",
            partial(backward, slope=np.ones_like, hidden=np.copy, into_dW2=np.copy),
        ),
        Mistake(
            "dW2 uses the hidden layer from before the ReLU.", partial(backward, into_dW2=np.copy)
        ),
        Mistake("Your function never uses the labels.", partial(backward, label=0)),
        Mistake(
            "Your function uses the scores instead of the probabilities.",
            partial(backward, output=np.copy),
        ),
        Mistake(WRONG_AXIS, partial(backward, output=by_columns)),
        Mistake("W2 is transposed in the backward pass.", partial(backward, back=np.transpose)),
        *(
            Mistake(f"{', '.join(names)}: {hint}", changed(change, *names))
            for hint, change in (
                ("The sign is flipped.", lambda part, n: -part),
                (SUM, lambda part, n: part * n),
                (
                    "Your function divides by the number of examples twice.",
                    lambda part, n: part / n,
                ),
                ("The gradient is always zero.", lambda part, n: 0 * part),
            )
            for names in GROUPS
        ),
        *(
            Mistake(
                f"{', '.join(names)}: The matrix is transposed.",
                changed(lambda part, n: part.T, *names),
            )
            for names in (["dW1"], ["dW2"], ["dW1", "dW2"])
        ),
        *(
            Mistake(
                "A bias's gradient is summed along the wrong axis, or along both.",
                biases_along(*axes),
            )
            for axes in product((1, None, 0), repeat=2)
            if axes != (0, 0)
        ),
        *(
            Mistake(
                "The results are in the wrong order; the order should be dW1, db1, dW2, db2.", wrong
            )
            for wrong in (reordered(0, 2, 1, 3), reordered(2, 3, 0, 1), reordered(3, 2, 1, 0))
        ),
        only_for_ten(gradients, weights_at=2),
    ],
    [Edge(OVERFLOW, [(*each, labels(*[0] * len(each[-1]))) for each in LARGE])],
    PARTS,
)

EXERCISE = Exercise("mlp", "Backpropagation", [FORWARD, GRADIENTS], Course(epochs=10))
