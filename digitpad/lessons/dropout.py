"""Dropout as a vote of thinned networks."""

from collections.abc import Iterator

import numpy as np

from digitpad.charts.chart import Axis, Bars, Chart, Dots, Line, Mark
from digitpad.data import mnist
from digitpad.data.examples import CLASSES, Floats, as_vectors
from digitpad.ink import PIXELS, Pixels
from digitpad.lessons.lab import DIGITS, Entrant, correct, race, recipe, roughly
from digitpad.lessons.lesson import Choice, Lesson, Slider
from digitpad.lessons.paper_dropout import gaps_from_torch, random_layers
from digitpad.lessons.scene import Scene, Takeaway, beside
from digitpad.models.formulas import softmax
from digitpad.models.mlp import Mlp
from digitpad.models.settings import Settings

EPOCHS = 60
WIDTH = 128
DOTTED = 30  # thinned networks that are drawn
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


def thinned_scores(model: Mlp, x: Floats, count: int, seed: int) -> Floats:
    """As in training: each unit is dropped or scaled up, afresh for each row."""
    keep = 1 - model.settings.dropout
    hidden = model.settings.hidden
    kept = [
        np.random.default_rng([seed, n]).random((count, hidden[n])) < keep
        for n in range(len(hidden))
    ]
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
            Dots(range(CLASSES), full, "negative", "full", 14, hollow=True),
        ]
    across = Axis("digit", -0.4, 9.4, ticks=DIGITS)
    up = Axis("probability", 0, 1, is_share=True)
    tip = f"{DOTTED} thinned networks, the normalised geometric mean of all, and the full network."
    lines: list[Line] = []
    for place, each in enumerate(learning):
        lines.append(each.line(place, correct, width=3))
        trains = each.line(place, lambda point: point.train.accuracy)
        lines.append(Line(trains.x, trains.y, trains.colour, width=1.5, dashed=True))
    right = Axis("validation; dashed: training", 0.5, 1, is_share=True)
    picture = beside(
        Chart("", across, up, votes, tip),
        Chart("Accuracy", Axis("epochs", 0, EPOCHS), right, lines),
    )

    def conclude() -> Takeaway:
        apart = float(abs(together - full).max())
        paper = max(against_torch)
        gaps = [each.curve[-1].train.accuracy - each.accuracy for each in learning]
        limit = "and equal in the limit" if depth == 1 else "but with two layers never equal"
        some, none = (each.accuracy for each in learning)
        fits, overfits = (each.curve[-1].train.accuracy for each in learning)
        warning = " So much dropout underfits." if some < none and fits < 0.75 else ""
        return Takeaway(
            f"The votes' geometric mean is within {apart:.1%} of the full network, {limit}. The "
            f"paper's dropout is within {roughly(paper)} of torch's. Without dropout it fits "
            f"{overfits:.0%} of its labels and reads {none:.1%} of new digits; with it, {fits:.0%} "
            f"and {some:.1%}.{warning}",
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
    intro="Dropout (Srivastava and others, 2014) trains a differently thinned network at each "
    "step, keeping a unit with probability p. Here a fifth of 1,000 labels are wrong, so there is "
    "much to overfit.",
    formula=r"\tilde{h} = m \odot h \, / \, p, \quad m_j \sim \mathrm{Bernoulli}(p)",
    prompt="Draw a doubtful digit. Watch single networks disagree, then add more voters.",
    controls={
        "chance": Slider(
            "Drop {}", [0.2, 0.5, 0.7, 0.8, 0.9], 0.8, "The chance of dropping, 1 − p."
        ),
        "voters": Slider("Voters: {}", [1, 3, 10, 30, 100, 300, 1000], 300, "How many vote."),
        "depth": Choice({1: "1 layer", 2: "2 layers"}, 1, "How many hidden layers there are."),
    },
    experiments=(learning, against_torch),
    show=show,
)
