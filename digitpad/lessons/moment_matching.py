"""The constraint that trained softmax meets, and that it can be derived from."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from digitpad.charts.chart import Axis, Chart, Dots, Line, Mark
from digitpad.data.examples import CLASSES, Floats, as_vectors, one_hot
from digitpad.ink import PIXELS
from digitpad.lessons.lab import nearest, plain_sgd, training_of
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Derivation, Scene, Takeaway, Touchable, above, beside
from digitpad.models.base import Pictures
from digitpad.models.settings import Settings

EXAMPLES = 3000
MOMENTS = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300]  # in updates
LINES = [
    (
        r"\max \; -\sum_{i, k} \hat{y}_{ik} \log \hat{y}_{ik}",
        "Ask for answers with the most entropy.",
    ),
    (
        r"\sum_i \hat{y}_{ik} x_i = \sum_i y_{ik} x_i",
        "But what is called k must add up to the images that are k.",
    ),
    (
        r"-\log \hat{y}_{ik} - 1 + w_k \cdot x_i + \beta_i = 0",
        "Take multipliers w for that, and β for adding up to 1. Differentiate.",
    ),
    (
        r"\hat{y}_{ik} \propto \exp(w_k \cdot x_i)",
        "That is softmax. The weights are the multipliers.",
    ),
]


class Sums(NamedTuple):
    updates: int
    called: Floats  # Σ ŷ_k x, a row for each k
    truly: Floats  # Σ y_k x

    @property
    def gap(self) -> float:
        return float(np.linalg.norm(self.called - self.truly) / np.linalg.norm(self.truly))


def classifier(seed: int) -> tuple[str, Settings]:
    return plain_sgd(
        "softmax", train_size=EXAMPLES, batch_size="all", epochs=MOMENTS[-1],
        optimizer="momentum", learning_rate=0.15, seed=seed,
    )  # fmt: skip


def moments(seed: int) -> Iterator[list[Sums] | None]:
    training, done = training_of(*classifier(seed)), []
    examples, learner = training.train, training.learner
    x, everyone = as_vectors(examples.images), np.arange(EXAMPLES)
    while learner.updates < MOMENTS[-1]:
        learner.learn(everyone, examples.images)
        if learner.updates in MOMENTS:
            model = learner.model()
            y_hat = model.probabilities(model.scores(examples.images))
            done.append(Sums(learner.updates, y_hat.T @ x, one_hot(examples.labels).T @ x))
        yield done if learner.updates in MOMENTS else None


def show(moments: list[Sums], k: int, updates: int, step: int, seed: int) -> Scene:
    blank = Sums(0, np.zeros((CLASSES, PIXELS)), np.ones((CLASSES, PIXELS)) / 1e9)
    now = [blank, *(moment for moment in moments if moment.updates <= updates)][-1]
    called, truly = now.called[k], now.truly[k]
    sums = Pictures(
        f"For k = {k}, after {now.updates} update{'s' * (now.updates != 1)}",
        np.array([called, truly, called - truly]) * bool(moments),
        ["Σ ŷ x", f"Σ of the {k}s", "difference"],
    )
    marks: list[Mark] = [
        Line(
            [m.updates for m in moments], [m.gap for m in moments], "softmax", width=3, marked="all"
        ),
        Dots([now.updates], [now.gap], "text", size=18, hollow=True),
    ]
    axes = Axis("updates", 1, MOMENTS[-1], "log"), Axis("", 0.001, 1, "log", True)
    gap = Chart("The difference, over all ten digits", *axes, marks, "Against the sums' own size.")
    timed = Touchable(gap, lambda x, _: {"updates": nearest(MOMENTS, x, log=True)})

    def conclude() -> Takeaway:
        return Takeaway(
            f"The sums differ by {moments[0].gap:.0%} after one update, and by "
            f"{moments[-1].gap:.2%} after {MOMENTS[-1]}. Their difference is Σ (ŷ − y)x, which is "
            "the gradient, so training drives it towards 0. That is the very constraint under "
            "which the most entropy gives softmax.",
            updates=MOMENTS, gaps=[moment.gap for moment in moments],
        )  # fmt: skip

    return Scene(beside(above(sums, timed), Derivation(LINES, step)), conclude, classifier(seed))


LESSON = Lesson(
    name="moment-matching",
    title="Why softmax, and no other formula?",
    intro="Add up all the training images, each weighted by the probability that the model gives "
    "to digit k. Compare that with the plain sum of the images that really are k.",
    formula=r"\sum_i \hat{y}_{ik} \, x_i = \sum_{i: \, y_i = k} x_i",
    prompt="Drag through the updates. What does the first picture turn into?",
    controls={
        "step": Slider("Step {}", range(1, len(LINES) + 1), 1, "Go through the derivation."),
        "updates": Slider("Updates: {}", MOMENTS, 2, "How far training has gone."),
        "k": Slider("Digit {}", range(CLASSES), 5, "The class k."),
    },
    experiments=(moments,),
    show=show,
)
