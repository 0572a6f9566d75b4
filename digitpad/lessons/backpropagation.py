"""Forward, backward and one update, in a network small enough to check by hand."""

from typing import Any

import numpy as np

from digitpad.algorithms.mlp import forward, gradients
from digitpad.lessons.by_class import fixed
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.network import Label, Layer, Network, Unit
from digitpad.lessons.scene import Derivation, Scene, Sentence, Takeaway, above, beside
from digitpad.lessons.tracing import trace

W1 = np.array([[0.5, 0.2], [-0.3, 0.4]])
W2 = np.array([[0.2, 0.8], [0.6, -0.4]])
NO_BIAS = np.zeros(2)
TRUE_CLASS = 1  # the second
SUBSCRIPTS = "₁₂"
# What each step computes, its formula, and a sentence.
STEPS = {
    "Z": (r"z = W_1 x", "Forward pass: each hidden unit computes a weighted sum of the inputs."),
    "H": (r"h = \mathrm{ReLU}(z)", "ReLU keeps a positive sum, and sets a negative one to 0."),
    "A": (r"a = W_2 h", "Each output unit computes its score from the hidden activations."),
    "Y_hat": (
        r"\hat{y} = \mathrm{softmax}(a)",
        "Softmax gives probabilities. The true class is 2, so the loss is −log ŷ₂ = {loss:.3f}.",
    ),
    "dA": (
        r"\delta_a = \hat{y} - y",
        "Backward pass: δ is the gradient of the loss with respect to a unit's weighted sum.",
    ),
    "dW2": (
        r"\partial L / \partial W_2 = \delta_a h^\top",
        "A weight's gradient ∇ is the δ on its right times the activation on its left.",
    ),
    "dZ": (
        r"\delta_z = W_2^\top \delta_a \odot \mathrm{ReLU}'(z)",
        "A hidden unit's δ is the weighted sum of the δs on its right, or 0 if it is inactive.",
    ),
    "dW1": (
        r"\partial L / \partial W_1 = \delta_z x^\top",
        "The same rule gives the gradients of the first layer: δ times the input.",
    ),
    "update": (
        r"W \leftarrow W - \eta \; \partial L / \partial W",
        "Every weight moves against its gradient. The loss goes from {loss:.3f} to {after:.3f}.",
    ),
}


def diagram(found: dict[str, Any], step: int, rate: float) -> Network:
    """With the numbers that are known by that step."""
    known = list(STEPS)[:step]

    def units(**symbols: str) -> list[Unit]:
        return [Unit([label(*each, j) for each in symbols.items()]) for j in range(2)]

    def label(name: str, symbol: str, j: int) -> Label:
        value = fixed(found[name][0, j]) if name in (*known, "X", "Y") else "?"
        colour = "muted" if value == "?" else "negative" if symbol == "δ" else "text"
        return Label(f"{symbol}{SUBSCRIPTS[j]} = {value}", colour, name == known[-1])

    def weights(name: str) -> dict[tuple[int, int], list[Label]]:
        labels = {}
        for (target, source), weight in np.ndenumerate(found[name]):
            gradient = found[f"d{name}"][target, source]
            lines = [Label(fixed(weight))]
            if "update" in known:
                new = fixed(weight - rate * gradient)
                lines = [Label(f"{fixed(weight)} → {new}", is_marked=True)]
            if f"d{name}" in known:
                lines.append(Label(f"∇ {fixed(gradient)}", "negative", f"d{name}" == known[-1]))
            labels[source, target] = lines
        return labels

    return Network(
        [
            Layer("Input", units(X="x")),
            Layer("Hidden layer", units(Z="z", H="h", dZ="δ"), weights=weights("W1")),
            Layer("Output", units(A="a", Y_hat="ŷ", Y="y", dA="δ"), weights=weights("W2")),
        ]
    )


def show(step: int, x2: float, rate: float) -> Scene:
    X, y = np.array([[1.0, x2]]), np.array([TRUE_CLASS])
    found: dict[str, Any] = {}
    for line in trace(gradients, W1, NO_BIAS, W2, NO_BIAS, X, y, inside=[forward]):
        found |= line.variables
    new_W1, new_W2 = W1 - rate * found["dW1"], W2 - rate * found["dW2"]
    loss = -np.log(found["Y_hat"][0, TRUE_CLASS])
    after = -np.log(forward(new_W1, NO_BIAS, new_W2, NO_BIAS, X)[0, TRUE_CLASS])
    sentence = list(STEPS.values())[step - 1][1].format(loss=loss, after=after)

    def conclude() -> Takeaway:
        return Takeaway(
            "Backpropagation is the chain rule, applied layer by layer from the loss back to the "
            "input. Each δ is computed once and reused, so one backward pass gives all eight "
            f"gradients. One update with η = {rate:g} takes the loss from {loss:.3f} to "
            f"{after:.3f}.",
            loss_before=loss,
            loss_after=after,
            dW1=found["dW1"],
            dW2=found["dW2"],
        )

    formulas = Derivation([(latex, "") for latex, _ in STEPS.values()], step)
    picture = beside(diagram(found, step, rate), formulas, shares=(5, 2))
    return Scene(above(picture, Sentence(sentence), shares=(8, 1)), conclude)


LESSON = Lesson(
    name="backpropagation",
    topic="Backpropagation",
    title="How does the error reach every weight?",
    intro="This network has two inputs, two ReLU units, two classes and no biases. We compute its "
    "loss on one example, pass the gradient back through it, and update the weights once.",
    formula=r"\frac{\partial L}{\partial w} = \frac{\partial L}{\partial z} \, "
    r"\frac{\partial z}{\partial w}",
    prompt="Work out each number before it appears. Then lower x₂ until a ReLU switches off.",
    controls={
        "step": Slider("Step {}", range(1, len(STEPS) + 1), 1, "Go forward, and then backward."),
        "x2": Slider("x₂ = {}", [0.5, 1, 2], 2, "The second input."),
        "rate": Slider("η = {}", [0.1, 0.5, 1], 0.1, "The learning rate."),
    },
    show=show,
)
