"""The perceptron's answer, and its update rule."""

from collections.abc import Callable, Iterator

import numpy as np

from digitpad.algorithms.perceptron import predict, update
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
    numbers,
    only_for_ten,
)

SIZES = [(2, 1), (2, 2), (3, 2), (2, 3), (3, 3), (4, 6), (10, 20)]  # classes and inputs
TRANSPOSED = "W is transposed: it should have a row for each class, and a column for each input."
TIE = "Two classes have the same score here. A tie goes to the smaller class."


def weights_and_example(rng: Random) -> Iterator[Arguments]:
    for classes, inputs in SIZES * 8:
        W, x = numbers(rng, classes, inputs), numbers(rng, inputs, low=0.25)
        if len(np.unique(W @ x)) == classes and (W @ x).max() > 0:
            yield W, x


def with_labels(rng: Random) -> Iterator[Arguments]:
    for W, x in weights_and_example(rng):
        yield W, x, predict(W, x)
        yield W, x, (predict(W, x) + int(rng.integers(1, len(W)))) % len(W)


def changed_by(
    true: float, answer: float, if_right: float = 0
) -> Callable[[Array, Array, int], Array]:
    """An update that adds these multiples of x to the true class's row and to the answer's."""

    def wrong(W: Array, x: Array, y: int) -> Array:
        y_hat, W = predict(W, x), W.copy()
        W[y] += (if_right if y_hat == y else true) * x
        W[y_hat] += (0 if y_hat == y else answer) * x
        return W

    return wrong


def from_every_other_class(W: Array, x: Array, y: int) -> Array:
    signs = np.where(np.arange(len(W)) == y, 1, -1)
    return W if predict(W, x) == y else W + np.outer(signs, x)


def asking_again(W: Array, x: Array, y: int) -> Array:
    W = W.copy()
    if predict(W, x) != y:
        W[y] += x
        W[predict(W, x)] -= x
    return W


def on_columns(W: Array, x: Array, y: int) -> Array:
    y_hat, W = predict(W, x), W.copy()
    if y_hat != y:
        W[:, y] += x
        W[:, y_hat] -= x
    return W


PREDICT = Function(
    predict,
    "W x",
    weights_and_example,
    [
        Mistake(
            "Your function picks the smallest score, as if the sign were flipped. The largest "
            "one wins.",
            lambda W, x: np.argmin(W @ x),
        ),
        Mistake(
            "Your function returns the largest score, not its class.", lambda W, x: np.max(W @ x)
        ),
        Mistake(
            "Your function returns all the scores, not the class that wins.", lambda W, x: W @ x
        ),
        Mistake(TRANSPOSED, lambda W, x: np.argmax(x @ W)),
        Mistake(
            "Your function counts the classes from 1, not from 0.", lambda W, x: predict(W, x) + 1
        ),
        Mistake(
            "Your function compares the absolute values of the scores, ignoring their signs.",
            lambda W, x: abs(W @ x).argmax(),
        ),
        Mistake(
            "Your function finds the largest single product. A score is the sum of a row's "
            "products.",
            lambda W, x: np.argmax(W * x),
        ),
        only_for_ten(predict),
    ],
    [
        Edge(
            "Every score is negative here. The largest of them still wins.",
            [(floats([-2], [-1]), floats(1)), (floats([-3], [-1], [-2]), floats(1))],
        ),
        Edge(TIE, [(floats([0], [0]), floats(1)), (floats([0], [1], [1]), floats(1))]),
    ],
)

UPDATE = Function(
    update,
    "W x y",
    with_labels,
    [
        Mistake(
            "The sign is flipped: the update strengthens the wrong prediction.", changed_by(-1, 1)
        ),
        *(
            Mistake(
                "Your function updates on a correct prediction too. The weights change only "
                "after a mistake.",
                changed_by(1, -1, if_right),
            )
            for if_right in (1, -1)
        ),
        Mistake(
            "Your function updates on a correct prediction too, and never changes the predicted "
            "class's row.",
            changed_by(1, 0, 1),
        ),
        Mistake(
            "Your function changes the true class's row, but not the predicted class's.",
            changed_by(1, 0),
        ),
        Mistake(
            "Your function changes the predicted class's row, but not the true class's.",
            changed_by(0, -1),
        ),
        Mistake("The sign is flipped for the predicted class's row.", changed_by(1, 1)),
        Mistake("The sign is flipped for the true class's row.", changed_by(-1, -1)),
        Mistake(
            "Your function returns W unchanged, or updates only when the prediction is already "
            "correct.",
            changed_by(0, 0),
        ),
        *(
            Mistake(
                "Your function uses a learning rate. The perceptron's rule has none.",
                changed_by(r, -r),
            )
            for r in (0.5, 0.1, 0.01)
        ),
        Mistake("Your function changes every row. Only two rows change.", from_every_other_class),
        Mistake(
            "Your function returns the change, not the new weights.",
            lambda W, x, y: update(W, x, y) - W,
        ),
        Mistake(
            "Your function computes the prediction again after it has begun to change W.",
            asking_again,
        ),
        Mistake(TRANSPOSED, on_columns),
        Mistake(TRANSPOSED, lambda W, x, y: update(W, x, y).T),
        only_for_ten(update),
    ],
    [
        Edge(
            f"{TIE} The weights change only if that prediction is wrong.",
            [(np.zeros((classes, 1)), floats(1), y) for classes in (2, 3) for y in (0, 1)],
        ),
        Edge(
            "Every score is negative here. The largest of them still gives the prediction.",
            [(floats([-2], [-1]), floats(1), y) for y in (0, 1)],
        ),
    ],
)

EXERCISE = Exercise("perceptron", "The perceptron", [PREDICT, UPDATE], Course(epochs=3))
