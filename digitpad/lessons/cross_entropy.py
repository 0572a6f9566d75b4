"""One-hot labels, and the derivation of the gradient ŷ − y."""

import numpy as np

from digitpad.algorithms.softmax import softmax
from digitpad.charts.chart import Axis, Bars, Chart, Mark, Note
from digitpad.data.examples import CLASSES
from digitpad.lessons.by_class import DIGIT_AXIS, fixed, signed_bars
from digitpad.lessons.lab import TRUE_DIGIT
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Derivation, Scene, Takeaway, above, beside
from digitpad.lessons.softmax import WORKED_EXAMPLE

LINES = [
    (
        r"y_t = 1, \quad y_k = 0 \;\; \text{for} \;\; k \neq t",
        "The one-hot label y has a 1 at the true class t, and 0 everywhere else.",
    ),
    (
        r"L = {-}\sum_k y_k \log \hat{y}_k = {-}\log \hat{y}_t",
        "In the cross-entropy of y and ŷ, only the true class's term is not 0.",
    ),
    (
        r"L = {-a_t} + \log \sum_j \exp(a_j)",
        "Substitute the softmax for ŷ. The log of a quotient is a difference of logs.",
    ),
    (
        r"\partial L / \partial a_k = {-y_k} + \exp(a_k) \, / \sum_j \exp(a_j)",
        "Differentiate. The first term depends on the score of class k only if k = t.",
    ),
    (
        r"\partial L / \partial a_k = \hat{y}_k - y_k",
        "The second term is the softmax again, so the gradient is prediction minus label.",
    ),
    (
        r"\partial L / \partial w_k = (\hat{y}_k - y_k) \, x",
        "A score is the dot product of its weights with x, so the chain rule multiplies by x.",
    ),
]
PREDICTION_STEP, GRADIENT_STEP = 2, 5


def note_beside(digit: int, height: float, text: str, colour: str) -> Note:
    """On whichever side of the digit's bars has room."""
    if digit > 6:
        return Note(digit - 0.4, height, text, colour, "left")
    return Note(digit + 0.4, height, text, colour, "right")


def label_and_prediction(y: np.ndarray, y_hat: np.ndarray, step: int) -> Chart:
    digits, label = np.arange(CLASSES), int(y.argmax())
    marks: list[Mark] = [Bars(digits - 0.21, y, "faint", "label y", 0.4)]
    if step >= PREDICTION_STEP:
        marks.append(Bars(digits + 0.21, y_hat, "softmax", "prediction ŷ", 0.4))
        for k in {label, int(y_hat.argmax())}:
            marks.append(note_beside(k, max(0.2, y_hat[k]), fixed(y_hat[k], 3), "softmax"))
    up = Axis("probability", 0, 1, ticks={0: "0", 1: "1"})
    return Chart(f"True digit t = {label}", DIGIT_AXIS, up, marks)


def difference(errors: np.ndarray, step: int) -> Chart:
    title, reach = "Prediction minus label", float(abs(errors).max())
    up = Axis("ŷ − y", -reach, 2.1 * reach, ticks={0: "0"})
    label, rival = int(errors.argmin()), int(errors.argmax())
    notes = [
        note_beside(label, errors[label] / 2, fixed(errors[label], 4), "text"),
        Note(rival, errors[rival], fixed(errors[rival], 4)),
    ]
    marks = [*signed_bars(errors), *notes] if step >= GRADIENT_STEP else []
    return Chart(title, DIGIT_AXIS, up, marks)


def show(label: int, step: int) -> Scene:
    y, y_hat = np.eye(CLASSES)[label], softmax(np.array(WORKED_EXAMPLE))
    errors = y_hat - y
    rival = int(errors.argmax())
    charts = above(label_and_prediction(y, y_hat, step), difference(errors, step))

    def conclude() -> Takeaway:
        loss = -np.log(y_hat[label])
        return Takeaway(
            f"The loss is {loss:.3f}. A gradient step with η = 1 adds {-errors[label]:.3f}x to the "
            f"weights of {label}, and subtracts {errors[rival]:.4f}x from the weights of {rival}. "
            "Unlike the perceptron, softmax regression updates every class, even when its "
            "prediction is correct.",
            loss=loss,
            one_hot=y,
            probabilities=y_hat,
            gradient=errors,
        )

    return Scene(beside(Derivation(LINES, step), charts, shares=(6, 5)), conclude)


LESSON = Lesson(
    name="cross-entropy",
    topic="Cross-entropy",
    title="Why is the gradient just ŷ − y?",
    intro="Cross-entropy compares the predicted probabilities ŷ with the label y, written as a "
    "one-hot vector. We derive its gradient, using the scores from the softmax lesson.",
    formula=r"L = -\sum_k y_k \log \hat{y}_k",
    prompt="Go through the derivation. Then make 8 the true digit, and watch ŷ − y.",
    controls={
        "step": Slider("Step {}", range(1, len(LINES) + 1), 1, "Go through the derivation."),
        "label": TRUE_DIGIT,
    },
    show=show,
)
