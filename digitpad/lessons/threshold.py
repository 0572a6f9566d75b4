"""One threshold, and everything that moves with it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from digitpad.charts.threshold import ThresholdCharts
from digitpad.data.examples import CLASSES
from digitpad.errors import counted
from digitpad.lessons.lab import parts, recipe, results_of, trained
from digitpad.lessons.lesson import Choice, Dragged, Lesson, Slider
from digitpad.lessons.scene import (
    Changes,
    Formulas,
    Scene,
    Takeaway,
    Touchable,
    TwoByTwoTable,
    above,
    beside,
)
from digitpad.metrics.counts import f_name, percent
from digitpad.metrics.ranking import Ranking
from digitpad.metrics.results import Results
from digitpad.models.base import Pictures
from digitpad.models.settings import Settings

EXAMPLES = 300
CHECKED = 5000
PICTURED = 9
DEFINITIONS = [
    r"\text{Precision} \;\; P = \mathrm{TP} \, / \, (\mathrm{TP} + \mathrm{FP})",
    r"\text{Recall} \;\; R = \mathrm{TP} \, / \, (\mathrm{TP} + \mathrm{FN})",
    r"\text{False positive rate} = \mathrm{FP} \, / \, (\mathrm{FP} + \mathrm{TN})",
]


def classifier(seed: int) -> tuple[str, Settings]:
    """A weak one, so that its curves have something to show."""
    return recipe("softmax", train_size=EXAMPLES, validation=CHECKED, epochs=20, seed=seed)


def scored(seed: int) -> Iterator[list[Results] | None]:
    run = yield from trained(*classifier(seed))
    yield [results_of(run, parts(EXAMPLES, CHECKED, seed)[1])]


@lru_cache(maxsize=2)
def charts_of(results: Results | None, positive: int) -> list[ThresholdCharts]:
    """For the histograms, the PR curve and the ROC curve. Only the first is zoomed."""
    ranking = results.ranking(positive) if results else Ranking(np.zeros(1, bool), np.zeros(1))
    plain = ThresholdCharts(ranking, str(positive), "softmax")
    return [replace(plain, zoomed=True), plain, plain]


def false_positives(results: Results, positive: int, threshold: float, seed: int) -> Pictures:
    """An even sample of them, from the highest score down to the threshold."""
    scores = results.probabilities[:, positive].astype(float)
    rows = np.flatnonzero((scores >= threshold) & (results.labels != positive))
    rows = rows[np.argsort(-scores[rows], kind="stable")]
    shown = rows[np.linspace(0, len(rows) - 1, min(len(rows), PICTURED)).round().astype(int)]
    caption = f"{len(shown)} of {counted(len(rows), 'false positive')}, with true labels"
    return Pictures(
        caption if len(rows) else "There are no false positives",
        parts(EXAMPLES, CHECKED, seed)[1].images[shown],
        [str(label) for label in results.labels[shown]],
        columns=PICTURED,
    )


def show(
    scored: list[Results], positive: int, threshold: float, beta: float, view: str, seed: int
) -> Scene:
    makers = charts_of(scored[0] if scored else None, positive)
    ranking = makers[0].ranking
    charts = [makers[0].histograms, makers[1].pr, makers[2].roc]
    counts = ranking.at(threshold)

    def drag(which: int, x: float, y: float) -> Changes:
        return {"threshold": makers[which].threshold_near(which, x, y)}

    def with_threshold(which: int) -> Touchable:
        chart = charts[which]
        marks = [*chart.marks, *makers[which].marks_at(threshold)[which]] if scored else []
        return Touchable(replace(chart, marks=marks), partial(drag, which))

    scores, pr, roc = (with_threshold(which) for which in range(3))
    table = TwoByTwoTable(counts if scored else None, str(positive), beta)

    def conclude() -> Takeaway:
        best = ranking.best_threshold(beta)
        f = f_name(beta)
        at = makers[0].scores.text(threshold)
        return Takeaway(
            f"At a threshold of {at}, precision is {percent(counts.precision)} and recall is "
            f"{percent(counts.recall)}. Raising the threshold can only lower recall. {f} is "
            f"highest, {percent(ranking.at(best).f(beta))}, at a threshold of {best:.2g}. Choose "
            "the threshold on validation digits like these, and then report on the test set.",
            threshold=threshold,
            **vars(counts),
            **counts.ratios(beta),
            best_threshold=best,
            average_precision=ranking.average_precision,
            roc_area=ranking.roc_area,
        )

    if view == "curves":
        picture = beside(above(scores, table, shares=(1, 1)), pr, roc, shares=(58, 34, 34))
    else:
        mistakes = (
            false_positives(scored[0], positive, threshold, seed)
            if scored
            else Pictures("", [], [])
        )
        left = above(scores, mistakes, shares=(2, 1))
        picture = beside(left, above(table, Formulas(DEFINITIONS), shares=(3, 2)), shares=(65, 61))
    return Scene(picture, conclude, classifier(seed))


LESSON = Lesson(
    name="threshold",
    topic="Precision, recall, ROC curve",
    title="How sure is sure enough?",
    intro="To detect one digit, we predict positive when its probability reaches a threshold. A "
    "high threshold causes false negatives (FN), and a low one causes false positives (FP).",
    formula=r"F_\beta = \frac{(1 + \beta^2) \, P R}{\beta^2 P + R}",
    prompt="Drag the threshold until recall is nearly 100%. What happens to precision? Then try "
    "β = 5.",
    controls={
        "threshold": Dragged(0.5, limits=(0, 1)),
        "positive": Slider("Positive: {}", range(CLASSES), 8, "The positive class."),
        "beta": Slider(
            "β = {}", [0.2, 0.5, 1, 2, 5], 1, "Above 1, recall counts more than precision."
        ),
        "view": Choice(
            {"errors": "Errors", "curves": "PR and ROC"},
            "errors",
            "Show the false positives, or the precision–recall and ROC curves.",
        ),
    },
    experiments=(scored,),
    show=show,
)
