"""Activations, and what their slopes do to the gradient."""

from collections.abc import Iterator

import numpy as np

from digitpad.charts.chart import Axis, Chart, Line, short
from digitpad.lessons.lab import COLOURS, Entrant, plain_sgd, race, race_lines
from digitpad.lessons.lesson import Choice, Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, beside
from digitpad.models.activations import ACTIVATIONS
from digitpad.models.settings import Settings

NAMES = {"relu": "ReLU", "tanh": "tanh", "sigmoid": "sigmoid", "step": "step"}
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


def show(learning: list[Entrant], activation: str, depth: int, seed: int) -> Scene:
    z = np.linspace(-4, 4, 161)
    f = ACTIVATIONS[activation]
    chosen = list(NAMES).index(activation)
    curves = [
        Line(z, f.value(z), COLOURS[chosen], "f", 3.5),
        Line(z, f.slope(z), "muted", "f′", dashed=True),
    ]
    across = Axis("z", ticks={n: short(n) for n in (-4, 0, 4)})
    function = Chart(NAMES[activation], across, Axis("", -1.1, 2), curves)
    first = {each.name: each.curve[0].gradients for each in learning if each.curve}
    lines = [
        Line(range(1, depth + 2), first[name], COLOURS[n], name, shape=n, marked="all")
        for n, name in enumerate(NAMES.values())
        if name in first
    ]
    layers = Axis(
        "layer, from the pixels", 1, depth + 1, ticks={n: str(n) for n in range(1, depth + 2)}
    )
    tip = "‖∂L/∂W‖ as training begins. Under a step it is 0, which a log axis cannot show."
    sizes = Chart("Gradient size", layers, Axis("", scale="log"), lines, tip, has_key=False)
    up = Axis("correct on validation", 0, 1, is_share=True)
    raced = Chart("", Axis("epochs", 0, 3), up, race_lines(learning))

    def conclude() -> Takeaway:
        dead = round(WIDTH * sum(learning[0].curve[-1].dead))
        return Takeaway(
            f"Going back, the gradient is multiplied by f′ in each layer. In the first it is "
            f"{first['sigmoid'][0]:.2g} with sigmoid, {first['ReLU'][0]:.2g} with "
            f"ReLU, and {first['step'][0]:g} with step, where only the last layer learns. "
            f"The {NAMES[activation]} network {learning[chosen].result}. ReLU's price: {dead} of "
            f"its {WIDTH * depth} units end up dead, silent for every digit tried.",
            gradients=first,
            dead_relus=dead,
            accuracy={each.name: each.accuracy for each in learning},
        )

    picture = beside(function, sizes, raced, shares=(3, 4, 5))
    return Scene(picture, conclude, network(activation, depth, seed))


LESSON = Lesson(
    name="activations",
    topic="Activation functions",
    title="Why do deep networks stop learning?",
    intro="The chain rule carries the gradient back through every layer, and each time it is "
    "multiplied by the slope of the activation. Small slopes, again and again, make it vanish.",
    formula=r"\delta^{(l)} = f'(z^{(l)}) \odot W^{(l + 1) \top} \delta^{(l + 1)}",
    prompt="Look at each function's slope, and guess the order of the race. Then go down to 1 "
    "layer.",
    controls={
        "activation": Choice(NAMES, "sigmoid", "The activation to look at."),
        "depth": Slider("Hidden layers: {}", [1, 2, 4, 6, 8], 6, "The depth of all four networks."),
    },
    experiments=(learning,),
    show=show,
)
