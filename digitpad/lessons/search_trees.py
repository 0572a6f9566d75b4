"""Trees that skip most points, until there are too many dimensions."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from digitpad.charts.chart import Axis, Chart, Dots, Line, Mark
from digitpad.data.examples import Floats, as_vectors
from digitpad.ink import PIXELS
from digitpad.lessons.guessing import GUESS_STEP, held_back
from digitpad.lessons.lab import COLOURS, listed, parts
from digitpad.lessons.lesson import Choice, Dragged, Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, Touchable, beside
from digitpad.models.flat_map import FlatMap
from digitpad.models.search.trees import TREES, Ball, Node, search

STORED = 2000
QUERIES = 20
ON_THE_MAP = 250
FAR = 30
DIMENSIONS = [2, 4, 8, 16, 32, 64, 128, PIXELS]
NAMES = {"k-d": "k-d tree", "ball": "ball tree", "r": "R-tree"}
ROUND = np.linspace(0, 2 * np.pi, 41)


@lru_cache(maxsize=1)
def rotated(seed: int) -> tuple[Floats, Floats]:
    """The stored digits and the queries along all the principal axes, the widest first."""
    stored, queries = (as_vectors(part.images) for part in parts(STORED, QUERIES, seed))
    flat = FlatMap(stored, PIXELS)
    return flat.places.astype(float), flat.place(queries).astype(float)


def visited(k: int, seed: int) -> Iterator[list[list[float]] | None]:
    """For each number of dimensions: the mean share of the points that each tree measures."""
    stored, queries = rotated(seed)
    done = []
    for count in DIMENSIONS:
        points = stored[:, :count].copy()
        shares = []
        for build in TREES.values():
            root = build(points)
            found = [search(root, points, query[:count], k) for query in queries]
            shares.append(float(np.mean([each.measured for each in found])) / STORED)
            yield None
        done.append(shares)
        yield done


@lru_cache(maxsize=1)
def small_tree(tree: str, seed: int) -> tuple[Floats, Node]:
    points = rotated(seed)[0][:ON_THE_MAP, :2]
    return points, TREES[tree](points)


def outlines(leaves: list[Node], colour: str, width: float) -> Line:
    paths = []
    for shape in (leaf.shape for leaf in leaves):
        if isinstance(shape, Ball):
            path = shape.centre + shape.radius * np.column_stack([np.cos(ROUND), np.sin(ROUND)])
        else:
            (left, foot), (right, top) = np.clip([shape.low, shape.high], -FAR, FAR)
            path = np.array([[left, right, right, left, left], [foot, foot, top, top, foot]]).T
        paths += [path, [[np.nan, np.nan]]]
    return Line.through(np.vstack(paths), colour, width=width)


def show(
    visited: list[list[float]], tree: str, at: tuple[float, float], k: int, step: int, seed: int
) -> Scene:
    points, root = small_tree(tree, seed)
    colour = COLOURS[list(NAMES).index(tree)]
    found = search(root, points, np.array(at), k)
    measured = np.concatenate([leaf.rows for leaf in found.leaves])
    marks: list[Mark] = [
        outlines(root.leaves(), "faint", 1.2),
        outlines(found.leaves, colour, 2.5),
        Dots.through(points, "muted", size=4),
        Dots.through(points[measured], colour, size=7),
        Dots.through(points[found.rows], "text", size=13, hollow=True),
        Dots([at[0]], [at[1]], "text", size=12, shape=3),
    ]
    axes = [
        Axis(f"principal component {n}", float(low), float(high), ticks={})
        for n, (low, high) in enumerate(np.sort(points.T)[:, [0, -1]], start=1)
    ]
    tip = "Drag the query. Only the coloured leaves are searched. The circled points are nearest."
    title = f"The search visits {found.measured} of {ON_THE_MAP} points"
    plane = Chart(title, axes[0], axes[1], marks, tip, square=True)
    lines = [
        Line(DIMENSIONS[: len(visited)], shares, COLOURS[n], NAMES[key], shape=n, marked="all")
        for n, (key, shares) in enumerate(zip(NAMES, np.transpose(visited), strict=False))
    ]
    across = Axis("number of dimensions", 2, PIXELS, "log", ticks={n: str(n) for n in DIMENSIONS})
    up = Axis("share of points visited", 0, 1, is_share=True)
    curse = Chart("", across, up, lines, f"{STORED:,} digits, on their first principal components.")

    def conclude() -> Takeaway:
        few, many = ([f"{share:.{int(share < 0.1)}%}" for share in visited[n]] for n in (0, -1))
        return Takeaway(
            f"In 2 dimensions the three trees visit {listed(few)} of the points, and still find "
            f"the exact neighbours. In 784 they visit {listed(many)}. There, most points are "
            "almost as close as the nearest, so few regions can be skipped. This is the curse of "
            "dimensionality.",
            dimensions=DIMENSIONS,
            visited=dict(zip(NAMES, np.transpose(visited), strict=True)),
            measured_on_the_map=found.measured,
        )

    return Scene(
        beside(Touchable(plane, lambda x, y: {"at": (x, y)}), held_back(curse, step)), conclude
    )


LESSON = Lesson(
    name="search-trees",
    topic="Search trees",
    title="Must k-NN measure every distance?",
    intro="A search tree groups the points into nested regions: cells, balls or rectangles. If a "
    "whole region is further away than the k nearest points found so far, the search skips it.",
    formula=r"d(x, \mathrm{region}) > d_k \quad \Rightarrow \; \text{skip the region}",
    prompt="Drag the query near a border. Then guess what share of the points is visited in 784 "
    "dimensions.",
    controls={
        "step": GUESS_STEP,
        "at": Dragged((0.5, 0.5), limits=(-100, 100)),
        "tree": Choice(NAMES, "k-d", "The kind of tree on the map."),
        "k": Slider("k = {}", [1, 3, 10], 3, "How many neighbours to find."),
    },
    experiments=(visited,),
    show=show,
)
