"""Lagrange multipliers: the least f on the curve g = 0."""

from functools import cache

import numpy as np

from digitpad.charts.chart import Arrow, Axis, Chart, Dots, Line, Mark, Note, Rule, short
from digitpad.data.examples import Floats
from digitpad.lessons.lesson import Dragged, Lesson, Slider
from digitpad.lessons.scene import Changes, Derivation, Scene, Takeaway, Touchable, beside

CENTRE = np.array([1.7, 0.9])
STEEPNESS = np.array([0.5, 1.5])
ROUND = np.linspace(0, 2 * np.pi, 121)
SNAP = 0.06  # radians from a solution within which the point jumps to it
LINES = [
    (r"\min f(x) \;\; \text{subject to} \;\; g(x) = 0", "We may move only along the circle g = 0."),
    (
        r"t \cdot \nabla g = 0",
        "A step t along the circle does not change g, so t is perpendicular to ∇g.",
    ),
    (r"t \cdot \nabla f = 0", "At the minimum, such a step does not change f either."),
    (
        r"\nabla f = \lambda \nabla g",
        "Both gradients are perpendicular to t, so they are parallel.",
    ),
    (
        r"\nabla (f - \lambda g) = 0",
        "So the Lagrangian f − λg is stationary. Differentiating by λ gives g = 0.",
    ),
]


def f(points: Floats) -> Floats:
    return (STEEPNESS * (points - CENTRE) ** 2).sum(axis=-1)


def on_circle(angle: Floats | float, radius: float) -> Floats:
    return radius * np.stack([np.cos(angle), np.sin(angle)], axis=-1)


def gradients(point: Floats) -> tuple[Floats, Floats]:
    """Of f, and of g = x² + y² - r²."""
    return 2 * STEEPNESS * (point - CENTRE), 2 * point


def multiplier(point: Floats) -> float:
    """The λ for which λ∇g is nearest to ∇f."""
    of_f, of_g = gradients(point)
    return float(of_f @ of_g / (of_g @ of_g))


@cache
def solutions(radius: float) -> tuple[float, float]:
    """The angles at which f is least and greatest."""
    angles = np.linspace(0, 2 * np.pi, 200_000)
    values = f(on_circle(angles, radius))
    return float(angles[values.argmin()]), float(angles[values.argmax()])


def contour(level: float, colour: str, width: float) -> Line:
    return Line.through(
        (CENTRE + on_circle(ROUND, 1) * np.sqrt(level / STEEPNESS)), colour, width=width
    )


def show(angle: float, radius: float, step: int) -> Scene:
    angle = next((best for best in solutions(radius) if abs(best - angle) < SNAP), angle)
    point = on_circle(angle, radius)
    of_f, of_g = gradients(point)
    lam = multiplier(point)
    between = float(
        np.degrees(np.arccos(min(1, abs(of_f @ of_g) / np.hypot(*of_f) / np.hypot(*of_g))))
    )
    marks: list[Mark] = [contour(n**2 / 9, "faint", 1) for n in range(1, 20)]
    marks += [
        contour(float(f(point)), "negative", 2),
        Line.through(on_circle(ROUND, radius), "positive", width=3),
    ]
    if step > 1:
        along = on_circle(angle + np.pi / 2, 0.9)
        marks.append(
            Line.through(np.array([point - along, point + along]), "text", width=2, dashed=True)
        )
    for gradient, colour, name in ((of_f, "negative", "∇f"), (of_g, "positive", "∇g")):
        reach = gradient / np.hypot(*gradient) * (0.95 if name == "∇f" else 0.6)
        marks.append(Arrow(point, point + reach, colour))
        marks.append(
            Note(point[0] + 1.25 * reach[0], point[1] + 1.25 * reach[1], name, colour, "on")
        )
    marks.append(Dots([point[0]], [point[1]], "highlight", size=17))
    in_line = angle in solutions(radius)
    title = f"Parallel: λ = {short(round(lam, 3))}" if in_line else f"{between:.0f}° from parallel"
    axes = Axis("x₁", -2.1, 2.7, ticks={}), Axis("x₂", -2, 2, ticks={})
    tip = "The ellipses are contours of f. The arrows show directions only."
    plane = Chart(title, *axes, marks, tip, square=True)
    walk: list[Mark] = [Line(np.degrees(ROUND), f(on_circle(ROUND, radius)), "negative")]
    walk += [
        Rule(np.degrees(angle)),
        Dots([np.degrees(angle)], [float(f(point))], "highlight", size=14),
    ]
    turn = Axis("angle", 0, 370, ticks={n: f"{n}°" for n in (0, 180, 360)})
    around = Chart("f along the circle", turn, Axis("f", 0), walk)

    def drag(x: float, y: float) -> Changes:
        return {"angle": float(np.arctan2(y, x) % (2 * np.pi))}

    def conclude() -> Takeaway:
        best = on_circle(solutions(radius)[0], radius)
        here = "parallel" if in_line else f"{between:.0f}° from parallel"
        return Takeaway(
            f"The minimum is f = {f(best):.3f}, where a contour touches the circle and ∇f = "
            f"{short(round(multiplier(best), 3))} ∇g. At your point the gradients are {here}. "
            "They are also parallel at the maximum. The multiplier λ is the rate at which the "
            "minimum changes with r².",
            best_point=best,
            least=f(best),
            multiplier=multiplier(best),
            degrees_apart=between,
        )

    walked = Touchable(
        around, lambda degrees, _: {"angle": float(np.radians(np.clip(degrees, 0, 360)))}
    )
    picture = beside(Touchable(plane, drag), walked, Derivation(LINES, step), shares=(5, 2.7, 4.8))
    return Scene(picture, conclude)


LESSON = Lesson(
    name="lagrange",
    topic="Lagrange multipliers",
    title="Where is the best point on a constraint?",
    intro="We want to minimise f, but must stay on the blue circle, where g = x₁² + x₂² − r² is "
    "0. The unconstrained minimum lies outside the circle. What holds at the best point on it?",
    formula=r"\nabla f(x) = \lambda \, \nabla g(x)",
    prompt="Drag the point around the circle until the two gradients are parallel. There are two "
    "such points.",
    controls={
        "angle": Dragged(1.9, limits=(0, 6.3)),
        "step": Slider("Step {}", range(1, len(LINES) + 1), 1, "Go through the derivation."),
        "radius": Slider("r = {}", [n / 10 for n in range(6, 17)], 1, "The circle's radius."),
    },
    show=show,
)
