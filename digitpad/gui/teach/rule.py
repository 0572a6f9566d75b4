"""A step as a formula with its own numbers in it, and as a sentence."""

import re

from digitpad.gui.widgets.figure import significant
from digitpad.metrics.counts import percent
from digitpad.models.steps import Backpropagation, PerceptronUpdate, SoftmaxUpdate, Storing
from digitpad.state.working_copy import Taught


def rule_and_story(taught: Taught) -> tuple[str, str]:
    y, said = taught.example.label, taught.said_before
    match taught.step:
        case PerceptronUpdate() as step:
            return _correction(step.scores.tolist(), y)
        case SoftmaxUpdate() as step:
            return _nudge(step, y, taught.eta)
        case Backpropagation() as step:
            rule, story = _backpropagation(step, taught.eta)
            return rule, f"The true digit had {percent(said.probabilities[y])}. {story}"
        case Storing(count=count):
            rule = (
                rf"D \leftarrow D \,\cup\, \{{(x, {y})\}}, \qquad |D| = {count - 1} + 1 = {count}"
            )
            return rule, "There are no weights to change. The example is simply stored."
    return "", f"It said {said.digit}, and was taught {y}."


def _tex(value: float) -> str:
    return re.sub(r"e(-?)\+?0?(\d+)", r" \\cdot 10^{\1\2}", f"{value:z.3g}")


def _correction(scores: list[float], y: int) -> tuple[str, str]:
    guess = scores.index(max(scores))
    if guess != y:
        rule = (
            rf"\hat{{y}} = {guess} \neq y = {y}: \qquad w_{y} \leftarrow w_{y} + x,"
            rf" \qquad w_{guess} \leftarrow w_{guess} - x"
        )
        why = f"its score of {significant(scores[guess])} beat {significant(scores[y])}"
        if scores[guess] == scores[y]:
            why = "a tie goes to the smaller digit"
        return rule, f"It said {guess}, as {why}. So {y} gains x, and {guess} loses x."
    story = "Correct, so nothing changes."
    if scores.count(scores[y]) > 1:
        tie = "a tie" if scores[y] else "a tie of zeros"
        story += f" But that was only {tie}, which goes to the smaller digit."
    return rf"\hat{{y}} = y = {y}: \qquad w_k \leftarrow w_k", story


def _nudge(step: SoftmaxUpdate, y: int, eta: float) -> tuple[str, str]:
    p, gain, rival = float(step.y_hat[y]), float(step.factors[y]), int(step.factors.argmin())
    rule = (
        rf"\Delta w_{y} = \eta\,(y_{y} - \hat{{y}}_{y})\,x"
        rf" = {_tex(eta)} \cdot (1 - {p:.3f})\,x = {_tex(gain)}\,x"
    )
    if not gain:
        return rule, f"It was sure of {y} to the last decimal, so next to nothing changes."
    return rule, (
        f"The true digit had {percent(p)}, so it gains {gain:.4f}x. The others lose, "
        f"and {rival} loses most: {abs(step.factors[rival]):.4f}x."
    )


def _backpropagation(step: Backpropagation, eta: float) -> tuple[str, str]:
    sizes, gradient = step.gradient_sizes, r"\partial L / \partial W_1"
    rule = (
        rf"W_1 \leftarrow W_1 - {_tex(eta)}\,{gradient}, \qquad L = {_tex(step.loss)},"
        rf" \qquad \| {gradient} \| = {_tex(sizes[0])}"
    )
    if not any(sizes):
        return rule, "No weight has any gradient, so none changes."
    if not sizes[0]:
        return rule, "No gradient gets back to the first layer, so that cannot learn."
    return rule, "The gradient flows back, and every layer steps against it."
