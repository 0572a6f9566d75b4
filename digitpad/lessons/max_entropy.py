"""Of all densities with mean 0 and variance 1, the Gaussian has the most entropy."""

import numpy as np

from digitpad.charts.chart import Arrow, Axis, Chart, Line, Mark, Rule
from digitpad.data.examples import Floats
from digitpad.lessons.lesson import Choice, Dragged, Lesson, Slider
from digitpad.lessons.scene import Changes, Derivation, Scene, Takeaway, Touchable, beside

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
    (r"H = {-}\int p \log p \; dx", "Entropy measures how spread out a density is."),
    (
        r"\int p = 1, \;\; \int x p = 0, \;\; \int x^2 p = 1",
        "Three constraints fix the total, the mean and the variance.",
    ),
    (
        r"\delta H / \delta p = {-}\log p - 1",
        "The functional derivative says how H changes when p rises at one x.",
    ),
    (
        r"-\log p - 1 = \lambda_0 + \lambda_1 x + \lambda_2 x^2",
        "At the maximum, it is a weighted sum of the constraints' derivatives.",
    ),
    (r"p \propto \exp({-x^2} / 2)", "So log p is a parabola, which means that p is the Gaussian."),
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
        Line(X, GAUSSIAN, "muted", "Gaussian", 2, True),
        Line(X, p, "positive", "your density", 3),
        *(Arrow((x, now), (x, max(0, then)), "negative", 2) for x, now, then in arrows),
    ]
    tip = "Drag it. The arrows are the entropy's derivative, projected onto the constraints."
    density = Chart(
        f"Entropy H = {entropies[pushes]:.4f}",
        Axis("x", -3.6, 3.6),
        Axis("density p(x)", 0, 0.85),
        marks,
        tip,
    )
    rising: list[Mark] = [
        Rule(y=MOST, text=f"{MOST:.4f}"),
        Line(range(ASCENT_STEPS + 1), entropies, "faint"),
    ]
    rising.append(
        Line(range(pushes + 1), entropies[: pushes + 1], "positive", width=3, marked="end")
    )
    up = Axis("entropy H", high=MOST + 0.12 * max(MOST - entropies[0], 0.01))
    progress = Chart("Gradient ascent", Axis("iteration", 0, ASCENT_STEPS), up, rising)

    def drag(x: float, height: float) -> Changes:
        near = np.exp(-(((X - x) / 0.25) ** 2))
        pulled = p + 0.5 * near * (np.clip(height, 0.002, 0.85) - p)
        return {"drawn": (shape, constrained(pulled + 1e-3 * GAUSSIAN).tolist()), "pushes": 0}

    def conclude() -> Takeaway:
        return Takeaway(
            f"This density has an entropy of {entropies[pushes]:.4f}, and after {ASCENT_STEPS} "
            f"iterations it has {entropies[-1]:.4f}. The Gaussian has ½ log 2πe = {MOST:.4f}, and "
            "no density with this variance has more. If we know only the mean and the variance, "
            "the Gaussian assumes the least.",
            entropy=entropies[pushes],
            entropies=entropies,
            gaussian=MOST,
            moments=POWERS @ p * DX,
        )

    pushed = Touchable(progress, lambda x, _: {"pushes": int(np.clip(round(x), 0, ASCENT_STEPS))})
    picture = beside(Touchable(density, drag), pushed, Derivation(LINES, step), shares=(4.4, 3, 5))
    return Scene(picture, conclude)


LESSON = Lesson(
    name="max-entropy",
    topic="Maximum entropy",
    title="Which density assumes the least?",
    intro="Suppose that we know only a mean of 0 and a variance of 1. Many densities fit. The "
    "principle of maximum entropy picks the one that is most spread out.",
    formula=r"H(p) \leq \frac{1}{2} \log (2 \pi e \sigma^2)",
    prompt="Drag the density, and try to exceed the Gaussian's entropy. Then run the gradient "
    "ascent.",
    controls={
        "drawn": Dragged(None),
        "step": Slider("Step {}", range(1, len(LINES) + 1), 1, "Go through the derivation."),
        "pushes": Slider("Iterations: {}", range(ASCENT_STEPS + 1), 0, "Steps of gradient ascent."),
        "shape": Choice(
            {"bumps": "Bimodal", "box": "Uniform", "lopsided": "Skewed"},
            "bumps",
            "The density to start from.",
        ),
    },
    show=show,
)
