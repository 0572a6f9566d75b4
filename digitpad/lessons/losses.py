"""Three losses: their shapes, their gradients, and a race."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from digitpad.charts.chart import Axis, Chart, Dots, Line, Mark, short
from digitpad.data.examples import CLASSES
from digitpad.lessons.lab import COLOURS, Entrant, listed, nearest, plain_sgd, race, race_lines
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, Touchable, beside
from digitpad.models.losses import LOSSES
from digitpad.models.settings import Settings

NAMES = dict(zip(LOSSES, ["cross-entropy", "binary", "squared"], strict=True))
SCORES = [n / 4 for n in range(-24, 25)]


def network(loss: str, rate: float, seed: int) -> tuple[str, Settings]:
    changes = {"hidden": 64, "train_size": 10_000, "epochs": 3, "batch_size": 50, "seed": seed}
    return plain_sgd("mlp", loss=loss, learning_rate=rate, **changes)


def learning(rate: float, seed: int) -> Iterator[list[Entrant]]:
    return race({name: network(loss, rate, seed) for loss, name in NAMES.items()})


@cache
def shape(loss: str) -> tuple[list[float], list[float]]:
    """L and ∂L/∂a at each of the scores for the true class, the other nine being 0."""
    rows = np.outer(SCORES, np.eye(CLASSES)[0])
    values = [LOSSES[loss].mean(a[None], np.array([0])) for a in rows]
    return values, (LOSSES[loss].output(rows)[:, 0] - 1).tolist()


def show(learning: list[Entrant], score: float, rate: float, seed: int) -> Scene:
    at = SCORES.index(score)

    def chart(title: str, which: int, up: Axis) -> Touchable:
        marks: list[Mark] = []
        for place, (loss, name) in enumerate(NAMES.items()):
            values = shape(loss)[which]
            marks.append(Line(SCORES, values, COLOURS[place], name, 3))
            marks.append(Dots([score], [values[at]], COLOURS[place], size=13, shape=place))
        tip = "For one example, whose other nine scores are 0."
        shown = Chart(title, Axis("true digit's score"), up, marks, tip, has_key=False)
        return Touchable(shown, lambda x, _: {"score": nearest(SCORES, x)})

    up = Axis("correct on validation", 0, 1, is_share=True)
    raced = Chart("", Axis("epochs", 0, 3), up, race_lines(learning), "One network, and one η.")
    shapes = chart("The loss", 0, Axis("", 0)), chart("Its gradient", 1, Axis(""))

    def conclude() -> Takeaway:
        slopes = {name: shape(loss)[1][at] for loss, name in NAMES.items()}
        return Takeaway(
            f"At a score of {short(score)} the gradients are "
            f"{listed([short(round(slope, 2)) for slope in slopes.values()])}. Both "
            "cross-entropies push by less than 1 and never back; squared error pushes without "
            "limit, even against a very right answer. Here "
            f"{listed([f'{e.name} {e.result}' for e in learning])}.",
            gradients=slopes,
            accuracy={each.name: each.accuracy for each in learning},
        )

    picture = beside(*shapes, raced, shares=(3, 3, 5))
    return Scene(picture, conclude, network("squared-error", rate, seed))


LESSON = Lesson(
    name="losses",
    topic="Loss functions",
    title="Does it matter how error is measured?",
    intro="Cross-entropy takes a softmax of the scores, binary cross-entropy a sigmoid of each, "
    "and squared error the scores as they are. All three gradients are the output less the label.",
    formula=r"\frac{\partial L}{\partial a} = \mathrm{softmax}(a) - y, "
    r"\;\; \sigma(a) - y, \;\; a - y",
    prompt="Drag the score to the right. Which loss objects? Then lower η until all three cope.",
    controls={
        "score": Slider("Score {}", SCORES, 4, "The score of the true digit."),
        "rate": Slider("η = {}", [0.01, 0.03, 0.1, 0.3, 0.6, 1], 0.6, "The rate in the race."),
    },
    experiments=(learning,),
    show=show,
)
