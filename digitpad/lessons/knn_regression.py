"""k-NN with a picture as its target: it finishes a digit."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from digitpad.charts.chart import Axis, Chart, Line, Mark, Rule
from digitpad.data.examples import Floats
from digitpad.ink import PIXELS, Pixels
from digitpad.lessons.lab import VOTE_WEIGHTS, nearest, parts
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, Touchable, above, beside
from digitpad.models.base import Pictures
from digitpad.models.knn import vote_weights
from digitpad.models.search.index import Index

TOP = PIXELS // 2  # the pixels of the top 14 rows
STORED = 10_000
CHECKED = 400
PICTURED = 10
KS = [1, 2, 3, 5, 10, 20, 50, 100, 300, 1000]


@lru_cache(maxsize=1)
def top_halves(seed: int) -> Index:
    return Index(parts(STORED, CHECKED, seed)[0].images[:, :TOP].copy())


def weighted_mean(targets: np.ndarray, d: Floats, weights: str) -> Floats:
    w = vote_weights(d[None] / 255, weights)[0]
    return w @ targets / w.sum()


def errors(weights: str, seed: int) -> Iterator[list[Floats]]:
    """For each validation digit: the mean squared error with each k, and of the average digit."""
    stored, checked = parts(STORED, CHECKED, seed)
    done = []
    average = stored.images[:, TOP:].mean(axis=0)
    for images in np.split(checked.images, CHECKED // 40):
        found = top_halves(seed).search(images[:, :TOP], KS[-1], 2)
        for image, rows, d in zip(images, *found, strict=True):
            targets = stored.images[rows, TOP:].astype(float)
            guesses = [*(weighted_mean(targets[:k], d[:k], weights) for k in KS), average]
            done.append((((np.array(guesses) - image[TOP:]) / 255) ** 2).mean(axis=1))
        yield done


def show(errors: list[Floats], raw: Pixels, k: int, weights: str, seed: int) -> Scene:
    [rows], [d] = top_halves(seed).search(raw[None, :TOP], k, 2)
    found = parts(STORED, CHECKED, seed)[0].images[rows]
    bottom = weighted_mean(found[:, TOP:].astype(float), d, weights).round().astype(np.uint8)
    halves = [np.append(raw[:TOP], 0 * bottom), np.append(raw[:TOP], bottom)]
    finished = Pictures("", halves, ["input: top half", "with the prediction"])
    shown = Pictures(
        "The stored digits with the nearest top halves",
        found[:PICTURED],
        [""] * min(k, PICTURED),
        columns=PICTURED,
    )
    *by_k, average = np.mean(errors, axis=0).tolist() if errors else [np.nan] * (len(KS) + 1)
    marks: list[Mark] = [Rule(k, colour="text"), Line(KS, by_k, "knn", "k-NN", 3, marked="all")]
    marks.append(Line(KS, [average] * len(KS), "muted", "mean digit", 2, dashed=True))
    tip = f"The mean squared error of the bottom halves of {CHECKED} validation digits."
    chart = Chart("Validation", Axis("k", 1, KS[-1], "log"), Axis("squared error"), marks, tip)

    def conclude() -> Takeaway:
        best = int(np.argmin(by_k))
        yours = "" if k in (1, KS[best]) else f"Your k gives {by_k[KS.index(k)]:.3f}. "
        return Takeaway(
            "One neighbour gives a sharp but often wrong prediction, with a mean squared error "
            f"of {by_k[0]:.3f}. The mean of several is blurred where they disagree, but the error "
            f"falls to {by_k[best]:.3f} at k = {KS[best]}. {yours}"
            f"Always predicting the mean digit gives {average:.3f}.",
            ks=KS,
            errors=by_k,
            average_digit=average,
        )

    picked = Touchable(chart, lambda x, _: {"k": nearest(KS, x, log=True)})
    return Scene(above(beside(finished, picked), shown, shares=(2.4, 1)), conclude)


LESSON = Lesson(
    name="knn-regression",
    topic="k-NN regression",
    title="Can the neighbours finish your digit?",
    intro="In regression, the target is not a class. We find the stored digits whose top 14 rows "
    "are nearest to the drawing's, and predict the weighted mean of their bottom halves.",
    formula=r"\hat{t} = \sum_i w_i \, t_i \; / \; \sum_i w_i",
    prompt="Draw the top of a 2 inside the dashed box. Could it also be a 3 or a 7? Raise k.",
    controls={
        "k": Slider("k = {}", KS, 10, "How many neighbours are averaged."),
        "weights": VOTE_WEIGHTS,
    },
    experiments=(errors,),
    show=show,
)
