"""A penalty on the weights, from too little to too much."""

from collections.abc import Iterator

import numpy as np

from digitpad.charts.chart import Axis, Chart, Line, Mark, Rule, short
from digitpad.data.examples import CLASSES
from digitpad.ink import PIXELS
from digitpad.lessons.lab import DIGITS, Entrant, nearest, plain_sgd, race
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, Touchable, above, beside
from digitpad.models.base import Pictures
from digitpad.models.settings import Settings
from digitpad.runs.run import Measure

EXAMPLES = 200
UPDATES = 1000
PENALTIES = [0, 1e-5, 1e-4, 0.001, 0.01, 0.1, 1]


def classifier(penalty: float, seed: int) -> tuple[str, Settings]:
    return plain_sgd(
        "softmax",
        l2=penalty,
        train_size=EXAMPLES,
        batch_size="all",
        epochs=UPDATES,
        optimizer="adam",
        learning_rate=0.02,
        seed=seed,
    )


def learning(seed: int) -> Iterator[list[Entrant]]:
    return race({f"λ = {short(penalty)}": classifier(penalty, seed) for penalty in PENALTIES}, 12)


def last(entrant: Entrant, part: str) -> Measure:
    return getattr(entrant.curve[-1], part)


def show(learning: list[Entrant], penalty: float, seed: int) -> Scene:
    place = PENALTIES.index(penalty)
    begun = [entrant for entrant in learning if entrant.curve]
    chosen = begun[place] if place < len(begun) else Entrant("")

    def norms(entrant: Entrant, colour: str, name: str = "", width: float = 1.5) -> Line:
        updates = [point.updates or 0 for point in entrant.curve]
        return Line(updates, [p.weight_norm or 0 for p in entrant.curve], colour, name, width)

    lines = [norms(entrant, "faint") for entrant in begun[1:]]
    lines += [norms(entrant, "mistake", entrant.name, 3) for entrant in begun[:1]]
    if place > 0:
        lines.append(norms(chosen, "softmax", chosen.name, 3))
    steps = Axis("updates", 10, UPDATES, "log")
    growth = Chart("Norm of the weights", steps, Axis("‖W‖", 0), lines)
    losses: list[Mark] = [Rule(place, colour="text")]
    for part, name, colour in (
        ("train", "training", "muted"),
        ("validation", "validation", "softmax"),
    ):
        values = [last(entrant, part).loss for entrant in begun]
        losses.append(
            Line(range(len(begun)), values, colour, name, 3, part == "train", marked="all")
        )
    real = {float(place): each for place, each in enumerate(PENALTIES)}
    ticks = {place: short(each) for place, each in real.items()}
    across = Axis("penalty λ", 0, len(PENALTIES) - 1, ticks=ticks, stands_for=real)
    fit = Chart(
        "Loss", across, Axis("cross-entropy", 0), losses, "The loss shown leaves out the penalty."
    )
    W = chosen.run.model.arrays["W"] if chosen.run else np.zeros((CLASSES, PIXELS))
    picked = Touchable(fit, lambda x, _: {"penalty": PENALTIES[nearest(range(len(PENALTIES)), x)]})
    charts = beside(growth, picked, shares=(4, 5))

    def conclude() -> Takeaway:
        free = learning[0]
        validation = [last(entrant, "validation").loss for entrant in learning]
        best = int(np.argmin(validation))
        fault = "overfits" if place < best else "underfits"
        there = "There" if place == best else f"{chosen.name} {fault}:"
        return Takeaway(
            f"With λ = 0, the training accuracy is {last(free, 'train').accuracy:.0%}, and larger "
            "weights always lower the loss, so ‖W‖ keeps growing. The validation loss is lowest "
            f"at {learning[best].name}. {there} the loss is {validation[place]:.2f} in validation "
            f"and {last(chosen, 'train').loss:.2f} in training.",
            penalties=PENALTIES,
            validation_loss=validation,
            training_loss=[last(entrant, "train").loss for entrant in learning],
            norms=[[point.weight_norm for point in entrant.curve] for entrant in learning],
        )

    weights = Pictures(f"The weights with λ = {short(penalty)}", W, list(DIGITS.values()))
    return Scene(above(charts, weights, shares=(2.1, 1)), conclude, classifier(penalty, seed))


LESSON = Lesson(
    name="regularisation",
    topic="L2 regularisation",
    title="What stops the weights from growing?",
    intro=f"Softmax regression can classify all of these {EXAMPLES} examples correctly. After "
    "that, it lowers the loss only by making its weights larger. A penalty of strength λ pulls "
    "them towards 0.",
    formula=r"L = \frac{1}{N} \sum_i -\log \hat{y}_{i, y_i} + \lambda \, \| W \|^2",
    prompt="Move λ from one end to the other. Where do the weights look most like digits?",
    controls={"penalty": Slider("λ = {}", PENALTIES, 0.001, "The strength of the penalty.")},
    experiments=(learning,),
    show=show,
)
