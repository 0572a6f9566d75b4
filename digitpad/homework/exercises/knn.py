"""The distances of k-NN, and its vote."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from digitpad.algorithms.knn import distances, nearest, vote, vote_weights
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
)

NORMS = (1, 2, 3, np.inf)
WEIGHTS = ("uniform", "inverse", "softmax")


def examples(rng: Random) -> Iterator[Arguments]:
    for count, inputs in [(1, 1), (1, 2), (2, 2), (3, 2), (4, 4), (6, 20)] * 2:
        for p in NORMS:
            yield numbers(rng, count, inputs, low=0), numbers(rng, inputs, low=0), p


def neighbours(rng: Random) -> Iterator[Arguments]:
    for count, k in [(2, 1), (3, 2), (4, 3), (6, 3), (8, 5), (30, 9)] * 2:
        for weights in WEIGHTS:
            d = (1 + rng.permutation(3 * count)[:count]) / 4  # all different
            yield d, rng.choice(rng.permutation(10)[:4], count), k, weights


def norm_with(
    finite: Callable[[Array, float], Array],
    infinite: Callable[[Array], Array] = lambda gaps: abs(gaps).max(axis=1),
) -> Callable[[Array, Array, float], Array]:
    return lambda X, x, p: infinite(X - x) if p == np.inf else finite(X - x, p)


def norm(gaps: Array, p: float, axis: int | None = 1) -> Array:
    return (abs(gaps) ** p).sum(axis=axis) ** (1 / p)


def signed_norm(gaps: Array, p: float) -> Array:
    return (gaps**p).sum(axis=1) ** (1 / p)


def vote_with(
    d: Array,
    y: Array,
    k: int,
    weights: str,
    choose: Callable[[Array, int], Array] = nearest,
    total: Callable[[Array, int], float] = lambda w, k: w.sum(),
    **own_weights: Callable[[Array], Array],
) -> Array:
    """A vote in which each keyword can make one step wrong."""
    chosen = choose(d, k)
    w = (
        own_weights[weights](d[chosen])
        if weights in own_weights
        else vote_weights(d[chosen], weights)
    )
    return np.bincount(y[chosen], w, minlength=10) / total(w, k)


def last_of_each_class(d: Array, y: Array, k: int, weights: str) -> Array:
    chosen, votes = nearest(d, k), np.zeros(10)
    votes[y[chosen]] = vote_weights(d[chosen], weights)
    return votes / votes.sum()


def decay(d: Array) -> Array:
    return np.exp(-d)


DISTANCES = Function(
    distances,
    "X x p",
    examples,
    [
        Mistake(
            "The p-th root is missing.", norm_with(lambda gaps, p: (abs(gaps) ** p).sum(axis=1))
        ),
        Mistake(
            "Your function takes the square root for every p, instead of the p-th root.",
            norm_with(lambda gaps, p: np.sqrt(norm(gaps, p) ** p)),
        ),
        *(
            Mistake("The absolute value is missing, so differences can cancel.", wrong)
            for wrong in (
                norm_with(signed_norm),
                norm_with(signed_norm, lambda gaps: gaps.max(axis=1)),
                norm_with(norm, lambda gaps: gaps.max(axis=1)),
            )
        ),
        Mistake(
            "p = ∞ needs a case of its own: the power and the root do not give its limit.",
            lambda X, x, p: norm(X - x, p),
        ),
        Mistake(
            "For p = ∞ it takes the smallest difference.",
            norm_with(norm, lambda gaps: abs(gaps).min(axis=1)),
        ),
        Mistake(
            "Your function takes the mean over the inputs, instead of the sum.",
            norm_with(lambda gaps, p: norm(gaps, p) / gaps.shape[1] ** (1 / p)),
        ),
        Mistake(
            "Your function divides by p instead of taking the p-th root. Python evaluates ** "
            "before /.",
            norm_with(lambda gaps, p: (abs(gaps) ** p).sum(axis=1) / p),
        ),
        Mistake(
            "Your function truncates the values to whole numbers, but they may be fractions.",
            lambda X, x, p: distances(X.astype(int), x.astype(int), p),
        ),
        Mistake(
            "Your function is correct only for p = 1, 2 and ∞, but p may be any number from 1 up.",
            norm_with(lambda gaps, p: norm(gaps, min(p, 2))),
        ),
        Mistake(
            "Your function ignores p, and always returns the Euclidean distance.",
            lambda X, x, p: norm(X - x, 2),
        ),
        *(
            Mistake(
                "Your function sums along the wrong axis: each row of X gets one distance.", wrong
            )
            for wrong in (
                norm_with(partial(norm, axis=0)),
                norm_with(partial(norm, axis=0), lambda gaps: abs(gaps).max(axis=0)),
                norm_with(partial(norm, axis=None), lambda gaps: abs(gaps).max()),
                norm_with(norm, lambda gaps: abs(gaps).max(axis=0)),
                norm_with(norm, lambda gaps: abs(gaps).max()),
            )
        ),
    ],
    [
        Edge(
            "These pixels are uint8, whose arithmetic wraps around: 3 − 5 gives 254. Convert "
            "them to floats before you subtract or take a power.",
            [
                (np.array(X, np.uint8), np.array(x, np.uint8), p)
                for X, x in (([[3]], [5]), ([[255, 0], [10, 200]], [0, 250]))
                for p in NORMS
            ],
        ),
        Edge(
            "x is one of the examples here, so its distance is zero.",
            [(floats([1, 0.5]), floats(1, 0.5), p) for p in NORMS],
        ),
    ],
)

VOTE = Function(
    vote,
    "distances labels k weights",
    neighbours,
    [
        Mistake(
            "The farthest examples vote, not the nearest.",
            partial(vote_with, choose=lambda d, k: nearest(-d, k)),
        ),
        Mistake(
            "The first k examples vote, not the nearest.",
            partial(vote_with, choose=lambda d, k: np.arange(k)),
        ),
        Mistake(
            "Your function ignores k: every example votes.",
            lambda d, y, k, w: vote(d, y, len(d), w),
        ),
        Mistake(
            "One neighbour too many takes part in the vote.",
            lambda d, y, k, w: vote(d, y, k + 1, w),
        ),
        Mistake(
            "Your function skips the nearest neighbour.",
            partial(vote_with, choose=lambda d, k: nearest(d, k + 1)[1:]),
        ),
        Mistake("Your function ignores the weights.", lambda d, y, k, w: vote(d, y, k, "uniform")),
        *(
            Mistake("Your function does not normalise: the ten values should sum to 1.", wrong)
            for wrong in (
                partial(vote_with, total=lambda w, k: 1),
                partial(vote_with, total=lambda w, k: 1, softmax=decay),
                partial(
                    vote_with, total=lambda w, k: 1, softmax=lambda d: decay(d) / sum(decay(d))
                ),
            )
        ),
        *(
            Mistake("Your function divides by k, not by the sum of the weights.", wrong)
            for wrong in (
                partial(vote_with, total=lambda w, k: k),
                partial(vote_with, total=lambda w, k: k, softmax=decay),
            )
        ),
        Mistake(
            "The sign is flipped in the softmax weights, so far neighbours count for more.",
            partial(vote_with, softmax=np.exp),
        ),
        Mistake(
            "Your function weights by the distance, not by its inverse.",
            partial(vote_with, inverse=np.copy),
        ),
        Mistake(
            "Your function weights by the inverse of the squared distance.",
            partial(vote_with, inverse=lambda d: d**-2.0),
        ),
        Mistake(
            "Neighbours of the same class overwrite each other's votes, which should add up.",
            last_of_each_class,
        ),
        Mistake(
            "Your function returns the winning class, not ten probabilities.",
            lambda *arguments: vote(*arguments).argmax(),
        ),
        *(
            Mistake(
                "Your function should return ten values, even if some classes get no vote.", wrong
            )
            for wrong in (
                lambda *arguments: np.trim_zeros(vote(*arguments), "b"),
                lambda d, y, k, w: vote(d, y, k, w)[: y.max() + 1],
            )
        ),
    ],
    [
        Edge(
            "Here k is the number of examples, so all of them vote.",
            [(floats(2, 1), labels(3, 5), 2, each) for each in WEIGHTS],
        ),
        Edge(
            "An inverse weight would divide by a zero distance here. Neighbours at distance 0 "
            "share all the weight equally.",
            [(floats(0, 1), labels(3, 5), 2, "inverse")],
        ),
        Edge(
            "Several neighbours are at zero distance here. They share all the weight equally.",
            [
                (floats(0, 1, 0), labels(3, 5, 7), 3, "inverse"),
                (floats(0, 0, 0, 2), labels(3, 3, 7, 5), 4, "inverse"),
            ],
        ),
        Edge(
            "A distance of zero needs special care only with inverse weights.",
            [(floats(0, 1, 2), labels(3, 5, 7), 2, each) for each in ("uniform", "softmax")],
        ),
        Edge(
            "exp underflows to 0 on distances as large as these, much as it overflows on large "
            "scores. Think of a change to the distances that leaves the normalised weights "
            "unchanged.",
            [(floats(1000, 1001, 1005), labels(3, 5, 7), 2, "softmax")],
        ),
        Edge(
            "exp overflows on distances as far apart as these. Which shift keeps every "
            "exponential small?",
            [(floats(1, 1000), labels(3, 5), 2, "softmax")],
        ),
        Edge(
            "Two examples tie for the last place among the k nearest. The earlier one is taken.",
            [
                (floats(1, 1), labels(5, 3), 1, "uniform"),
                (floats(1, 2, 2), labels(7, 5, 3), 2, "uniform"),
            ],
        ),
    ],
)

EXERCISE = Exercise(
    "knn", "k-nearest neighbours", [DISTANCES, VOTE], Course(epochs=1, points=5, sample=200)
)
