"""One gradient, found in three ways; and three ways to follow it."""

from collections.abc import Iterator

import numpy as np

from digitpad.charts.chart import Axis, Chart, short
from digitpad.data.examples import CLASSES, Floats, one_hot
from digitpad.ink import PIXELS, Pixels
from digitpad.lessons.lab import TRUE_DIGIT, Entrant, listed, plain_sgd, race, race_lines, roughly
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, beside
from digitpad.models.base import Pictures
from digitpad.models.formulas import log_softmax
from digitpad.models.settings import Settings
from digitpad.models.softmax import gradients
from digitpad.training import learners

H = 1e-5


def three_ways(digit: Pixels, label: int, seed: int) -> Iterator[list[Floats]]:
    """∂L/∂W at the small random weights that training begins with."""
    W = np.random.default_rng(seed).normal(0, 0.01, (CLASSES, PIXELS))
    x = digit / 255
    by_formula = gradients(W, np.zeros(CLASSES), x[None], one_hot(np.array([label])), l2=0)[0]
    # Adding h to the weight of class k and pixel i adds h x_i to score k.
    nudges = H * np.eye(CLASSES)[:, None] * x[:, None]
    up, down = (-log_softmax(W @ x + sign * nudges)[..., label] for sign in (1, -1))
    yield [by_formula, (up - down) / (2 * H)]
    yield [by_formula, (up - down) / (2 * H), learners.automatic_gradient(W, x, label)]


def recipes(rate: float, seed: int) -> dict[str, tuple[str, Settings]]:
    same = {"train_size": 8000, "epochs": 1, "batch_size": 1, "bias": False, "seed": seed}
    return {
        "η = 1/t": plain_sgd("softmax", learning_rate=1, schedule="1/t", **same),
        f"η = {short(rate)}": plain_sgd("softmax", learning_rate=rate, **same),
        "Adam": plain_sgd("softmax", learning_rate=0.001, optimizer="adam", **same),
    }


def rates(rate: float, seed: int) -> Iterator[list[Entrant]]:
    return race(recipes(rate, seed))


def show(
    three_ways: list[Floats], rates: list[Entrant], label: int, rate: float, seed: int
) -> Scene:
    ways = three_ways + [np.zeros((CLASSES, PIXELS))] * (3 - len(three_ways))
    other = (label + 5) % CLASSES
    names = ["formula", "numerical", "autograd"]
    found = Pictures(
        f"Gradients for {label} (top) and {other}",
        [way[k] for k in (label, other) for way in ways],
        names * 2,
        columns=3,
    )
    up = Axis("validation accuracy", 0.4, 0.92, is_share=True)
    tip = "Softmax regression, trained on one example per update."
    chart = Chart("Learning rates", Axis("updates", 0, 8000), up, race_lines(rates, "updates"), tip)

    def conclude() -> Takeaway:
        numeric, automatic = (float(abs(way - ways[0]).max()) for way in ways[1:])
        return Takeaway(
            "On all 7,840 weights, finite differences agree with the formula to "
            f"{roughly(numeric)}, and autograd to {roughly(automatic)}. On validation digits, "
            f"{listed([f'{each.name} {each.result}' for each in rates])}. With η = 1/t, training "
            "converges, but its steps soon become tiny.",
            finite_difference_gap=numeric,
            automatic_gap=automatic,
            accuracy={each.name: each.accuracy for each in rates},
        )

    return Scene(beside(found, chart), conclude, list(recipes(rate, seed).values())[1])


LESSON = Lesson(
    name="gradient",
    topic="Gradient descent",
    title="Which way is downhill, and how far to step?",
    intro="The gradient says how the loss changes with each weight. We can get it from a "
    "formula, numerically by finite differences, or by autograd. Each update subtracts η times "
    "the gradient.",
    formula=r"\frac{\partial L}{\partial w_k} = (\hat{y}_k - y_k) \, x",
    prompt="Draw a digit and set its label. Why is one gradient orange (negative), and the other "
    "faint blue?",
    controls={
        "label": TRUE_DIGIT,
        "rate": Slider(
            "Constant η = {}", [1e-4, 1e-3, 0.01, 0.1, 1], 0.01, "The constant learning rate."
        ),
    },
    experiments=(three_ways, rates),
    show=show,
)
