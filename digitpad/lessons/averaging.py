"""Accuracy, micro-F and macro-F when the classes are not balanced."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from digitpad.charts.chart import Axis, Chart, Line, Mark, Rule
from digitpad.charts.threshold import ThresholdCharts
from digitpad.data import mnist
from digitpad.data.examples import Dataset, Examples, split_rows
from digitpad.lessons.lab import COLOURS, listed, nearest, recipe, results_of, training_of
from digitpad.lessons.lesson import Choice, Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, Touchable, beside
from digitpad.metrics.confusion import Confusion
from digitpad.metrics.ranking import Ranking
from digitpad.models.settings import Settings

DIGIT = 8
EXAMPLES = 3000
CHECKED = 12_000
SHARES = [0.003, 0.01, 0.03, 0.1, 0.3, 0.6, 0.9]


class Trial(NamedTuple):
    share: float
    confusion: Confusion
    ranking: Ranking

    def scores(self, negative: bool) -> dict[str, float]:
        confusion = self.confusion
        left_out = DIGIT if negative else None
        return {
            "accuracy": confusion.accuracy,
            "micro-F1": confusion.micro(1, left_out)["f_beta"],
            "macro-F1": confusion.macro(1, left_out)["f_beta"],
        }


def classifier(seed: int) -> tuple[str, Settings]:
    return recipe("softmax", batch_size=100, validation=0, seed=seed)


def with_share(rows: np.ndarray, share: float, most: int) -> Examples:
    """Up to `most` of those rows of MNIST, of which that share are the digit."""
    is_it = mnist.train_part().labels[rows] == DIGIT
    count = min(most, int(is_it.sum() / share))
    own = round(share * count)
    return mnist.train_part()[np.append(rows[is_it][:own], rows[~is_it][: count - own])]


def trials(seed: int) -> Iterator[list[Trial] | None]:
    first, second = split_rows(mnist.train_part().labels, 30_000, 30_000, seed)
    done = []
    for share in SHARES:
        train = with_share(first, share, EXAMPLES)
        check = with_share(second, share, CHECKED)
        run = yield from training_of(*classifier(seed), data=Dataset("", train, check)).to_the_end()
        results = results_of(run, check)
        done.append(Trial(share, results.confusion, results.ranking(DIGIT)))
        yield done


def show(trials: list[Trial], share: float, negative: bool, seed: int) -> Scene:
    marks: list[Mark] = [Rule(share, colour="text")]
    scores = [trial.scores(negative) for trial in trials]
    for place, name in enumerate(scores[0] if scores else []):
        points = [trial.share for trial in trials], [each[name] for each in scores]
        marks.append(
            Line(*points, COLOURS[place], name, 6 if place == 0 else 2.5, False, place, "all")
        )
    ticks = {each: f"{100 * each:g}%" for each in SHARES}
    across = Axis(f"share of {DIGIT}s in the data", SHARES[0], SHARES[-1], "logit", True, ticks)
    lines = Chart(
        "",
        across,
        Axis("score on validation digits", high=1, is_share=True),
        marks,
        "A new model is trained for each share.",
    )
    chosen = [trial for trial in trials if trial.share == share]
    ranking = chosen[0].ranking if chosen else Ranking(np.zeros(1, bool), np.zeros(1))
    curves = ThresholdCharts(ranking, str(DIGIT), "softmax")

    def conclude() -> Takeaway:
        now = chosen[0].scores(negative)
        why = (
            f"With {DIGIT} as the negative class, its correct predictions count only in accuracy."
            if negative
            else "With no negative class, micro-F1 equals accuracy."
        )
        return Takeaway(
            f"When {ticks[share]} of the digits are {DIGIT}s, "
            f"{listed([f'{name} is {x:.1%}' for name, x in now.items()])}. {why} For {DIGIT}, the "
            f"ROC area is {ranking.roc_area:.2f} and the PR area is "
            f"{ranking.average_precision:.2f}. Unlike ROC, precision depends on how rare the "
            "class is.",
            **{name.replace("-F", "_f"): value for name, value in now.items()},
            roc_area=ranking.roc_area,
            average_precision=ranking.average_precision,
        )

    picked = Touchable(lines, lambda x, _: {"share": nearest(SHARES, max(x, 1e-4), log=True)})
    picture = beside(picked, curves.pr, curves.roc, shares=(58, 34, 34))
    return Scene(
        picture, conclude, recipe("softmax", train_size=EXAMPLES, batch_size=100, seed=seed)
    )


LESSON = Lesson(
    name="averaging",
    topic="Micro- and macro-F",
    title="Can a good score hide a bad model?",
    intro=f"We make {DIGIT} a rare class, or make it the majority and call it the negative class. "
    "Micro-F adds up the counts of all positive classes. Macro-F is the mean of their F-scores.",
    formula=r"F_{\mathrm{micro}} = F ( \sum_k \mathrm{counts}_k ), \quad "
    r"F_{\mathrm{macro}} = \frac{1}{K} \sum_k F_k",
    prompt=f"Make the {DIGIT}s as rare as you can. Then make them 90%, and the negative class.",
    controls={
        "share": Slider(f"{{:.1%}} are {DIGIT}s", SHARES, 0.01, "In both training and validation."),
        "negative": Choice(
            {False: "All positive", True: f"{DIGIT} is negative"},
            False,
            "A negative class is left out of both averages.",
        ),
    },
    experiments=(trials,),
    show=show,
)
