"""Ten weight pictures times the drawing give ten scores."""

from collections.abc import Iterator

import numpy as np

from digitpad.charts.chart import Axis, Bars, Chart, Mark, Note, short
from digitpad.data.examples import CLASSES, as_vectors
from digitpad.ink import PIXELS, SIDE, Pixels
from digitpad.lessons.by_class import DIGIT_AXIS
from digitpad.lessons.lab import DIGITS, Entrant, race, recipe
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, above, beside
from digitpad.models.base import Pictures
from digitpad.models.settings import Settings


def classifier(seed: int) -> tuple[str, Settings]:
    return recipe("softmax", train_size=20_000, epochs=4, l2=0.002, bias=False, seed=seed)


def learning(seed: int) -> Iterator[list[Entrant]]:
    return race({"softmax": classifier(seed)})


def show(learning: list[Entrant], digit: Pixels, rows: int, seed: int) -> Scene:
    run = learning[0].run if learning else None
    W = run.model.arrays["W"] if run else np.zeros((CLASSES, PIXELS))
    products = W * as_vectors(digit) * (np.arange(PIXELS) < rows * SIDE)
    scores = products.sum(axis=1)
    winner, runner_up = np.argsort(-scores, kind="stable")[:2].tolist()
    names = list(DIGITS.values())
    framed = {winner: "highlight"} if scores.any() else {}
    marks: list[Mark] = [
        Bars(range(CLASSES), scores, "faint"),
        Bars([winner], [scores[winner]], "softmax"),
        Note(winner, max(scores[winner], 0), short(round(scores[winner], 1))),
    ]
    up = Axis("score", min(0, scores.min()), 1.2 * float(abs(scores).max()) or 1)
    pictures = above(
        Pictures("Each digit's weights", W, names, framed),
        Pictures("Weights × the drawing", products, names, framed),
    )
    tip = "The digit with the largest score is the prediction."
    picture = beside(pictures, Chart("The ten sums", DIGIT_AXIS, up, marks, tip), shares=(8, 5))

    def conclude() -> Takeaway:
        part = "" if rows == SIDE else f"Over the top {rows} rows, "
        outcome = (
            f"{part}{winner} has the largest score, {short(round(scores[winner], 1))}, and "
            f"{runner_up} is next with {short(round(scores[runner_up], 1))}."
            if scores.any()
            else "With no ink counted, all ten scores are 0."
        )
        return Takeaway(
            f"{outcome} Each weight picture is a template: ink on blue raises the score, and ink "
            "on orange lowers it. This model has a validation accuracy of "
            f"{learning[0].accuracy:.1%}.",
            scores=scores,
            answer=winner,
            accuracy=learning[0].accuracy,
        )

    return Scene(picture, conclude, classifier(seed))


LESSON = Lesson(
    name="linear",
    topic="Linear classifier",
    title="How can ten sums read a digit?",
    intro="Each digit has one weight for every pixel, so its weights form a picture. Its score "
    "is the sum of the weights times the pixels. The digit with the largest score is the "
    "prediction.",
    formula=r"a_k = w_k \cdot x, \qquad \hat{y} = \arg\max_k \; a_k",
    prompt="Draw a 3, then close its left side to make an 8. Which products change?",
    controls={"rows": Slider("Rows summed: {}", range(SIDE + 1), SIDE, "Sum only the top rows.")},
    experiments=(learning,),
    show=show,
)
