"""How soon models that were trained on raw pixels break when a digit moves."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from digitpad.charts.chart import Axis, Chart, Line, Mark, Rule
from digitpad.errors import counted
from digitpad.ink import Pixels
from digitpad.ink.warp import OFFSETS, as_pixels, as_squares, warped
from digitpad.lessons.lab import listed, nearest, parts, recipe, trained
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Legend, Scene, Takeaway, Touchable, above, beside
from digitpad.models.base import AnyModel, Pictures
from digitpad.models.settings import Settings

EXAMPLES = 6000
CHECKED = 300
MOVES: dict[str, list[float]] = {
    "slide": [0, 1, 2, 3, 4, 6],
    "size": [100, 90, 80, 70, 60, 50],
    "tilt": [0, 10, 20, 30, 45, 60],
}
UNITS = {"slide": "shift (pixels)", "size": "size (%)", "tilt": "rotation (degrees)"}


class Tested(NamedTuple):
    name: str
    model: AnyModel
    accuracies: dict[str, list[float]]  # for each value of each move


def recipes(seed: int) -> dict[str, tuple[str, Settings]]:
    same = {"train_size": EXAMPLES, "validation": CHECKED, "seed": seed}
    network = {"hidden": 128, "batch_size": 100, "epochs": 6} | same
    return {
        "Softmax": recipe("softmax", **same),
        "k-NN": recipe("knn", **same),
        "MLP": recipe("mlp", **network),
        "CNN": recipe("cnn", epochs=2, batch_size=60, **same),
        "augmented MLP": recipe("mlp", augment=True, **network),
    }


def moved(images: Pixels, slide: float = 0, size: float = 100, tilt: float = 0) -> Pixels:
    x, y = OFFSETS[None, None, :] - slide, OFFSETS[None, :, None]
    cos = 100 / size * np.cos(np.radians(tilt))
    sin = 100 / size * np.sin(np.radians(tilt))
    return as_pixels(warped(as_squares(images), cos * x + sin * y, cos * y - sin * x))


def tested(seed: int) -> Iterator[list[Tested] | None]:
    checked = parts(EXAMPLES, CHECKED, seed)[1]
    done = []
    for name, (kind, settings) in recipes(seed).items():
        model = (yield from trained(kind, settings)).model
        accuracies: dict[str, list[float]] = {move: [] for move in MOVES}
        for move, values in MOVES.items():
            for value in values:
                answers = model.scores(moved(checked.images, **{move: value})).argmax(axis=1)
                accuracies[move].append(float((answers == checked.labels).mean()))
                yield None
        done.append(Tested(name, model, accuracies))
        yield done


def show(
    tested: list[Tested], digit: Pixels, slide: float, size: float, tilt: float, seed: int
) -> Scene:
    now = {"slide": slide, "size": size, "tilt": tilt}
    image = moved(digit, slide, size, tilt)[0]
    answers = {each.name: int(each.model.scores(image[None]).argmax()) for each in tested}

    def chart(move: str) -> Touchable:
        values = MOVES[move]
        places = [abs(value - values[0]) for value in values]
        marks: list[Mark] = [Rule(abs(now[move] - values[0]), colour="text")]
        for shape, each in enumerate(tested):
            name = f"{each.name}: {answers[each.name]}"
            dashed = "augmented" in each.name
            marks.append(
                Line(
                    places, each.accuracies[move], each.model.kind, name, 2.5, dashed, shape, "end"
                )
            )
        real = dict(zip(places, values, strict=True))
        ticks = {place: str(value) for place, value in real.items()}
        across = Axis(UNITS[move], 0, places[-1], ticks=ticks, stands_for=real)
        shown = Chart("", across, Axis("accuracy", 0, 1, is_share=True), marks, has_key=False)
        return Touchable(shown, lambda x, _: {move: values[places.index(nearest(places, x))]})

    charts = [chart(move) for move in MOVES]
    key = Legend("Predictions for the moved drawing", charts[0].chart.named)
    top = beside(Pictures("", [digit, image], ["as drawn", "moved"]), key, shares=(1, 2))

    def conclude() -> Takeaway:
        at = MOVES["slide"].index(slide) or 2
        slid = {each.name: each.accuracies["slide"][at] for each in tested}
        pixels = counted(int(MOVES["slide"][at]), "pixel")
        return Takeaway(
            f"All models start at {min(each.accuracies['slide'][0] for each in tested):.0%} or "
            f"more. After a shift of {pixels}, the accuracies are: "
            f"{listed([f'{name} {x:.0%}' for name, x in slid.items()])}. A model handles only the "
            "variation that it saw in training. Convolutions, augmentation and normalising the "
            "input all help.",
            moves=MOVES,
            accuracy={each.name: each.accuracies for each in tested},
            answers=answers,
        )

    picture = above(top, beside(*charts), shares=(1, 2))
    return Scene(picture, conclude, recipes(seed)["augmented MLP"])


LESSON = Lesson(
    name="shift",
    topic="Distribution shift",
    title="What if the digit moves a little?",
    intro="These models are trained on the raw pixels of MNIST's centred digits. We then shift, "
    "shrink or rotate each validation digit, and do not normalise it again.",
    formula=r"x'(u) = x \left( R^{-1} (u - t) \, / \, s \right)",
    prompt="Shift your digit one pixel at a time. Which model fails first, and which fails last?",
    controls={
        "slide": Slider("Shift: {}", MOVES["slide"], 3, "Shift the digit right, in pixels."),
        "size": Slider("Size: {}%", MOVES["size"], 100, "Shrink the digit about its centre."),
        "tilt": Slider("Rotation: {}°", MOVES["tilt"], 0, "Rotate the digit clockwise."),
    },
    experiments=(tested,),
    show=show,
)
