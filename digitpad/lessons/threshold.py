"""One threshold, and everything that moves with it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from digitpad.charts.threshold import ThresholdCharts
from digitpad.data.examples import CLASSES
from digitpad.lessons.lab import parts, recipe, results_of, trained
from digitpad.lessons.lesson import Dragged, Lesson, Slider
from digitpad.lessons.scene import Changes, Scene, Takeaway, Touchable, TwoByTwoTable, above, beside
from digitpad.metrics.counts import f_name, percent
from digitpad.metrics.ranking import Ranking
from digitpad.metrics.results import Results
from digitpad.models.settings import Settings

EXAMPLES = 300
CHECKED = 5000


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


def show(scored: list[Results], positive: int, threshold: float, beta: float, seed: int) -> Scene:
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
            f"At {at}, precision is {percent(counts.precision)} and recall "
            f"{percent(counts.recall)}. Raising the threshold can only lower recall. {f} is "
            f"greatest at {best:.2g}, with {percent(ranking.at(best).f(beta))}. These are "
            "validation digits: choose here, and only then report on the test set.",
            threshold=threshold,
            **vars(counts),
            **counts.ratios(beta),
            best_threshold=best,
            average_precision=ranking.average_precision,
            roc_area=ranking.roc_area,
        )

    picture = beside(above(scores, table, shares=(7, 4)), above(pr, roc), shares=(4, 3))
    return Scene(picture, conclude, classifier(seed))


LESSON = Lesson(
    name="threshold",
    topic="Precision, recall, ROC curve",
    title="How sure is sure enough?",
    intro="To find one digit among the rest, call an image positive when its probability reaches a "
    "threshold. A high one misses some. A low one lets others in. β says which is worse.",
    formula=r"F_\beta = \frac{(1 + \beta^2) \, P R}{\beta^2 P + R}",
    prompt="Drag the threshold to catch nearly all of them. What does that cost? Then try β = 5.",
    controls={
        "threshold": Dragged(0.5, limits=(0, 1)),
        "positive": Slider("Find the {}s", range(CLASSES), 8, "The positive class."),
        "beta": Slider("β = {}", [0.2, 0.5, 1, 2, 5], 1, "Over 1, recall counts for more."),
    },
    experiments=(scored,),
    show=show,
)
