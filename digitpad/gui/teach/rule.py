"""A step as a formula with its own numbers in it, and as a sentence."""

import re

from digitpad.data.classes import Classes
from digitpad.gui.widgets.numbers import significant
from digitpad.metrics.counts import percent
from digitpad.models.steps import Backpropagation, PerceptronUpdate, SoftmaxUpdate, Storing
from digitpad.state.working_copy import Taught


def rule_and_story(taught: Taught, classes: Classes) -> tuple[str, str]:
    """The formula has labels in it, and the sentence has the classes' names."""
    y, said = taught.example.label, taught.said_before
    match taught.step:
        case PerceptronUpdate() as step:
            return _perceptron_step(step.scores.tolist(), y, classes)
        case SoftmaxUpdate() as step:
            return _softmax_step(step, y, taught.eta, classes)
        case Backpropagation() as step:
            rule, story = _backpropagation(step, taught.eta)
            return rule, f"The true class had probability {percent(said.probabilities[y])}. {story}"
        case Storing(count=count):
            rule = (
                rf"D \leftarrow D \,\cup\, \{{(x, {y})\}}, \qquad |D| = {count - 1} + 1 = {count}"
            )
            return rule, "There are no weights to change. The example is simply stored."
    return "", f"The model predicted {classes[said.digit]}, and the true class is {classes[y]}."


def _tex(value: float) -> str:
    return re.sub(r"e(-?)\+?0?(\d+)", r" \\cdot 10^{\1\2}", f"{value:z.3g}")


def _perceptron_step(scores: list[float], y: int, classes: Classes) -> tuple[str, str]:
    guess = scores.index(max(scores))
    if guess != y:
        rule = (
            rf"\hat{{y}} = {guess} \neq y = {y}: \qquad w_{{{y}}} \leftarrow w_{{{y}}} + x,"
            rf" \qquad w_{{{guess}}} \leftarrow w_{{{guess}}} - x"
        )
        why = f"its score {significant(scores[guess])} beat {significant(scores[y])}"
        if scores[guess] == scores[y]:
            why = "a tie goes to the earlier class"
        said, true = classes[guess], classes[y]
        return (
            rule,
            f"The prediction was {said}, as {why}. So the weights of {true} gain x, and those of "
            f"{said} lose x.",
        )
    story = "The prediction is correct, so nothing changes."
    if scores.count(scores[y]) > 1:
        tie = "a tie" if scores[y] else "a tie of zeros"
        story += f" But it was {tie}, won by the earlier class."
    return rf"\hat{{y}} = y = {y}: \qquad w_k \leftarrow w_k", story


def _softmax_step(step: SoftmaxUpdate, y: int, eta: float, classes: Classes) -> tuple[str, str]:
    p, gain = float(step.y_hat[y]), float(step.factors[y])
    rival = int(step.factors.argmin())
    rule = (
        rf"\Delta w_{{{y}}} = \eta\,(y_{{{y}}} - \hat{{y}}_{{{y}}})\,x"
        rf" = {_tex(eta)} \cdot (1 - {p:.3f})\,x = {_tex(gain)}\,x"
    )
    if not gain:
        return (
            rule,
            f"The probability of {classes[y]} already rounds to 100%, so almost nothing changes.",
        )
    return rule, (
        f"The true class had probability {percent(p)}, so its weights gain {gain:.4f}x. Class "
        f"{classes[rival]} loses most: {abs(step.factors[rival]):.4f}x."
    )


def _backpropagation(step: Backpropagation, eta: float) -> tuple[str, str]:
    sizes, gradient = step.gradient_sizes, r"\partial L / \partial W_1"
    rule = (
        rf"W_1 \leftarrow W_1 - {_tex(eta)}\,{gradient}, \qquad L = {_tex(step.loss)},"
        rf" \qquad \| {gradient} \| = {_tex(sizes[0])}"
    )
    if not any(sizes):
        return rule, "The gradient is zero, so no weight changes."
    if not sizes[0]:
        return rule, "No gradient reaches the first layer, so it cannot learn."
    return rule, "Every layer takes a step against its gradient."
