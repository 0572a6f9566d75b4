"""From scores to probabilities."""

import numpy as np

from digitpad.charts.chart import Axis, Bars, Chart, Dots, Line, Mark, Note, short
from digitpad.lessons.lesson import Choice, Dragged, Lesson, Slider
from digitpad.lessons.scene import Changes, Scene, Takeaway, Touchable, beside
from digitpad.models.formulas import sigmoid, softmax

WORKED_EXAMPLE = (-1.24, -4.30, -0.68, 3.62, -5.61, -1.94, -5.56, -6.86, -0.08, -3.69)
PAIR = [3, 8]
REACH = 7  # of a score, before the shift


def per_cent(p: float) -> str:
    return f"{100 * p:.2f}" if p < 0.09995 else f"{100 * p:.1f}"


def show(scores: tuple[float, ...], shift: float, two: bool) -> Scene:
    digits = PAIR if two else list(range(len(scores)))
    a = np.array(scores)[digits] + shift
    y_hat = softmax(a)
    places = range(len(digits))
    across = Axis("digit", -0.4, len(digits) - 0.6, ticks={n: str(d) for n, d in enumerate(digits)})
    bars: list[Mark] = [Bars(places, a, "accent"), Dots(places, a, "highlight", size=13)]
    bars += [
        Note(
            place,
            score + np.sign(score) / 4,
            short(round(score, 1)),
            side="below" if score < 0 else "above",
        )
        for place, score in enumerate(a.tolist())
    ]
    given = Chart(
        "Scores (drag a bar)", across, Axis("score", -12, 12), bars, "Drag a bar up or down."
    )
    shares: list[Mark] = [Bars(places, y_hat, "softmax")]
    shares += [Note(place, p, per_cent(p)) for place, p in enumerate(y_hat.tolist())]
    up = Axis("probability (%)", 0, 1.08, is_share=True, ticks=None if two else {})
    made = Chart("Softmax", across, up, shares, "They always add up to 100%.")
    gap = float(a[0] - a[-1])
    gaps = np.linspace(-2 * REACH, 2 * REACH, 141)
    curve = Chart(
        "The sigmoid",
        Axis("a₃ − a₈"),
        Axis("probability of 3", 0, 1, is_share=True),
        [Line(gaps, sigmoid(gaps), "softmax"), Dots([gap], [y_hat[0]], "text", size=14)],
    )

    def drag(place: float, height: float) -> Changes:
        moved = list(scores)
        digit = digits[min(max(round(place), 0), len(digits) - 1)]
        moved[digit] = round(min(max(height - shift, -REACH), REACH), 2)
        return {"scores": tuple(moved)}

    def conclude() -> Takeaway:
        first, second = np.argsort(-a, kind="stable")[:2]
        lead = float(a[first] - a[second])
        more = (
            f"With two classes, softmax is the sigmoid: σ({short(round(gap, 2))}) = {y_hat[0]:.1%}."
            if two
            else "Adding the same number to every score changes nothing."
        )
        return Takeaway(
            f"{digits[first]} has a probability of {y_hat[first]:.1%}. Its score is {lead:.2f} "
            f"above that of {digits[second]}, so it is exp({lead:.2f}) = "
            f"{short(round(np.exp(lead), 1))} times as likely. Only the differences between "
            f"scores matter. {more}",
            scores=a,
            probabilities=y_hat,
            sigmoid=sigmoid(np.array(gap)) if two else None,
        )

    draggable = Touchable(given, drag)
    picture = beside(draggable, made, curve) if two else beside(draggable, made, shares=(10, 11))
    return Scene(picture, conclude)


LESSON = Lesson(
    name="softmax",
    topic="Softmax",
    title="How do scores become probabilities?",
    intro="Scores can be any numbers, but probabilities are positive and add up to 1. "
    "Softmax takes the exponential of each score, and divides it by the total.",
    formula=r"\hat{y}_k = \dfrac{\exp(a_k)}{\sum_j \exp(a_j)}",
    prompt="Drag the 8 up until it ties with the 3. Then guess what shifting every score will do.",
    controls={
        "scores": Dragged(WORKED_EXAMPLE, limits=(-REACH, REACH)),
        "shift": Slider(
            "Add {} to all", [n / 2 for n in range(-8, 9)], 0, "Add the same number to every score."
        ),
        "two": Choice(
            {False: "Ten classes", True: "Only 3 and 8"},
            False,
            "The classes that softmax is taken over.",
        ),
    },
    show=show,
)
