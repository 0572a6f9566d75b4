"""Three losses: their shapes, their gradients, and a race."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from digitpad.charts.chart import Axis, Chart, Dots, Line, Mark, short
from digitpad.data.examples import CLASSES
from digitpad.lessons.lab import COLOURS, Entrant, listed, nearest, plain_sgd, race, race_lines
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Legend, Scene, Takeaway, Touchable, above, beside
from digitpad.models.losses import LOSSES
from digitpad.models.settings import Settings

NAMES = dict(zip(LOSSES, ["cross-entropy", "binary", "squared"], strict=True))
FULL_NAMES = {"binary": "binary cross-entropy", "squared": "squared error"}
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
    named = [each._replace(name=FULL_NAMES.get(each.name, each.name)) for each in learning]

    def chart(title: str, which: int, up: Axis) -> Touchable:
        marks: list[Mark] = []
        for place, (loss, name) in enumerate(NAMES.items()):
            values = shape(loss)[which]
            marks.append(Line(SCORES, values, COLOURS[place], name, 3))
            marks.append(Dots([score], [values[at]], COLOURS[place], size=13, shape=place))
        tip = "For one example, whose other nine scores are 0."
        shown = Chart(title, Axis("score a of the true digit"), up, marks, tip, has_key=False)
        return Touchable(shown, lambda x, _: {"score": nearest(SCORES, x)})

    up = Axis("validation accuracy", 0, 1, is_share=True)
    tip = "The same network and learning rate, with each loss."
    raced = Chart("Training", Axis("epoch", 0, 3), up, race_lines(named), tip, has_key=False)
    shapes = chart("Loss", 0, Axis("L", 0)), chart("Gradient", 1, Axis("∂L/∂a"))

    def conclude() -> Takeaway:
        slopes = {name: shape(loss)[1][at] for loss, name in NAMES.items()}
        return Takeaway(
            f"At a score of {short(score)}, the gradients are "
            f"{listed([short(round(slope, 2)) for slope in slopes.values()])}. Both cross-entropy "
            "gradients stay between −1 and 0. That of squared error is unbounded, so it needs a "
            f"smaller η. Here {listed([f'{e.name} {e.result}' for e in named])}.",
            gradients=slopes,
            accuracy={each.name: each.accuracy for each in learning},
        )

    picture = above(beside(*shapes, raced), Legend("", raced.named), shares=(8, 1))
    return Scene(picture, conclude, network("squared-error", rate, seed))


LESSON = Lesson(
    name="losses",
    topic="Loss functions",
    title="Does it matter how error is measured?",
    intro="Cross-entropy applies a softmax to the scores, binary cross-entropy a sigmoid, and "
    "squared error uses them as they are. In each case the gradient is the prediction minus the "
    "label.",
    formula=r"\frac{\partial L}{\partial a} = \mathrm{softmax}(a) - y, "
    r"\quad \sigma(a) - y, \;\; a - y",
    prompt="Raise the score. Which loss penalises a confident correct answer? Then lower η until "
    "all three learn.",
    controls={
        "score": Slider("Score: {}", SCORES, 4, "The score of the true digit."),
        "rate": Slider("η = {}", [0.01, 0.03, 0.1, 0.3, 0.6, 1], 0.6, "The learning rate."),
    },
    experiments=(learning,),
    show=show,
)
