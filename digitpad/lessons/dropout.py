"""Dropout as a vote of thinned networks."""

from collections.abc import Iterator

import numpy as np

from digitpad.charts.chart import Axis, Bars, Chart, Dots, Line, Mark
from digitpad.data import mnist
from digitpad.data.examples import CLASSES, Floats, as_vectors
from digitpad.ink import PIXELS, Pixels
from digitpad.lessons.by_class import DIGIT_AXIS
from digitpad.lessons.lab import Entrant, correct, race, recipe, roughly
from digitpad.lessons.lesson import Choice, Lesson, Slider
from digitpad.lessons.network import Network, plain_layer
from digitpad.lessons.paper_dropout import gaps_from_torch, random_layers
from digitpad.lessons.scene import Scene, Takeaway, beside
from digitpad.models.formulas import softmax
from digitpad.models.mlp import Mlp
from digitpad.models.settings import Settings

EPOCHS = 60
WIDTH = 128
DOTTED = 30  # thinned networks that are drawn
DRAWN = 10  # units of a hidden layer in the diagram
COMPARED = 100  # digits on which the paper's network is compared with torch's


def network(chance: float, depth: int, seed: int) -> tuple[str, Settings]:
    return recipe(
        "mlp",
        hidden=[WIDTH] * depth,
        dropout=chance,
        train_size=1000,
        label_noise=0.2,
        epochs=EPOCHS,
        batch_size=100,
        learning_rate=0.002,
        schedule="constant",
        seed=seed,
    )


def learning(chance: float, depth: int, seed: int) -> Iterator[list[Entrant]]:
    return race({"dropout": network(chance, depth, seed), "none": network(0, depth, seed)}, 30)


def kept_units(chance: float, depth: int, count: int, seed: int) -> list[np.ndarray]:
    """For each hidden layer, a row for each thinned network."""
    return [
        np.random.default_rng([seed, n]).random((count, WIDTH)) < 1 - chance for n in range(depth)
    ]


def diagram(chance: float, depth: int, voters: int, seed: int) -> Network:
    """Of the last voter. The units drawn are kept in the same proportion as the whole layer."""
    hidden = []
    for masks in kept_units(chance, depth, voters, seed):
        kept = masks[-1]
        count = max(1, round(DRAWN * kept.mean()))
        drawn = np.union1d(np.flatnonzero(kept)[:count], np.flatnonzero(~kept)[: DRAWN - count])
        hidden.append(plain_layer(WIDTH, DRAWN, ~kept[drawn]))
    return Network([plain_layer(PIXELS, 6), *hidden, plain_layer(CLASSES, 4)], "Thinned network")


def thinned_scores(model: Mlp, x: Floats, count: int, seed: int) -> Floats:
    """As in training: each unit is dropped or scaled up, afresh for each row."""
    keep = 1 - model.settings.dropout
    kept = kept_units(model.settings.dropout, len(model.settings.hidden), count, seed)
    z, _ = model.forward(x[None], scales=[mask / keep for mask in kept])
    return np.broadcast_to(z[-1], (count, CLASSES))


def against_torch(chance: float, depth: int, seed: int) -> Iterator[list[float]]:
    """The two must agree whatever the weights are, so random ones serve and nothing is trained."""
    layers = random_layers([PIXELS, *[WIDTH] * depth, CLASSES], seed)
    X = as_vectors(mnist.train_part().images[:COMPARED])
    yield gaps_from_torch(layers, X, chance, seed)


def show(
    learning: list[Entrant],
    against_torch: list[float],
    digit: Pixels,
    chance: float,
    depth: int,
    voters: int,
    seed: int,
) -> Scene:
    votes: list[Mark] = []
    if learning and (run := learning[0].run) and isinstance(model := run.model, Mlp):
        x = model.inputs(digit)[0]
        scores = thinned_scores(model, x, voters, seed)
        full = softmax(model.forward(x)[0][-1])
        together = softmax(scores.mean(axis=0))  # the normalised geometric mean of their answers
        shown = softmax(scores[:DOTTED])
        places = np.arange(CLASSES) + np.linspace(-0.3, 0.3, DOTTED)[: len(shown), None]
        votes = [
            Bars(range(CLASSES), together, "mlp", "geometric mean", opacity=0.45),
            Dots(places.ravel(), shown.ravel(), "muted", "thinned", 4),
            Dots(range(CLASSES), full, "negative", "full network", 12, hollow=True),
        ]
    up = Axis("probability", 0, 1, is_share=True)
    tip = f"{DOTTED} thinned networks, the normalised geometric mean of all, and the full network."
    lines: list[Line] = []
    for place, (each, name) in enumerate(zip(learning, ("dropout", "no dropout"), strict=False)):
        lines.append(each._replace(name=name).line(place, correct, width=3))
        trains = each.line(place, lambda point: point.train.accuracy)
        lines.append(Line(trains.x, trains.y, trains.colour, width=1.5, dashed=True))
    lines.append(Line([], [], "muted", "validation", 3))
    lines.append(Line([], [], "muted", "training", 1.5, dashed=True))
    right = Axis("accuracy", 0.5, 1, is_share=True)
    picture = beside(
        diagram(chance, depth, voters, seed),
        Chart("Votes on the drawing", DIGIT_AXIS, up, votes, tip),
        Chart("Overfitting", Axis("epoch", 0, EPOCHS), right, lines),
        shares=(2.3, 3.8, 3.6),
    )

    def conclude() -> Takeaway:
        apart = float(abs(together - full).max())
        paper = max(against_torch)
        gaps = [each.curve[-1].train.accuracy - each.accuracy for each in learning]
        limit = "and tends to it with more voters" if depth == 1 else "but never tends to it"
        some, none = (each.accuracy for each in learning)
        fits, overfits = (each.curve[-1].train.accuracy for each in learning)
        warning = " This underfits." if some < none and fits < 0.75 else ""
        return Takeaway(
            f"The voters' geometric mean is within {apart:.1%} of the full network, {limit}. "
            f"Training and validation accuracy are {overfits:.0%} and {none:.1%} without dropout, "
            f"and {fits:.0%} and {some:.1%} with it.{warning} The paper, whose p is the chance of "
            f"keeping, agrees with PyTorch to {roughly(paper)}.",
            mean_against_full=apart,
            paper_against_torch=paper,
            gap_with=gaps[0],
            gap_without=gaps[1],
            accuracy={each.name: each.accuracy for each in learning},
        )

    return Scene(picture, conclude, network(chance, depth, seed))


LESSON = Lesson(
    name="dropout",
    topic="Dropout",
    title="Why switch units off at random?",
    intro="At each training step, dropout (Srivastava et al. 2014) drops every hidden unit with "
    "probability p. Here 20% of the 1,000 training labels are wrong, so the network can easily "
    "overfit.",
    formula=r"\tilde{h} = m \odot h \, / \, (1 - p), \quad P(m_j = 0) = p",
    prompt="Draw an ambiguous digit, and see the thinned networks disagree. Then change the "
    "number of voters.",
    controls={
        "chance": Slider(
            "Drop: p = {}", [0.2, 0.5, 0.7, 0.8, 0.9], 0.8, "The probability of dropping a unit."
        ),
        "voters": Slider(
            "Voters: {}", [1, 3, 10, 30, 100, 300, 1000], 300, "The number of thinned networks."
        ),
        "depth": Choice({1: "1 layer", 2: "2 layers"}, 1, "The number of hidden layers."),
    },
    experiments=(learning, against_torch),
    show=show,
)
