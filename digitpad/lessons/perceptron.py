"""The perceptron's updates, and when they come to an end."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import cycle

import numpy as np

from digitpad.algorithms import perceptron as algorithm
from digitpad.charts.chart import Axis, Chart, Line
from digitpad.data.examples import CLASSES, Floats, as_vectors
from digitpad.ink import PIXELS, Pixels
from digitpad.lessons.guessing import GUESS_STEP, held_back
from digitpad.lessons.lab import COLOURS, CORRECT, DIGITS, Entrant, correct, parts, race, recipe
from digitpad.lessons.lesson import Choice, Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, above, beside
from digitpad.models.base import Pictures
from digitpad.models.settings import Settings

SIZES = {100: "100", 1000: "1,000", 59_000: "59,000"}
UPDATES = 50


def perceptron(size: int, seed: int) -> tuple[str, Settings]:
    epochs = 25 if size > 1000 else 50 if size == 100 else 100
    return recipe(
        "perceptron", train_size=size, epochs=epochs, averaged=False, bias=False, seed=seed
    )


def learning(seed: int) -> Iterator[list[Entrant]]:
    return race({name: perceptron(size, seed) for size, name in SIZES.items()}, points=100)


@lru_cache(maxsize=1)
def first_updates(seed: int) -> list[tuple[Pixels, int, int, Floats]]:
    """Each one's example, label and guess, and the weights after it."""
    examples = parts(1000, 1000, seed)[0]
    W = np.zeros((CLASSES, PIXELS), np.float32)
    updates = []
    for row in cycle(np.random.default_rng(seed).permutation(len(examples))):
        image = examples.images[row]
        y = int(examples.labels[row])
        x = as_vectors(image)
        y_hat = algorithm.predict(W, x)
        if y_hat != y:
            W = algorithm.update(W, x, y).astype(np.float32)
            updates.append((image, y, y_hat, W))
        if len(updates) == UPDATES:
            break
    return updates


def by_epoch(entrant: Entrant) -> tuple[list[float], np.ndarray, list[float]]:
    """The whole epochs, with the number of updates in each and the accuracy after it."""
    points = [point for point in entrant.curve if point.epoch.is_integer()]
    updates = np.diff([0, *(point.updates or 0 for point in points)])
    return [point.epoch for point in points], updates, [correct(point) for point in points]


def show(learning: list[Entrant], update: int, size: int, step: int, seed: int) -> Scene:
    image, y, y_hat, W = first_updates(seed)[update - 1]
    weights = Pictures(
        f"Update {update}: this {y} was predicted as {y_hat}, so x is added to {y} and subtracted "
        f"from {y_hat}",
        [image, *W],
        ["x", *DIGITS.values()],
        {1 + y: "positive", 1 + y_hat: "negative"},
        columns=1 + CLASSES,
    )
    mistakes = []
    accuracies = []
    for place, (count, entrant) in enumerate(zip(SIZES, learning, strict=False)):
        epochs, updates, accuracy = by_epoch(entrant)
        width = 3.5 if count == size else 1.8
        name = f"{entrant.name} examples"
        line = Line(epochs, accuracy, COLOURS[place], name, width, False, place, "end")
        accuracies.append(line)
        mistakes.append(replace(line, y=updates / count))
    across = Axis("epoch", 0)
    wrong = Axis("error rate", 0, 0.25, is_share=True)
    tip = "Training ends with the first epoch that has no mistake."
    training = Chart("Mistakes in training", across, wrong, mistakes, tip, has_key=False)
    validation = Chart("", across, CORRECT, accuracies, "Of the weights at the end of each epoch.")
    charts = beside(held_back(training, step), held_back(validation, step), shares=(5, 6))

    def conclude() -> Takeaway:
        curves = {count: by_epoch(each) for count, each in zip(SIZES, learning, strict=True)}
        epochs, updates, accuracy = curves[size]
        if updates[-1]:
            low, high = min(accuracy[-10:]), max(accuracy[-10:])
            outcome = (
                f"it still makes {updates[-1]:,} updates in epoch {epochs[-1]:g}, and its accuracy "
                f"varies between {low:.1%} and {high:.1%}"
            )
        else:
            outcome = (
                f"it converges: after {updates.sum():,} updates, epoch {epochs[-1]:g} has no "
                f"mistake. Its validation accuracy is {accuracy[-1]:.1%}"
            )
        return Takeaway(
            f"On {SIZES[size]} examples {outcome}. It converges only if the data is linearly "
            "separable, which is less likely with more examples.",
            updates_by_epoch={str(count): curve[1] for count, curve in curves.items()},
            accuracy_by_epoch={str(count): curve[2] for count, curve in curves.items()},
        )

    return Scene(above(weights, charts, shares=(1, 2.1)), conclude, perceptron(size, seed))


LESSON = Lesson(
    name="perceptron",
    topic="Perceptron",
    title="Does learning from mistakes ever end?",
    intro="The perceptron starts with zero weights and takes one example at a time. After a "
    "mistake, it adds the image to the true digit's weights and subtracts it from the predicted "
    "digit's.",
    formula=r"\hat{y} \neq y: \quad w_y \leftarrow w_y + x, \quad "
    r"w_{\hat{y}} \leftarrow w_{\hat{y}} - x",
    prompt="Go through the updates. Then guess whether training stops on 100, 1,000 and 59,000 "
    "examples.",
    controls={
        "step": GUESS_STEP,
        "update": Slider("Update {}", range(1, UPDATES + 1), 12, "Go through the first updates."),
        "size": Choice(SIZES, 1000, "The number of training examples."),
    },
    experiments=(learning,),
    show=show,
)
