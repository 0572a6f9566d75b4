"""Backpropagation through one hidden layer, line by line."""

from collections.abc import Iterator

import numpy as np

from digitpad.algorithms.mlp import gradients, train
from digitpad.charts.chart import Axis, Chart
from digitpad.data.examples import Floats, as_vectors
from digitpad.ink import Pixels
from digitpad.lessons.by_class import digit_chart, signed_bars
from digitpad.lessons.lab import DIGITS, TRUE_DIGIT, parts
from digitpad.lessons.lesson import Lesson
from digitpad.lessons.scene import Panel, Scene, Sentence, Takeaway, above, beside
from digitpad.lessons.tracing import Executed, first_runs, line_slider, trace
from digitpad.models.base import Pictures

EXAMPLES = 300
PICTURED = 6  # hidden units
SENTENCES = {
    "gradients: def": "X holds one image, with label y = {y}. A mask of 1 means no dropout.",
    "gradients: Z": "Each of the {units} hidden units computes a weighted sum of the pixels.",
    "gradients: H": "ReLU sets the negative sums to 0, which leaves {active} units active.",
    "gradients: Y_hat": "The output layer and softmax turn H into ten probabilities.",
    "gradients: Y": "The one-hot label is 1 for the true digit, {y}, and 0 for the others.",
    "gradients: dA": "The backward pass starts with the gradient of the scores, ŷ − y.",
    "gradients: dW2, db2": "An output weight's gradient is its digit's dA times its unit's H.",
    "gradients: dH": "The gradient passes back to the hidden units through the weights W2.",
    "gradients: dZ": "ReLU passes the gradient through the {active} active units only.",
    "gradients: dW1, db1": "A hidden unit's weight gradient is the image times that unit's dZ.",
}


def weights(seed: int) -> Iterator[list[Floats]]:
    examples = parts(EXAMPLES, 1000, seed)[0]
    yield train(as_vectors(examples.images), examples.labels)


def unit_chart(title: str, name: str, values: Floats, scale: Floats) -> Chart:
    """Two charts with one `scale` show what ReLU removes."""
    up = Axis(name, min(0, scale.min()), max(0, scale.max()))
    return Chart(title, Axis("hidden unit", 0, len(values)), up, signed_bars(values))


def result_of(now: Executed, digit: Pixels) -> Panel:
    found = now.variables
    match name := now.line.role:
        case "Z" | "H":
            meaning = "weighted sum" if name == "Z" else "activation"
            return unit_chart(name, meaning, found[name][0], found["Z"])
        case "Y_hat" | "Y":
            return digit_chart(name, "probability", found[name][0])
        case "dA":
            return digit_chart(name, "gradient", found[name][0])
        case "dW2, db2":
            return Pictures("dW2, for each digit", found["dW2"], list(DIGITS.values()))
        case "dH" | "dZ":
            return unit_chart(name, "gradient", found[name][0], found["dH"])
        case "dW1, db1":
            units = np.argsort(-abs(found["dZ"][0]), kind="stable")[:PICTURED]
            return Pictures(
                "Rows of dW1", found["dW1"][units], [f"unit {j}" for j in units], columns=2
            )
    return Pictures("X", [digit], [""])


def show(weights: list[Floats], digit: Pixels, label: int, step: int) -> Scene:
    X, y = as_vectors(digit)[None], np.array([label])
    # Until training ends, one hidden unit with zero weights stands in.
    zeros = [np.zeros_like(X), np.zeros(1), np.zeros((len(DIGITS), 1)), np.zeros(len(DIGITS))]
    lines = first_runs(trace(gradients, *(weights or zeros), X, y), SENTENCES)
    now, found = list(lines.values())[step - 1], lines["gradients: dW1, db1"].variables
    units, active = found["H"].size, int(np.count_nonzero(found["H"]))
    sentence = SENTENCES[now.name].format(y=label, units=units, active=active)

    def conclude() -> Takeaway:
        count = sum(array.size for array in weights)
        return Takeaway(
            f"One backward pass gives the gradients of all {count:,} parameters, by reusing the "
            f"values of the forward pass. For this image {units - active} of the {units} hidden "
            "units are inactive, so their weights get a gradient of 0.",
            parameters=count,
            active_units=active,
            gradient_norms={n: np.linalg.norm(found[n]) for n in ("dW1", "db1", "dW2", "db2")},
        )

    code = beside(now.marked_in(gradients), result_of(now, digit), shares=(68, 30))
    return Scene(
        above(code, Sentence(sentence if weights else "Training…"), shares=(7, 1)), conclude
    )


LESSON = Lesson(
    name="mlp-code",
    topic="Backpropagation in code",
    title="How does a network find its gradients?",
    intro="This is the Python code of a network with one hidden layer, trained on "
    f"{EXAMPLES} digits and running on the drawing. A name such as dZ stands for the gradient "
    "∂L/∂Z.",
    formula=r"h = \mathrm{ReLU}(W_1 x + b_1), \quad \hat{y} = \mathrm{softmax}(W_2 h + b_2)",
    prompt="Run the code line by line. Which values of the forward pass are used again going back?",
    controls={"step": line_slider(len(SENTENCES)), "label": TRUE_DIGIT},
    experiments=(weights,),
    show=show,
)
