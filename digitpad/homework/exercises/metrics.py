"""The confusion matrix, and the F-scores."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from digitpad.algorithms.metrics import confusion, f_score
from digitpad.homework.exercises.exercise import (
    Arguments,
    Array,
    Edge,
    Exercise,
    Function,
    Mistake,
    Random,
    labels,
)

BETAS = (1, 2, 0.5)
AVERAGES = ("micro", "macro")
Formula = Callable[[Array, Array, float], Array]


def labels_and_answers(rng: Random) -> Iterator[Arguments]:
    yield labels(1), labels(2)
    yield labels(1, 1), labels(2, 2)
    for count in (2, 3, 5, 12, 60):
        yield rng.integers(10, size=count), rng.integers(10, size=count)


def matrix(*rows: list[int]) -> Array:
    """Those counts in the top left corner of 10×10."""
    return np.pad(np.array(rows, np.int64), (0, 10 - len(rows)))


def with_every_class(corner: Array) -> Array:
    return corner + np.diag(corner.sum(axis=0) + corner.sum(axis=1) == 0)


def matrices(rng: Random) -> Iterator[Arguments]:
    """Every class has a right answer in these, so nothing is divided by zero."""
    corners = [
        matrix([1, 1], [0, 1]),
        matrix([3, 2], [0, 1]),
        matrix([4, 1, 2], [0, 2, 3], [1, 0, 1]),
    ]
    full = [rng.integers(4, size=(10, 10)) + np.diag(rng.integers(1, 30, 10)) for _ in range(2)]
    for C in [*map(with_every_class, corners), *full]:
        for beta in BETAS:
            for average in AVERAGES:
                yield C, beta, average


def f_of(P: Array, R: Array, beta: float) -> Array:
    return (1 + beta**2) * P * R / (beta**2 * P + R)


def score_with(
    C: Array,
    beta: float,
    average: str,
    formula: Formula = f_of,
    macro: Callable[[Array, Array], Array] = lambda scores, counts: scores.mean(),
) -> Array:
    """An F-score in which each keyword can make one step wrong."""
    tp, answered, counts = np.diag(C), C.sum(axis=0), C.sum(axis=1)
    if average == "micro":
        return formula(tp.sum() / answered.sum(), tp.sum() / counts.sum(), beta)
    return macro(formula(tp / answered, tp / counts, beta), counts)


def of_mean_ratios(C: Array, beta: float, average: str) -> Array:
    def formula(P: Array, R: Array, beta: float) -> Array:
        return f_of(P.mean(), R.mean(), beta)

    return score_with(C, beta, average, formula)


def trimmed(y: Array, answers: Array) -> Array:
    size = max(y.max(), answers.max()) + 1
    return confusion(y, answers)[:size, :size]


def of_present_classes(y: Array, answers: Array) -> Array:
    present = np.union1d(y, answers)
    return confusion(y, answers)[np.ix_(present, present)]


def both_averages(*each: Array) -> list[Arguments]:
    return [(C, beta, average) for C in each for beta in BETAS[:2] for average in AVERAGES]


CONFUSION = Function(
    confusion,
    "y answers",
    labels_and_answers,
    [
        Mistake(
            "The matrix is transposed: a row is a true class, and a column is a predicted class.",
            lambda y, answers: confusion(answers, y),
        ),
        Mistake(
            "A pair that occurs again is counted only once. With arrays as indices, += does that.",
            lambda y, answers: confusion(y, answers).clip(0, 1),
        ),
        *(
            Mistake("The matrix should be 10×10, even if some classes do not occur.", wrong)
            for wrong in (trimmed, of_present_classes)
        ),
        Mistake(
            "Your function counts only the correct predictions.",
            lambda y, answers: confusion(y, answers) * np.eye(10),
        ),
        Mistake(
            "The matrix holds fractions instead of counts.", lambda y, a: confusion(y, a) / len(y)
        ),
        Mistake("Your function skips the last example.", lambda y, a: confusion(y[:-1], a[:-1])),
        Mistake("Your function skips the first example.", lambda y, a: confusion(y[1:], a[1:])),
    ],
    [
        Edge(
            "A count is over 255 here. A type as small as uint8 wraps around.",
            [(labels(*[9] * 300), labels(*[9] * 300))],
        )
    ],
)

F_SCORE = Function(
    f_score,
    "C beta average",
    matrices,
    [
        Mistake(
            "Your function gives the micro average when asked for macro.",
            lambda C, beta, average: f_score(C, beta, "micro"),
        ),
        Mistake(
            "Your function gives the macro average when asked for micro.",
            lambda C, beta, average: f_score(C, beta, "macro"),
        ),
        Mistake(
            "Micro and macro are swapped.",
            lambda C, beta, average: f_score(C, beta, AVERAGES[average == "micro"]),
        ),
        *(
            Mistake(
                "Your function uses β instead of β² (beta squared).",
                partial(score_with, formula=each),
            )
            for each in (
                lambda P, R, beta: f_of(P, R, beta**0.5),
                lambda P, R, beta: (1 + beta**2) * P * R / (beta * P + R),
                lambda P, R, beta: (1 + beta) * P * R / (beta**2 * P + R),
            )
        ),
        Mistake(
            "Your function squares 1 + β, and should square only β (beta).",
            partial(score_with, formula=lambda P, R, b: (1 + b) ** 2 * P * R / (b**2 * P + R)),
        ),
        Mistake(
            "Your function ignores β (beta), and always returns F1.",
            lambda C, _, how: f_score(C, 1, how),
        ),
        Mistake(
            "Precision and recall are swapped, as if the matrix were transposed.",
            lambda C, beta, average: f_score(C.T, beta, average),
        ),
        Mistake(
            "Your function returns the arithmetic mean of precision and recall, instead of the "
            "harmonic mean.",
            partial(score_with, formula=lambda P, R, beta: (P + R) / 2),
        ),
        Mistake(
            "Your macro score is the F of the mean precision and recall, not the mean F.",
            of_mean_ratios,
        ),
        Mistake(
            "Your macro average weights the classes by their sizes. They should count equally.",
            partial(score_with, macro=lambda scores, counts: scores @ counts / counts.sum()),
        ),
        Mistake(
            "Your macro score is the sum over the classes, and should be their mean.",
            partial(score_with, macro=lambda scores, counts: scores.sum()),
        ),
        Mistake(
            "Your false positives and false negatives include the true positives.",
            partial(score_with, formula=lambda P, R, beta: f_of(P / (1 + P), R / (1 + R), beta)),
        ),
        Mistake(
            "The result is a percentage, but should be from 0 to 1.",
            lambda *given: 100 * f_score(*given),
        ),
    ],
    [
        Edge(
            "Some classes are neither a true label nor a prediction here, so their F would "
            "divide by zero. The macro average leaves them out.",
            both_averages(matrix([1]), matrix([1, 1], [0, 1])),
        ),
        Edge(
            "A class has no correct prediction here. Its F is 0, and it still counts in the "
            "macro average. Its precision or recall may divide by zero.",
            both_averages(
                matrix([1, 0], [1, 0]),
                matrix([1, 1], [0, 0]),
                matrix([0, 1], [1, 0]),
                matrix([2, 1, 0], [1, 0, 1], [0, 0, 3]),
            ),
        ),
    ],
)

EXERCISE = Exercise("metrics", "The confusion matrix and F-scores", [CONFUSION, F_SCORE])
