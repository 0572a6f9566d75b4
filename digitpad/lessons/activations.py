"""Activations, and what their slopes do to the gradient."""

from collections.abc import Iterator

import numpy as np

from digitpad.charts.chart import Axis, Chart, Line, short
from digitpad.lessons.guessing import GUESS_STEP, held_back
from digitpad.lessons.lab import COLOURS, Entrant, plain_sgd, race, race_lines
from digitpad.lessons.lesson import Choice, Lesson, Slider
from digitpad.lessons.scene import Formulas, Legend, Scene, Takeaway, above, beside
from digitpad.models.activations import ACTIVATIONS
from digitpad.models.settings import Settings

NAMES = {"relu": "ReLU", "tanh": "tanh", "sigmoid": "sigmoid", "step": "step"}
FORMULAS = {
    "relu": [r"f(z) = \max(0, z)", r"f'(z) = 1 \;\; \text{if} \;\; z > 0, \; \text{else} \;\; 0"],
    "tanh": [r"f(z) = (e^z - e^{-z}) \, / \, (e^z + e^{-z})", r"f'(z) = 1 - f(z)^2"],
    "sigmoid": [r"f(z) = 1 \, / \, (1 + e^{-z})", r"f'(z) = f(z) \, (1 - f(z))"],
    "step": [
        r"f(z) = 1 \;\; \text{if} \;\; z > 0, \; \text{else} \;\; 0",
        r"f'(z) = 0 \;\; \text{for} \;\; z \neq 0",
    ],
}
WIDTH = 64


def network(activation: str, depth: int, seed: int) -> tuple[str, Settings]:
    return plain_sgd(
        "mlp",
        hidden=[WIDTH] * depth,
        activation=activation,
        train_size=8000,
        epochs=3,
        batch_size=64,
        optimizer="momentum",
        learning_rate=0.03,
        seed=seed,
    )


def learning(depth: int, seed: int) -> Iterator[list[Entrant]]:
    return race({name: network(f, depth, seed) for f, name in NAMES.items()}, points=15)


def rounded(norm: float) -> str:
    return short(float(f"{norm:.2g}"))


def show(learning: list[Entrant], activation: str, depth: int, step: int, seed: int) -> Scene:
    z = np.linspace(-4, 4, 161)
    f = ACTIVATIONS[activation]
    chosen = list(NAMES).index(activation)
    curves = [
        Line(z, f.value(z), COLOURS[chosen], "f", 3.5),
        Line(z, f.slope(z), "muted", "f′", dashed=True),
    ]
    across = Axis("z", ticks={n: short(n) for n in (-4, 0, 4)})
    function = Chart(NAMES[activation], across, Axis("value"), curves)
    first = {each.name: each.curve[0].gradients for each in learning if each.curve}
    lines = [
        Line(range(1, depth + 2), first[name], COLOURS[n], name, shape=n, marked="all")
        for n, name in enumerate(NAMES.values())
        if name in first
    ]
    layers = Axis(
        "layer (1 is next to the input)",
        1,
        depth + 1,
        ticks={n: str(n) for n in range(1, depth + 2)},
    )
    tip = "At the start of training. With step it is 0, which a log axis cannot show."
    sizes = Chart(
        "Gradient by layer", layers, Axis("‖∂L/∂W‖", scale="log"), lines, tip, has_key=False
    )
    up = Axis("validation accuracy", 0, 1, is_share=True)
    raced = Chart("Training", Axis("epoch", 0, 3), up, race_lines(learning), has_key=False)

    def conclude() -> Takeaway:
        dead = round(WIDTH * sum(learning[0].curve[-1].dead))
        return Takeaway(
            f"The first layer's gradient has a norm of {rounded(first['sigmoid'][0])} with "
            f"sigmoid, {rounded(first['ReLU'][0])} with ReLU, and {first['step'][0]:g} with step, "
            f"where only the last layer learns. The {NAMES[activation]} network "
            f"{learning[chosen].result}. ReLU has a drawback too. {dead} of its {WIDTH * depth} "
            "units are dead: they output 0 for every digit tested.",
            gradients=first,
            dead_relus=dead,
            accuracy={each.name: each.accuracy for each in learning},
        )

    definition = above(function, Formulas(FORMULAS[activation]), shares=(2.6, 1))
    results = beside(held_back(sizes, step), held_back(raced, step))
    picture = beside(
        definition, above(results, Legend("", raced.named), shares=(8, 1)), shares=(1, 2.1)
    )
    return Scene(picture, conclude, network(activation, depth, seed))


LESSON = Lesson(
    name="activations",
    topic="Activation functions",
    title="Why do deep networks stop learning?",
    intro="Backpropagation carries the gradient back through every layer, and multiplies it each "
    "time by the derivative of the activation. Many small derivatives make the gradient vanish.",
    formula=r"\delta^{(l)} = f'(z^{(l)}) \odot W^{(l + 1) \top} \delta^{(l + 1)}",
    prompt="Look at each derivative, and guess which network learns fastest. Then try one hidden "
    "layer.",
    controls={
        "step": GUESS_STEP,
        "activation": Choice(NAMES, "sigmoid", "The activation to look at."),
        "depth": Slider("Hidden layers: {}", [1, 2, 4, 6, 8], 6, "The depth of all four networks."),
    },
    experiments=(learning,),
    show=show,
)
