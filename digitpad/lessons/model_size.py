"""Parametric against non-parametric, as the data grows."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from digitpad.charts.chart import Axis, Chart, Line, Mark, Rule
from digitpad.data.classes import CLASSES
from digitpad.ink import PIXELS
from digitpad.lessons.lab import correct, nearest, parts, recipe, trained
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, Touchable, beside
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


def show(costs: list[Cost], size: int, seed: int) -> Scene:
    by_kind = {kind: [cost for cost in costs if cost.kind == kind] for kind in COMPARED}
    across = Axis("examples", SIZES[0], SIZES[-1], "log", ticks={n: f"{n:,}" for n in SIZES[::2]})

    def chart(title: str, field: str, up: Axis) -> Touchable:
        marks: list[Mark] = [Rule(size, colour="text")]
        for place, (kind, own) in enumerate(by_kind.items()):
            points = [cost.size for cost in own], [getattr(cost, field) for cost in own]
            marks.append(Line(*points, kind, KINDS[kind].title, 3, False, place, "all"))
        shown = Chart(title, across, up, marks)
        return Touchable(shown, lambda x, _: {"size": nearest(SIZES, x, log=True)})

    picture = beside(
        chart("Stored numbers", "numbers", Axis("", scale="log", ticks=COUNTS)),
        chart("Microseconds an answer", "microseconds", Axis("", scale="log")),
        chart("Accuracy on validation", "accuracy", Axis("", is_share=True)),
    )

    def conclude() -> Takeaway:
        softmax, mlp, knn = (own[SIZES.index(size)] for own in by_kind.values())
        return Takeaway(
            f"With {size:,} examples, k-NN holds {knn.numbers:,} numbers, takes "
            f"{knn.microseconds:.0f} µs an answer and reads {knn.accuracy:.1%}. Softmax always "
            f"holds {softmax.numbers:,}, takes {softmax.microseconds:.1f} µs and reads "
            f"{softmax.accuracy:.1%}; the MLP holds {mlp.numbers:,} and reads {mlp.accuracy:.1%}. "
            "A non-parametric model grows with its data.",
            costs=[cost._asdict() for cost in costs],
        )

    return Scene(picture, conclude, learner("knn", size, seed))


LESSON = Lesson(
    name="model-size",
    topic="Non-parametric models",
    title="Does a model grow with its data?",
    intro="Softmax and the MLP are parametric: they press any amount of data into a fixed number "
    "of weights. k-NN is non-parametric: the data is the model.",
    formula=r"\text{softmax: } 10 \cdot 785, \quad k\text{-NN: } N \cdot 785",
    prompt="Guess what 300 times the data does to each model's size, speed and accuracy.",
    controls={"size": Slider("Examples: {}", SIZES, SIZES[-1], "The amount of training data.")},
    experiments=(costs,),
    show=show,
)
