"""k-NN on a map, and on the drawing."""

from functools import lru_cache

import numpy as np

from digitpad.algorithms import knn
from digitpad.charts.chart import Axis, Bars, Chart, Dots, Line, Mark, Regions, Rule
from digitpad.data.classes import CLASSES
from digitpad.data.examples import Floats, Integers, as_vectors
from digitpad.ink import Pixels
from digitpad.lessons.by_class import DIGIT_AXIS
from digitpad.lessons.lab import VOTE_WEIGHTS, nearest, parts, recipe
from digitpad.lessons.lesson import Choice, Dragged, Lesson, Slider
from digitpad.lessons.scene import Scene, Split, Takeaway, Touchable, beside
from digitpad.models.base import Pictures
from digitpad.models.flat_map import FlatMap
from digitpad.models.knn import Knn, KnnSettings, vote
from digitpad.models.stored_examples import as_arrays

MAPPED = {2: "run 4", 5: "run 1", 8: "run 3"}  # digits, and their colours
ON_THE_MAP = 150
STORED = 2000
GRID = 56
PICTURED = 11
KS = [1, 2, 3, 5, 7, 10, 15, 25, 40, 60, 100, ON_THE_MAP]
SPAN = (-5.5, 5.5), (-5.0, 5.0)
Places = tuple[Floats, Integers]


@lru_cache(maxsize=1)
def mapped(seed: int) -> tuple[Places, Places]:
    """The stored digits and those to check on, at their places along two principal axes."""
    own, other = (
        part[np.flatnonzero(np.isin(part.labels, list(MAPPED)))]
        for part in parts(STORED, 4000, seed)
    )
    flat = FlatMap(as_vectors(own.images))
    stored = flat.places[:ON_THE_MAP], own.labels[:ON_THE_MAP]
    return stored, (flat.place(as_vectors(other.images)), other.labels)


def search(points: Floats, queries: Floats, k: int, p: float) -> tuple[Integers, Floats]:
    """For each query: the rows of its k nearest points, and their distances."""
    distances = np.stack([knn.distances(points, x, p) for x in queries])
    rows = np.stack([knn.nearest(d, k) for d in distances])
    return rows, np.take_along_axis(distances, rows, axis=1)


@lru_cache(maxsize=2)
def searches(p: float, seed: int) -> list[tuple[Integers, Floats]]:
    """Labels and distances, nearest first: for the grid, the stored digits and the others."""
    (points, labels), (others, _) = mapped(seed)
    middles = [np.linspace(low, high, 2 * GRID + 1)[1::2] for low, high in SPAN]
    grid = np.stack(np.meshgrid(*middles), axis=-1).reshape(-1, 2)
    found = [search(points, queries, ON_THE_MAP, p) for queries in (grid, points, others)]
    return [(labels[rows].astype(np.uint8), d.astype(np.float32)) for rows, d in found]


@lru_cache(maxsize=100)
def answers(which: int, k: int, p: float, weights: str, seed: int) -> Integers:
    labels, d = searches(p, seed)[which]
    return vote(labels[:, :k], d[:, :k], weights, CLASSES).argmax(axis=1).astype(np.uint8)


@lru_cache(maxsize=1)
def full_model(seed: int) -> Knn:
    return Knn(KnnSettings(), as_arrays(parts(STORED, 4000, seed)[0], np.ones(STORED, bool)))


def map_chart(at: tuple[float, float], k: int, p: float, weights: str, seed: int) -> Chart:
    (points, labels), _ = mapped(seed)
    regions = np.searchsorted(list(MAPPED), answers(0, k, p, weights, seed)).reshape(GRID, GRID)
    marks: list[Mark] = [Regions(regions, list(MAPPED.values()))]
    for shape, (digit, colour) in enumerate(MAPPED.items()):
        marks.append(Dots.through(points[labels == digit], colour, str(digit), size=7, shape=shape))
    rows, d = search(points, np.array([at]), k, p)
    angles = np.linspace(0, 2 * np.pi, 161)
    ball = np.array([np.cos(angles), np.sin(angles)])
    ball = np.array(at)[:, None] + d[0, -1] * ball / np.linalg.norm(ball, p, axis=0)
    marks += [Line(ball[0], ball[1], "text"), Dots([at[0]], [at[1]], "text", size=11, shape=3)]
    said = vote(labels[rows], d, weights, CLASSES).argmax()
    tip = "Drag the point. The outline is the ball that just holds its k nearest neighbours."
    axes = (Axis(f"principal component {n}", *span, ticks={}) for n, span in enumerate(SPAN, 1))
    return Chart(f"Prediction: {said}", next(axes), next(axes), marks, tip, square=True)


def drawing_picture(digit: Pixels, model: Knn) -> Split:
    inside = model.inside(digit)
    voters = Pictures(
        "The nearest digits, with distances",
        [digit, *inside.images[:PICTURED]],
        ["drawing", *(f"{d:.3g}" for d in inside.distances[:PICTURED])],
        {0: "highlight"},
    )
    votes = Bars(range(CLASSES), model.probabilities(model.scores(digit[None]))[0], "knn")
    up = Axis("share of the vote", 0, 1, is_share=True)
    return beside(
        voters, Chart(f"Prediction: {inside.digit}", DIGIT_AXIS, up, [votes]), shares=(5, 4)
    )


def show(
    digit: Pixels, at: tuple[float, float], k: int, p: float, weights: str, view: str, seed: int
) -> Scene:
    train, validation = (
        [float((answers(which, each, p, weights, seed) != labels).mean()) for each in KS]
        for which, (_, labels) in enumerate(mapped(seed), start=1)
    )
    lines: list[Mark] = [
        Rule(k, colour="text"),
        Line(KS, train, "muted", "training", 2, dashed=True),
        Line(KS, validation, "knn", "validation", 3),
    ]
    errors = Chart(
        "Errors on the map", Axis("k", scale="log"), Axis("error rate", 0, is_share=True), lines
    )
    model = full_model(seed).adjusted({"k": k, "p": p, "weights": weights})
    inside = model.inside(digit)

    def conclude() -> Takeaway:
        best = int(np.argmin(validation))
        now = KS.index(k)
        at_1 = f", and the validation error is {validation[0]:.0%}" if k > 1 else ""
        on_the_map = (
            f"With k = {k}, the error rate is {train[now]:.0%} in training and "
            f"{validation[now]:.0%} in validation. With k = 1 the regions follow every outlier "
            f"(high variance){at_1}. A large k smooths "
            f"away real detail (high bias). The best here is k = {KS[best]}, with "
            f"{validation[best]:.0%}."
        )
        on_the_drawing = (
            f"Among {STORED:,} stored digits, the vote of the {k} nearest gives {inside.digit}. "
            "The rule is the same as on the map, but each distance is measured over all 784 "
            "pixels. As k grows, less similar digits join the vote."
        )
        return Takeaway(
            on_the_map if view == "map" else on_the_drawing,
            ks=KS,
            training_error=train,
            validation_error=validation,
            answer=inside.digit,
        )

    if view == "map":
        plane = Touchable(map_chart(at, k, p, weights, seed), lambda x, y: {"at": (x, y)})
        picture = beside(plane, Touchable(errors, lambda x, _: {"k": nearest(KS, x, log=True)}))
    else:
        picture = drawing_picture(digit, model)
    stored = recipe("knn", k=k, p=p, weights=weights, train_size=STORED, seed=seed)
    return Scene(picture, conclude, stored)


LESSON = Lesson(
    name="neighbours",
    topic="k-nearest neighbours",
    title="How many neighbours should vote?",
    intro="k-NN stores its examples, and lets the k nearest vote. The norm p defines the "
    "distance, and weights can favour nearer neighbours. The map shows 2s, 5s and 8s in two "
    "dimensions.",
    formula=r"d(x, z) = ( \sum_i |x_i - z_i|^p )^{1 / p}",
    prompt="Raise k from 1 to 150 and watch the regions. Then change the norm and watch the ball "
    "around the point.",
    controls={
        "at": Dragged((0.0, 0.0), limits=(-100, 100)),
        "k": Slider("k = {}", KS, 5, "How many neighbours vote."),
        "p": Choice(
            {1: "L1", 2: "L2", 3: "L3", np.inf: "L∞"}, 2, "The norm that measures distance."
        ),
        "weights": VOTE_WEIGHTS,
        "view": Choice(
            {"map": "Map", "drawing": "Drawing"},
            "map",
            "Classify a point on the 2-D map, or the drawing with all its 784 pixels.",
        ),
    },
    show=show,
)
