"""Of all densities with mean 0 and variance 1, the Gaussian has the most entropy."""

import numpy as np

from digitpad.charts.chart import Arrow, Axis, Chart, Line, Mark, Rule
from digitpad.data.examples import Floats
from digitpad.lessons.lesson import Choice, Dragged, Lesson, Slider
from digitpad.lessons.scene import Changes, Derivation, Scene, Takeaway, Touchable, above, beside

X, DX = np.linspace(-6, 6, 241, retstep=True)
POWERS = np.array([X**0, X, X**2])
MOMENTS = np.array([1.0, 0, 1])
GAUSSIAN = np.exp(-(X**2) / 2) / np.sqrt(2 * np.pi)
MOST = float(np.log(2 * np.pi * np.e) / 2)
ASCENT_STEPS = 30
ETA = 0.15
SHAPES = {
    "bumps": np.exp(-((abs(X) - 0.93) ** 2) / 0.25),
    "box": 1 / (1 + (X / 1.72) ** 40),
    "lopsided": np.exp(-X) / (1 + np.exp(-20 * (X + 1))),
}
LINES = [
    (r"H = -\int p \log p \; dx", "Entropy measures how spread out a density is."),
    (
        r"\int p = 1, \;\; \int x p = 0, \;\; \int x^2 p = 1",
        "Three constraints: the total, the mean and the variance.",
    ),
    (r"\delta H / \delta p = -\log p - 1", "How H changes when p rises a little at one x."),
    (
        r"-\log p - 1 = \lambda_0 + \lambda_1 x + \lambda_2 x^2",
        "At the best p, that lines up with the constraints' derivatives.",
    ),
    (r"p \propto \exp(-x^2 / 2)", "So log p is a parabola: p is the Gaussian."),
]


def entropy(p: Floats) -> float:
    return float(-(p * np.log(p)).sum() * DX)


def constrained(p: Floats) -> Floats:
    """p × exp(a + bx + cx²), with the a, b and c that meet the constraints, by Newton's method."""
    p = p / (p.sum() * DX)
    for _ in range(200):
        misses = POWERS @ p * DX - MOMENTS
        if abs(misses).max() < 1e-12:
            break
        change = np.linalg.solve(POWERS * p @ POWERS.T * DX, misses) @ POWERS
        p = p * np.exp(-change / max(1, abs(change).max()))
    return p


def projected_gradient(p: Floats) -> Floats:
    """δH/δp, less the part of it that would change the total, the mean or the variance."""
    derivative = -np.log(p) - 1
    multipliers = np.linalg.solve(POWERS * p @ POWERS.T, POWERS * p @ derivative)
    return derivative - multipliers @ POWERS


def gradient_ascent(p: Floats) -> list[Floats]:
    path = [constrained(p)]
    for _ in range(ASCENT_STEPS):
        # A step that multiplies keeps the density positive.
        path.append(constrained(path[-1] * np.exp(ETA * projected_gradient(path[-1]))))
    return path


def show(shape: str, drawn: tuple[str, list[float]] | None, pushes: int, step: int) -> Scene:
    start = drawn[1] if drawn and drawn[0] == shape else SHAPES[shape] + 0.01 * GAUSSIAN
    path = gradient_ascent(np.array(start))
    p = path[pushes]
    entropies = [entropy(density) for density in path]
    arrows = list(zip(X, p, p * (1 + 2 * ETA * projected_gradient(p)), strict=True))[50:191:5]
    marks: list[Mark] = [
        Arrow((x, now), (x, max(0, then)), "negative", 2) for x, now, then in arrows
    ]
    marks += [Line(X, GAUSSIAN, "muted", "Gaussian", 2, True), Line(X, p, "positive", "yours", 3.5)]
    tip = "Drag to reshape it. The arrows are entropy's derivative, projected onto the constraints."
    density = Chart(
        f"H = {entropies[pushes]:.4f}", Axis("x", -3.6, 3.6), Axis("", 0, 0.85), marks, tip
    )
    rising: list[Mark] = [Rule(y=MOST), Line(range(ASCENT_STEPS + 1), entropies, "faint")]
    rising.append(
        Line(range(pushes + 1), entropies[: pushes + 1], "positive", width=3, marked="end")
    )
    up = Axis("", high=MOST, ticks={MOST: f"{MOST:.4f}"})
    progress = Chart("Entropy, push by push", Axis("", 0, ASCENT_STEPS, ticks={}), up, rising)

    def drag(x: float, height: float) -> Changes:
        near = np.exp(-(((X - x) / 0.25) ** 2))
        pulled = p + 0.5 * near * (np.clip(height, 0.002, 0.85) - p)
        return {"drawn": (shape, constrained(pulled + 1e-3 * GAUSSIAN).tolist()), "pushes": 0}

    def conclude() -> Takeaway:
        return Takeaway(
            f"This density has entropy {entropies[pushes]:.4f}. After {ASCENT_STEPS} pushes it has "
            f"{entropies[-1]:.4f}, and the Gaussian has ½ log 2πe = {MOST:.4f}. No shape beats "
            "that: if you know only a mean and a variance, the Gaussian assumes the least.",
            entropy=entropies[pushes],
            entropies=entropies,
            gaussian=MOST,
            moments=POWERS @ p * DX,
        )

    pushed = Touchable(progress, lambda x, _: {"pushes": int(np.clip(round(x), 0, ASCENT_STEPS))})
    side = above(Derivation(LINES, step), pushed, shares=(7, 3))
    return Scene(beside(Touchable(density, drag), side), conclude)


LESSON = Lesson(
    name="max-entropy",
    topic="Maximum entropy",
    title="Which density assumes the least?",
    intro="Suppose that we know only a mean of 0 and a variance of 1. Many densities fit. The "
    "principle of maximum entropy picks the one that is most spread out.",
    formula=r"H(p) \leq \frac{1}{2} \log (2 \pi e \sigma^2)",
    prompt="Reshape the density, and try to beat the dashed one's entropy. Then let the arrows "
    "push.",
    controls={
        "drawn": Dragged(None),
        "step": Slider("Step {}", range(1, len(LINES) + 1), 1, "Go through the derivation."),
        "pushes": Slider("Pushes: {}", range(ASCENT_STEPS + 1), 0, "Follow entropy's derivative."),
        "shape": Choice({name: name.title() for name in SHAPES}, "bumps", "A shape to start from."),
    },
    show=show,
)
