"""The constraint that trained softmax meets, and that it can be derived from."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from digitpad.charts.chart import Axis, Chart, Dots, Line, Mark
from digitpad.data.examples import CLASSES, Floats, as_vectors, one_hot
from digitpad.errors import counted
from digitpad.ink import PIXELS
from digitpad.lessons.lab import nearest, plain_sgd, training_of
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Derivation, Scene, Takeaway, Touchable, above, beside
from digitpad.models.base import Pictures
from digitpad.models.settings import Settings

EXAMPLES = 3000
CHECKPOINTS = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300]  # in updates
LINES = [
    (
        r"H = {-}\sum_{i, k} \hat{y}_{ik} \log \hat{y}_{ik}",
        "We look for the predictions with the largest entropy H.",
    ),
    (
        r"\sum_i (\hat{y}_{ik} - y_{ik}) \, x_i = 0, \quad \sum_k \hat{y}_{ik} = 1",
        "There are two constraints: the predicted and true sums of images must match, and the "
        "probabilities must add up to 1.",
    ),
    (
        r"\mathcal{L} = H + \sum_{i, k} (\hat{y}_{ik} - y_{ik}) \, w_k \cdot x_i"
        r" + \sum_i \beta_i (\sum_k \hat{y}_{ik} - 1)",
        "The Lagrangian adds each constraint to H, with the multipliers w for the first and β for "
        "the second.",
    ),
    (
        r"\partial \mathcal{L} / \partial \hat{y}_{ik}"
        r" = {-}\log \hat{y}_{ik} - 1 + w_k \cdot x_i + \beta_i = 0",
        "At the maximum, the derivative of the Lagrangian is 0.",
    ),
    (
        r"\hat{y}_{ik} \propto \exp(w_k \cdot x_i)",
        "Solving for ŷ gives softmax. Its weights are the Lagrange multipliers.",
    ),
]


class Sums(NamedTuple):
    updates: int
    predicted: Floats  # Σ ŷ_k x, a row for each k
    observed: Floats  # Σ y_k x

    @property
    def gap(self) -> float:
        return float(np.linalg.norm(self.predicted - self.observed) / np.linalg.norm(self.observed))


def classifier(seed: int) -> tuple[str, Settings]:
    return plain_sgd(
        "softmax",
        train_size=EXAMPLES,
        batch_size="all",
        epochs=CHECKPOINTS[-1],
        optimizer="momentum",
        learning_rate=0.15,
        seed=seed,
    )


def sums(seed: int) -> Iterator[list[Sums] | None]:
    training = training_of(*classifier(seed))
    done = []
    examples = training.train
    learner = training.learner
    x = as_vectors(examples.images)
    all_rows = np.arange(EXAMPLES)
    while learner.updates < CHECKPOINTS[-1]:
        learner.learn(all_rows, examples.images)
        if learner.updates in CHECKPOINTS:
            model = learner.model()
            y_hat = model.probabilities(model.scores(examples.images))
            done.append(Sums(learner.updates, y_hat.T @ x, one_hot(examples.labels).T @ x))
        yield done if learner.updates in CHECKPOINTS else None


def show(sums: list[Sums], k: int, updates: int, step: int, seed: int) -> Scene:
    blank = Sums(0, np.zeros((CLASSES, PIXELS)), np.ones((CLASSES, PIXELS)) / 1e9)
    now = [blank, *(each for each in sums if each.updates <= updates)][-1]
    predicted = now.predicted[k]
    observed = now.observed[k]
    images = np.array([predicted, observed, predicted - observed])
    pictures = Pictures(
        f"For k = {k}, after {counted(now.updates, 'update')}",
        images if sums else np.zeros_like(images),
        ["predicted sum", "true sum", "difference"],
    )
    marks: list[Mark] = [
        Line(
            [each.updates for each in sums],
            [each.gap for each in sums],
            "softmax",
            width=3,
            marked="all",
        ),
        Dots([now.updates], [now.gap], "text", size=18, hollow=True),
    ]
    axes = (
        Axis("updates", 1, CHECKPOINTS[-1], "log"),
        Axis("gap", 0.001, 1, "log", True, {0.01: "1%", 0.1: "10%", 1: "100%"}),
    )
    gap = Chart(
        "Difference for all ten digits", *axes, marks, "Relative to the norm of the true sums."
    )
    timed = Touchable(gap, lambda x, _: {"updates": nearest(CHECKPOINTS, x, log=True)})

    def conclude() -> Takeaway:
        return Takeaway(
            f"The sums differ by {sums[0].gap:.0%} after one update, and by {sums[-1].gap:.2%} "
            f"after {CHECKPOINTS[-1]}. Their difference, Σ (ŷ − y)x, is the gradient of the loss, "
            "so training drives it towards 0. Softmax is the model with the largest entropy "
            "under this constraint.",
            updates=CHECKPOINTS,
            gaps=[each.gap for each in sums],
        )

    return Scene(
        beside(above(pictures, timed, shares=(4, 5)), Derivation(LINES, step), shares=(5, 7.6)),
        conclude,
        classifier(seed),
    )


LESSON = Lesson(
    name="moment-matching",
    topic="Moment matching",
    title="Why softmax, and no other formula?",
    intro="Add up all the training images, each weighted by the probability that the model gives "
    "to digit k. Compare that with the plain sum of the images that really are k.",
    formula=r"\sum_i \hat{y}_{ik} \, x_i = \sum_{i: \, y_i = k} x_i",
    prompt="Increase the number of updates. What does the predicted sum turn into?",
    controls={
        "step": Slider("Step {}", range(1, len(LINES) + 1), 1, "Go through the derivation."),
        "updates": Slider("Updates: {}", CHECKPOINTS, 2, "The number of training updates."),
        "k": Slider("Digit k = {}", range(CLASSES), 5, "The class k."),
    },
    experiments=(sums,),
    show=show,
)
