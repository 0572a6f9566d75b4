"""Depth and width; and why activations are needed."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from digitpad.charts.chart import Axis, Chart, Dots, Line, Mark, Note, Rule
from digitpad.data.examples import CLASSES, Floats, as_vectors
from digitpad.errors import counted
from digitpad.ink import PIXELS
from digitpad.lessons.guessing import GUESS_STEP, held_back
from digitpad.lessons.lab import COLOURS, DIGITS, correct, parts, recipe, roughly, trained
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.network import Network, plain_layer
from digitpad.lessons.scene import Scene, Takeaway, beside
from digitpad.models.base import Pictures
from digitpad.models.settings import Settings

DEPTHS = [1, 2, 4]
WIDTHS = [4, 16, 64, 256]
EXAMPLES = 15_000
COMMON = {"train_size": EXAMPLES, "validation": 2000, "epochs": 3, "batch_size": 200}


class Net(NamedTuple):
    depth: int  # 0 is softmax regression
    width: int
    parameters: int
    accuracy: float


class Collapsed(NamedTuple):
    W: Floats
    gap: float  # between the network's scores and the single layer's
    accuracy: float


def network(depth: int, width: int, seed: int, activation: str = "relu") -> tuple[str, Settings]:
    return recipe("mlp", hidden=[width] * depth, activation=activation, seed=seed, **COMMON)


def networks(seed: int) -> Iterator[list[Net] | None]:
    done = []
    for depth, width in [(0, 0), *((depth, width) for width in WIDTHS for depth in DEPTHS)]:
        kind, settings = (
            network(depth, width, seed) if depth else recipe("softmax", seed=seed, **COMMON)
        )
        run = yield from trained(kind, settings)
        done.append(Net(depth, width, settings.parameters(CLASSES), correct(run.history.curve[-1])))
        yield done


def collapsed(depth: int, width: int, seed: int) -> Iterator[list[Collapsed] | None]:
    run = yield from trained(*network(depth, width, seed, "identity"))
    layers = [(run.model.arrays[f"W{n}"], run.model.arrays[f"b{n}"]) for n in range(1, depth + 2)]
    W, b = layers[0]
    for next_W, next_b in layers[1:]:
        W = next_W @ W
        b = next_W @ b + next_b
    images = parts(EXAMPLES, 2000, seed)[1].images
    gap = abs(as_vectors(images) @ W.T + b - run.model.scores(images)).max()
    yield [Collapsed(W, float(gap), correct(run.history.curve[-1]))]


def show(
    networks: list[Net], collapsed: list[Collapsed], depth: int, width: int, step: int, seed: int
) -> Scene:
    kind, settings = network(depth, width, seed)
    chosen = [net for net in networks if (net.depth, net.width) == (depth, width)]
    marks: list[Mark] = []
    for net in networks[:1]:
        marks.append(Rule(y=net.accuracy, colour="softmax"))
        marks.append(Note(7e4, net.accuracy, "softmax regression", "softmax", "below"))
    for place, layers in enumerate(DEPTHS):
        nets = [net for net in networks if net.depth == layers]
        points = [net.parameters for net in nets], [net.accuracy for net in nets]
        name = counted(layers, "layer")
        marks.append(Line(*points, COLOURS[place], name, shape=place, marked="all"))
    marks += [Dots([n.parameters], [n.accuracy], "text", size=20, hollow=True) for n in chosen]
    flat = [each.accuracy for each in collapsed]
    marks.append(
        Dots([settings.parameters(CLASSES)] * len(flat), flat, "text", "no activations", 13, 3)
    )
    ticks = {share: f"{share:.0%}" for share in (0.5, 0.8, 0.9, 0.95, 0.98)}
    up = Axis("validation accuracy", 0.2, 0.98, "near 1", True, ticks)
    axes = Axis("number of parameters", 2800, 5e5, "log"), up
    chart = Chart(
        "Width and depth", *axes, marks, f"Each point is a network, trained on {EXAMPLES:,} digits."
    )
    W = collapsed[0].W if collapsed else np.zeros((CLASSES, PIXELS))
    product = Pictures("Without activations", W, list(DIGITS.values()))
    layer_sizes = [PIXELS, *[width] * depth, CLASSES]
    # A wider layer is drawn with more units, though not in proportion.
    drawn = [plain_layer(size, 3 + size.bit_length() // 2) for size in layer_sizes]
    diagram = Network(drawn, "Units in each layer")

    def conclude() -> Takeaway:
        [net] = chosen
        [linear] = collapsed
        softmax = networks[0]
        return Takeaway(
            f"{depth} × {width} ReLU units have {net.parameters:,} parameters and reach "
            f"{net.accuracy:.1%}, against {softmax.accuracy:.1%} for softmax regression. Without "
            f"activations, the same layers reach {linear.accuracy:.1%}. They then multiply out to "
            "the one 10 × 784 matrix on the right, whose scores match theirs to "
            f"{roughly(linear.gap)}.",
            networks=[each._asdict() for each in networks],
            linear_accuracy=linear.accuracy,
            linear_gap=linear.gap,
        )

    picture = beside(diagram, held_back(chart, step), product, shares=(3.4, 6.3, 2.9))
    return Scene(picture, conclude, (kind, settings))


LESSON = Lesson(
    name="layers",
    topic="Multilayer perceptron",
    title="What do hidden layers add?",
    intro="A hidden layer computes weighted sums of the layer before it, and applies a "
    "non-linear activation f. More and wider layers mean more parameters. What would the network "
    "compute without f?",
    formula=r"h^{(l)} = f \left( W^{(l)} h^{(l - 1)} + b^{(l)} \right)",
    prompt="Guess whether a deep, narrow network is more accurate than a shallow, wide one.",
    controls={
        "step": GUESS_STEP,
        "depth": Slider("Hidden layers: {}", DEPTHS, 2, "The depth of the network that is drawn."),
        "width": Slider(
            "Units per layer: {}", WIDTHS, 256, "The width of the network that is drawn."
        ),
    },
    experiments=(collapsed, networks),
    show=show,
)
