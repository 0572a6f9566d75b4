"""One perceptron update, line by line."""

import numpy as np

from digitpad.algorithms.perceptron import predict, update
from digitpad.data.examples import CLASSES, Floats, as_vectors
from digitpad.errors import counted
from digitpad.ink import Pixels
from digitpad.lessons.by_class import digit_chart, fixed
from digitpad.lessons.lab import TRUE_DIGIT
from digitpad.lessons.lesson import Lesson
from digitpad.lessons.perceptron import first_updates
from digitpad.lessons.scene import Panel, Scene, Sentence, Takeaway, above, beside
from digitpad.lessons.tracing import first_runs, line_slider, trace
from digitpad.models.base import Pictures

SENTENCES = {
    "update: def": "We have an image x with label y = {y}, and the weights W after {updates}.",
    "predict: scores": "Each digit's score is the dot product of its weights with x.",
    "predict: return": "The prediction is the digit with the largest score, which is {y_hat}.",
    "update: if": "The prediction is {y_hat} and the label is {y}, so the weights {verdict}.",
    "update: W[y]": "Adding x to the weights of the true digit raises its score.",
    "update: W[y_hat]": "Subtracting x from the weights of the wrong digit lowers its score.",
    "update: return": "With the weights that are returned, the prediction is {after}.",
}


def mistaken_weights(x: Floats, y: int, seed: int) -> tuple[int, Floats]:
    """The latest weights of early training that misclassify x, so that there is an update."""
    history = list(enumerate((W for *_, W in first_updates(seed)), start=1))
    return next(((n, W) for n, W in reversed(history) if predict(W, x) != y), history[0])


def show(digit: Pixels, label: int, step: int, seed: int) -> Scene:
    x, y = as_vectors(digit), label
    updates, W = mistaken_weights(x, y, seed)
    lines = first_runs(trace(update, W, x, y, inside=[predict]), SENTENCES)
    now = list(lines.values())[min(step, len(lines)) - 1]  # a right answer skips two lines
    y_hat = lines["predict: return"].variables["return"]
    scores = lines["predict: scores"].variables["scores"]
    new_W = lines["update: return"].variables["return"]
    new_scores = new_W @ x

    def pair(k: int) -> list[np.ndarray]:
        return [W[k], x, now.variables["W"][k]]

    result: Panel
    match now.name:
        case "update: def":
            names = ["x", *(f"W[{k}]" for k in range(CLASSES))]
            result = Pictures("The image and the weights", [digit, *W], names)
        case "predict: scores":
            result = digit_chart("scores", "score", scores)
        case "predict: return" | "update: if":
            result = digit_chart(f"y_hat = {y_hat}", "score", scores)
        case "update: W[y]":
            result = Pictures(f"W[{y}] += x", pair(y), ["before", "add x", "after"], columns=3)
        case "update: W[y_hat]":
            names = ["before", "subtract x", "after"]
            result = Pictures(f"W[{y_hat}] −= x", pair(y_hat), names, columns=3)
        case _:
            names = [f"W[{y}]", "add x", "new", f"W[{y_hat}]", "subtract x", "new"]
            result = Pictures("The update", pair(y) + pair(y_hat), names, columns=3)
            if y_hat == y:
                result = digit_chart("The scores are unchanged", "score", scores)
    sentence = SENTENCES[now.name].format(
        y=y,
        y_hat=y_hat,
        updates=counted(updates, "update"),
        verdict="stay as they are" if y_hat == y else "must change",
        after=predict(new_W, x),
    )

    def conclude() -> Takeaway:
        outcome = (
            "The prediction was correct, so no weight changed."
            if y_hat == y
            else f"The score of {y} went from {fixed(scores[y], 1)} to {fixed(new_scores[y], 1)}, "
            f"and the score of {y_hat} from {fixed(scores[y_hat], 1)} to "
            f"{fixed(new_scores[y_hat], 1)}. Each moved by x·x = {x @ x:.1f}, and the other eight "
            "did not change."
        )
        return Takeaway(
            f"{outcome} Training repeats this function until an epoch has no mistake.",
            answer=y_hat,
            scores_before=scores,
            scores_after=new_scores,
        )

    code = beside(now.marked_in(predict, update), result, shares=(13, 12))
    return Scene(above(code, Sentence(sentence), shares=(7, 1)), conclude)


LESSON = Lesson(
    name="perceptron-code",
    topic="Perceptron in code",
    title="What happens in one update?",
    intro="This is the perceptron's Python code, running on the drawing. The weights come from a "
    "point early in training at which the drawing is still misclassified.",
    formula=r"w_y \leftarrow w_y + x, \quad w_{\hat{y}} \leftarrow w_{\hat{y}} - x",
    prompt="Run the code line by line. How many of the ten weight vectors change?",
    controls={"step": line_slider(len(SENTENCES)), "label": TRUE_DIGIT},
    show=show,
)
