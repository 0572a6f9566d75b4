"""The confusion matrix and the averaged F-scores, line by line."""

from functools import lru_cache

import numpy as np

from digitpad.algorithms import knn
from digitpad.algorithms.metrics import confusion, f_score
from digitpad.data.examples import Examples, Integers, as_vectors
from digitpad.lessons.by_class import fixed
from digitpad.lessons.lab import parts
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Row, Scene, Sentence, Table, Takeaway, above, beside
from digitpad.lessons.tracing import Executed, line_slider, trace

STORED = {3: 40, 5: 30, 8: 5}  # how many of each digit
CHECKED = {3: 80, 5: 60, 8: 10}
SHOWN = list(CHECKED)
SENTENCES = [
    "C starts at zero. Each row is a true digit, and each column is a predicted digit.",
    "The first example is a {first}, predicted as {answer}, so that cell goes up by 1.",
    "After all {count} examples, the correct predictions are on the diagonal.",
    "The true positives of each digit are on the diagonal.",
    "The false positives of a digit are the rest of its column.",
    "The false negatives of a digit are the rest of its row.",
    "The micro average adds up the counts first, and computes one F-score: {micro:.3f}.",
    "The macro average first computes an F-score for each digit that occurs.",
    "The macro average is their mean, {macro:.3f}. The micro average was {micro:.3f}.",
]


def some_of(examples: Examples, counts: dict[int, int]) -> Examples:
    rows = [np.flatnonzero(examples.labels == digit)[:count] for digit, count in counts.items()]
    return examples[np.concatenate(rows)]


@lru_cache(maxsize=1)
def labels_and_answers(seed: int) -> tuple[Integers, Integers]:
    """The answers are those of the nearest neighbour among a few stored digits."""
    train, validation = parts(1000, 1000, seed)
    stored, checked = some_of(train, STORED), some_of(validation, CHECKED)
    X = as_vectors(stored.images)
    rows = [knn.distances(X, x, 2).argmin() for x in as_vectors(checked.images)]
    return checked.labels, stored.labels[rows]


def steps(y: Integers, answers: Integers, beta: float) -> list[Executed]:
    counting = trace(confusion, y, answers)
    C = counting[-1].variables["return"]
    micro, macro = (trace(f_score, C, beta, average) for average in ("micro", "macro"))
    filling = [each for each in counting if each.line.role.startswith("C")]
    return [
        *filling[:2],
        counting[-1],
        *(each for each in micro if each.line.role in ("tp", "fp", "fn", "return")),
        *(each for each in macro if each.line.role in ("scores", "return")),
    ]


def table_of(now: Executed) -> Table:
    """Only the digits that occur. The cells that the line has read or written are shaded."""
    found, role = now.variables, now.line.role
    C = found["C"][np.ix_(SHOWN, SHOWN)]
    diagonal = np.eye(len(SHOWN))
    shades = (diagonal - 1 if role in ("fp", "fn") else diagonal) * (C > 0)
    rows = [Row(f"C[{k}]", [*map(str, C[i])], shades[i]) for i, k in enumerate(SHOWN)]
    for name in ("tp", "fp", "fn"):
        if name in found:
            counts = [f"{count:.0f}" for count in found[name][SHOWN]]
            rows.append(Row(name, counts, is_marked=name == role))
    if "scores" in found:
        rows.append(Row("F", [fixed(score) for score in found["scores"]], is_marked=True))
    return Table(Row("digit", [*map(str, SHOWN)]), rows, room_for=len(SHOWN) + 4)


def show(beta: float, step: int, seed: int) -> Scene:
    y, answers = labels_and_answers(seed)
    lines = steps(y, answers, beta)
    now = lines[step - 1]
    C, micro, macro = (each.variables["return"] for each in lines if each.line.role == "return")
    scores = lines[-1].variables["scores"]
    sentence = SENTENCES[step - 1].format(
        first=y[0], answer=answers[0], count=len(y), micro=micro, macro=macro
    )

    def conclude() -> Takeaway:
        return Takeaway(
            f"On these {len(y)} validation digits, micro-F is {micro:.3f}, which equals the "
            f"accuracy, and macro-F is {macro:.3f}. The rare digit {SHOWN[-1]} has an F-score of "
            f"{scores[-1]:.2f}. It is a third of the macro average, but only "
            f"{np.mean(y == SHOWN[-1]):.0%} of the examples.",
            confusion=C,
            micro=micro,
            macro=macro,
            scores=scores,
        )

    code = beside(now.marked_in(now.function), table_of(now), shares=(101, 26))
    return Scene(above(code, Sentence(sentence), shares=(7, 1)), conclude)


LESSON = Lesson(
    name="metrics-code",
    topic="F-scores in code",
    title="How do counts become one score?",
    intro="This Python code evaluates a weak classifier on 3s, 5s and a few 8s. It fills the "
    "confusion matrix C, and then averages the F-score in two ways.",
    formula=r"F_\beta = \frac{(1 + \beta^2) \, \mathrm{TP}}"
    r"{(1 + \beta^2) \, \mathrm{TP} + \beta^2 \, \mathrm{FN} + \mathrm{FP}}",
    prompt="Run the code line by line. Which average will the rare digit pull down more?",
    controls={
        "step": line_slider(len(SENTENCES)),
        "beta": Slider("β = {}", [0.5, 1, 2], 1, "Above 1, recall counts more than precision."),
    },
    show=show,
)
