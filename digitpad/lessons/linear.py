"""Ten weight pictures times the drawing give ten scores."""

from collections.abc import Iterator

import numpy as np

from digitpad.charts.chart import Axis, Bars, Chart, Mark, Note, short
from digitpad.data.examples import CLASSES, as_vectors
from digitpad.ink import PIXELS, SIDE, Pixels
from digitpad.lessons.lab import DIGITS, Entrant, race, recipe
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, above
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
    reach = 1.45 * float(abs(scores).max()) or 1
    marks: list[Mark] = [
        Bars(range(CLASSES), scores, "faint"),
        Bars([winner], [scores[winner]], "softmax"),
        *(Note(k, max(a, 0), short(round(a, 1))) for k, a in enumerate(scores.tolist())),
    ]
    axes = Axis("", -0.2, 9.2, ticks=DIGITS), Axis("", min(0, scores.min()), reach, ticks={})
    picture = above(
        Pictures("Each digit's weights", W, names, framed),
        Pictures("× the drawing, pixel by pixel", products, names, framed),
        Chart("Summed, they are the ten scores", *axes, marks, "The largest score is the answer."),
        shares=(1, 1, 1.25),
    )

    def conclude() -> Takeaway:
        part = "" if rows == SIDE else f"Over the top {rows} rows, "
        outcome = (
            f"{part}{winner} wins with {short(round(scores[winner], 1))}, ahead of {runner_up} "
            f"with {short(round(scores[runner_up], 1))}."
            if scores.any()
            else "With no ink counted, all ten scores are 0."
        )
        return Takeaway(
            f"{outcome} Each weight picture is a template: ink on blue adds to its score, and ink "
            f"on orange takes away. That alone reads {learning[0].accuracy:.1%} of new digits.",
            scores=scores,
            answer=winner,
            accuracy=learning[0].accuracy,
        )

    return Scene(picture, conclude, classifier(seed))


LESSON = Lesson(
    name="linear",
    topic="Linear classifier",
    title="How can ten sums read a digit?",
    intro="Each digit has a weight for every pixel, so its weights make a picture too. "
    "Multiply them by the drawing and add up, and that is its score. The largest score wins.",
    formula=r"a_k = w_k \cdot x, \qquad \hat{y} = \arg\max_k \; a_k",
    prompt="Draw a 3, then close its left side to make an 8. Which products change?",
    controls={
        "rows": Slider("Rows added up: {}", range(SIDE + 1), SIDE, "How many rows to add up.")
    },
    experiments=(learning,),
    show=show,
)
