"""The gradient of softmax regression, line by line."""

from functools import lru_cache

import numpy as np

from digitpad.algorithms.softmax import gradient, loss, softmax, train
from digitpad.data.examples import CLASSES, Floats, as_vectors
from digitpad.ink import Pixels
from digitpad.lessons.by_class import digit_table, fixed, shaded_row
from digitpad.lessons.lab import DIGITS, TRUE_DIGIT, parts
from digitpad.lessons.lesson import Lesson
from digitpad.lessons.scene import Panel, Scene, Sentence, Takeaway, above
from digitpad.lessons.tracing import first_runs, line_slider, trace
from digitpad.models.base import Pictures

EXAMPLES = 1000
ETA = 0.01
SENTENCES = {
    "gradient: def": "X holds one image, with label y = {y}. W has one row for each digit.",
    "softmax: def": "The ten scores, X @ W.T, are passed to softmax as A.",
    "softmax: shifted": "Subtracting the largest score prevents overflow, and does not change ŷ.",
    "softmax: exponentials": "The exponential makes every value positive.",
    "softmax: return": "Dividing by their sum gives probabilities that add up to 1.",
    "gradient: Y": "The one-hot label is 1 for the true digit, {y}, and 0 for the others.",
    "gradient: return": "Each digit's gradient is the image times ŷ − y, the number below it.",
}


@lru_cache(maxsize=1)
def trained_weights(seed: int) -> Floats:
    examples = parts(EXAMPLES, 1000, seed)[0]
    return train(as_vectors(examples.images), examples.labels, seed=seed)


def show(digit: Pixels, label: int, step: int, seed: int) -> Scene:
    W, X, y = trained_weights(seed), as_vectors(digit)[None], np.array([label])
    lines = first_runs(trace(gradient, W, X, y, inside=[softmax]), SENTENCES)
    now = list(lines.values())[step - 1]
    found = lines["softmax: return"].variables | lines["gradient: return"].variables
    errors = (found["Y_hat"] - found["Y"])[0]

    def table(*names: str) -> Panel:
        return digit_table(*(shaded_row(name, found[name][0]) for name in names))

    results = {
        "gradient: def": Pictures(
            "", [digit, *W], ["X", *(f"W[{k}]" for k in range(CLASSES))], columns=1 + CLASSES
        ),
        "softmax: def": table("A"),
        "softmax: shifted": table("A", "shifted"),
        "softmax: exponentials": table("shifted", "exponentials"),
        "softmax: return": table("exponentials", "Y_hat"),
        "gradient: Y": table("Y_hat", "Y"),
        "gradient: return": Pictures(
            "", found["return"], [f"{k}: {fixed(errors[int(k)])}" for k in DIGITS.values()]
        ),
    }

    def conclude() -> Takeaway:
        before, after = (loss(each, X, y) for each in (W, W - ETA * found["return"]))
        return Takeaway(
            f"The model gives {label} a probability of {found['Y_hat'][0, label]:.1%}. Only that "
            "digit's ŷ − y is negative, so a step against the gradient adds the image to its "
            f"weights and subtracts it from the others. With η = {ETA}, the loss goes from "
            f"{before:.3f} to {after:.3f}.",
            probabilities=found["Y_hat"][0],
            errors=errors,
            loss_before=before,
            loss_after=after,
        )

    sentence = Sentence(SENTENCES[now.name].format(y=label))
    code = now.marked_in(softmax, gradient)
    return Scene(above(code, results[now.name], sentence, shares=(25, 12.4, 5)), conclude)


LESSON = Lesson(
    name="softmax-code",
    topic="Softmax regression in code",
    title="How is the gradient computed?",
    intro="This is the Python code of softmax regression, running on the drawing. The weights have "
    f"had a short training by stochastic gradient descent on {EXAMPLES:,} digits.",
    formula=r"\frac{\partial L}{\partial w_k} = (\hat{y}_k - y_k) \, x",
    prompt="Run the code line by line. Then change the true digit, and watch the gradient.",
    controls={"step": line_slider(len(SENTENCES)), "label": TRUE_DIGIT},
    show=show,
)
