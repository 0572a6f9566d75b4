"""How accuracy grows with the number of examples, with and without augmentation."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from digitpad.charts.chart import Axis, Chart, Line, Mark, Rule
from digitpad.data.augment import augmented
from digitpad.data.classes import CLASSES
from digitpad.errors import counted
from digitpad.ink import Pixels
from digitpad.lessons.guessing import GUESS_STEP, held_back
from digitpad.lessons.lab import CORRECT, correct, nearest, recipe, trained
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, Touchable, beside
from digitpad.models.base import Pictures
from digitpad.models.registry import KINDS
from digitpad.models.settings import Settings

EACH = [1, 5, 20, 100]  # examples of each digit
COMPARED = ["softmax", "cnn"]
SEEN, BATCH = 4000, 25  # every model learns from as many images, repeats included
DISTORTION = 1.5
COPIES = 8


class Result(NamedTuple):
    kind: str
    augment: bool
    each: int
    accuracy: float


def learner(kind: str, augment: bool, each: int, seed: int) -> tuple[str, Settings]:
    size = each * CLASSES
    descent = {"epochs": SEEN // size, "batch_size": BATCH}
    distortions = {"augment": augment, "distortion": DISTORTION}
    return recipe(kind, train_size=size, seed=seed, **descent, **distortions)


def results(seed: int) -> Iterator[list[Result] | None]:
    done = []
    for kind in COMPARED:
        for each in EACH:
            for augment in (False, True):
                run = yield from trained(*learner(kind, augment, each, seed))
                done.append(Result(kind, augment, each, correct(run.history.curve[-1])))
                yield done


def show(results: list[Result], each: int, digit: Pixels, step: int, seed: int) -> Scene:
    marks: list[Mark] = [Rule(each, colour="text")]
    for place, kind in enumerate(COMPARED):
        for augment in (True, False):
            own = [result for result in results if result[:2] == (kind, augment)]
            points = [result.each for result in own], [result.accuracy for result in own]
            name = KINDS[kind].title + (", augmented" if augment else "")
            marks.append(Line(*points, kind, name, 3, not augment, place, "all"))
    across = Axis(
        "training examples per digit", EACH[0], EACH[-1], "log", ticks={n: str(n) for n in EACH}
    )
    chart = held_back(Chart("", across, CORRECT, marks), step)
    copies = augmented(np.tile(digit, (COPIES, 1)), np.random.default_rng(seed), DISTORTION)
    images = np.vstack([digit, copies])
    caption = "Distorted copies"
    picture = beside(
        Touchable(chart, lambda x, _: {"each": nearest(EACH, x, log=True)}),
        Pictures(caption, images, [""] * len(images), {0: "highlight"}, columns=3),
        shares=[2, 1],
    )

    def conclude() -> Takeaway:
        accuracy = {result[:2]: result.accuracy for result in results if result.each == each}
        return Takeaway(
            f"With {counted(each, 'example')} per digit, augmentation takes the CNN from "
            f"{accuracy['cnn', False]:.0%} to {accuracy['cnn', True]:.0%}, and softmax from "
            f"{accuracy['softmax', False]:.0%} to {accuracy['softmax', True]:.0%}. A linear model "
            "has one template for each class, so it gains less. A CNN can learn that a "
            "bent or shifted stroke is the same stroke.",
            results=[result._asdict() for result in results],
        )

    return Scene(picture, conclude, learner("cnn", True, each, seed))


LESSON = Lesson(
    name="few-examples",
    topic="Data augmentation",
    title="How many examples does a model need?",
    intro="A few examples cannot show every way to write a digit. Data augmentation makes more "
    "of them, by distorting each example differently in every epoch.",
    formula=r"(x, y) \to (T(x), y), \quad T \text{ a random distortion}",
    prompt="Guess which model gains more from augmentation, and how many real examples it is "
    "worth.",
    controls={
        "step": GUESS_STEP,
        "each": Slider("Examples per digit: {}", EACH, 5, "The amount of training data."),
    },
    experiments=(results,),
    show=show,
)
