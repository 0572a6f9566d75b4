"""Parametric against non-parametric, as the data grows."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from digitpad.charts.chart import Axis, Chart, Line, Mark, Rule
from digitpad.data.classes import CLASSES
from digitpad.ink import PIXELS
from digitpad.lessons.guessing import GUESS_STEP, held_back
from digitpad.lessons.lab import CORRECT, correct, nearest, parts, recipe, trained
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Legend, Scene, Takeaway, Touchable, above, beside
from digitpad.models.registry import KINDS
from digitpad.models.settings import Settings

SIZES = [100, 300, 1000, 3000, 10_000, 30_000]
COMPARED = ["softmax", "mlp", "knn"]
COUNTS = {1e4: "10,000", 1e5: "100,000", 1e6: "1 million", 1e7: "10 million"}
UPDATES = 300
BATCH = 100
TIMED = 200


class Cost(NamedTuple):
    kind: str
    size: int
    numbers: int
    microseconds: float  # for one answer
    accuracy: float


def learner(kind: str, size: int, seed: int) -> tuple[str, Settings]:
    descent = {"epochs": UPDATES * BATCH // size, "batch_size": BATCH}
    changes = {"knn": {}, "softmax": descent, "mlp": descent | {"hidden": 64}}[kind]
    return recipe(kind, train_size=size, seed=seed, **changes)


def costs(seed: int) -> Iterator[list[Cost] | None]:
    images = parts(SIZES[0], 1000, seed)[1].images[:TIMED]
    done = []
    for size in SIZES:
        for kind in COMPARED:
            run = yield from trained(*learner(kind, size, seed))
            seconds = []
            for _ in range(3):  # the quickest is the least disturbed
                started = time.perf_counter()
                run.model.scores(images)
                seconds.append(time.perf_counter() - started)
            numbers = run.model.settings.parameters(CLASSES) or size * (PIXELS + 1)
            accuracy = correct(run.history.curve[-1])
            done.append(Cost(kind, size, numbers, 1e6 * min(seconds) / TIMED, accuracy))
            yield done


def show(costs: list[Cost], size: int, step: int, seed: int) -> Scene:
    by_kind = {kind: [cost for cost in costs if cost.kind == kind] for kind in COMPARED}
    across = Axis(
        "training examples", SIZES[0], SIZES[-1], "log", ticks={n: f"{n:,}" for n in SIZES[::2]}
    )

    def chart(title: str, field: str, up: Axis) -> Touchable:
        marks: list[Mark] = [Rule(size, colour="text")]
        for place, (kind, own) in enumerate(by_kind.items()):
            points = [cost.size for cost in own], [getattr(cost, field) for cost in own]
            marks.append(Line(*points, kind, KINDS[kind].title, 3, False, place, "all"))
        shown = held_back(Chart(title, across, up, marks, has_key=False), step)
        return Touchable(shown, lambda x, _: {"size": nearest(SIZES, x, log=True)})

    charts = [
        chart("Model size", "numbers", Axis("stored numbers", scale="log", ticks=COUNTS)),
        chart("Time per prediction", "microseconds", Axis("time (µs)", scale="log")),
        chart("Accuracy", "accuracy", CORRECT),
    ]
    key = Legend("", charts[0].chart.named)
    picture = above(beside(*charts, shares=(9, 8, 8)), key, shares=(8, 1))

    def conclude() -> Takeaway:
        softmax, mlp, knn = (own[SIZES.index(size)] for own in by_kind.values())
        return Takeaway(
            f"With {size:,} examples, k-NN stores {knn.numbers:,} numbers, takes "
            f"{knn.microseconds:.0f} µs per prediction and reaches {knn.accuracy:.1%}. Softmax "
            f"always stores {softmax.numbers:,}, takes {softmax.microseconds:.1f} µs and reaches "
            f"{softmax.accuracy:.1%}. The MLP stores {mlp.numbers:,} and reaches "
            f"{mlp.accuracy:.1%}. Only the non-parametric model grows with its data.",
            costs=[cost._asdict() for cost in costs],
        )

    return Scene(picture, conclude, learner("knn", size, seed))


LESSON = Lesson(
    name="model-size",
    topic="Non-parametric models",
    title="Does a model grow with its data?",
    intro="Softmax regression and the MLP are parametric: they have a fixed number of weights, "
    "however much data there is. k-NN is non-parametric: it stores all the training data.",
    formula=r"\text{softmax: } 10 \cdot 785, \quad k\text{-NN: } N \cdot 785",
    prompt="Guess how 300 times as much data changes each model's size, speed and accuracy.",
    controls={
        "step": GUESS_STEP,
        "size": Slider("Examples: {}", SIZES, SIZES[-1], "The amount of training data."),
    },
    experiments=(costs,),
    show=show,
)
