"""A seeded writer of digits, in styles that MNIST hardly has."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from digitpad.data.examples import CLASSES, Examples
from digitpad.data.templates import TEMPLATES
from digitpad.ink import Pixels, Points
from digitpad.ink.drawing import Drawing, Stroke
from digitpad.ink.normalise import seen_by_models

MOST = 12_000
_PAGE = 100  # digits written at a time


def _curve(points: Points, steps: int) -> Points:
    """The Catmull-Rom spline through `points`, with `steps` straight pieces between each two."""
    p = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])[:, None]
    a, b, c, d = p[:-3], p[1:-2], p[2:-1], p[3:]
    t = np.arange(steps)[:, None] / steps
    pieces = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
    return np.vstack([pieces.reshape(-1, 2), points[-1]])


def write(template: str, rng: np.random.Generator) -> Pixels:
    """One writer's attempt at the template, as the models would see it."""
    # A point that two curves share moves as one, so that a corner stays joined.
    moved = {
        point: np.array(point.split(","), float) + rng.normal(0, 3, 2)
        for point in template.replace("|", " ").split()
    }
    waves, phases = rng.normal(0, 0.025, (2, 3)), rng.uniform(0, 2 * np.pi, 3)
    sways = rng.normal(0, 4, (3, 2))
    turn, slant, wide = rng.normal(0, 0.08), rng.normal(0.08, 0.17), rng.lognormal(0, 0.2)
    hand = np.array([[wide, turn], [-turn - slant, 1]])
    steps = 2 if rng.random() < 0.15 else 6  # a quick mouse leaves corners
    pen_width = rng.uniform(1.8, 3.0)
    strokes = []
    for path in template.split("|"):
        points = _curve(np.array([moved[point] for point in path.split()]), steps)
        points += np.sin(points @ waves + phases) @ sways
        strokes.append(Stroke(points @ hand, pen_width))
    return seen_by_models(Drawing(tuple(strokes))).ravel()


@lru_cache(maxsize=MOST // _PAGE)
def _page(seed: int, number: int) -> Examples:
    rng = np.random.default_rng([seed, number])
    labels = np.arange(_PAGE) % CLASSES
    templates = [rng.choice([*TEMPLATES[label].values()]) for label in labels.tolist()]
    return Examples(np.stack([write(template, rng) for template in templates]), labels)


def count_for(real_count: int) -> int:
    """One generated digit for every five real ones."""
    return min(MOST, max(CLASSES, real_count // 5))


def pages(real_count: int, seed: int) -> Iterator[Examples]:
    """The generated digits, a few at a time. They are cached."""
    count = count_for(real_count)
    for number, start in enumerate(range(0, count, _PAGE)):
        yield _page(seed, number)[: count - start]
