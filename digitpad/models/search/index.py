"""Exact nearest-neighbour search under an L_p norm, for uint8 pixels or for floats."""

import math

import numpy as np

from digitpad.data.examples import Floats, Integers

AXES = 96
_ROWS_AT_ONCE = 256  # few enough to stay in the processor's cache
_SLACK = 1e-4  # of the squared lengths: far more than float32 rounding can lose

Neighbours = tuple[Integers, Floats]  # for each query: k rows, nearest first, and their distances


def powered_distances(rows: np.ndarray, query: np.ndarray, p: float) -> np.ndarray:
    """Σ|row - query|^p, or the largest term for p = ∞. Exact for uint8, so ties are ties."""
    gap = np.maximum(rows, query) - np.minimum(rows, query)
    if p == math.inf:
        return gap.max(axis=1)
    if gap.dtype != np.uint8:
        return (gap.astype(np.float64) ** p).sum(axis=1)
    if p == 1:
        return gap.sum(axis=1, dtype=np.int32)
    gap = gap.astype(np.int32)
    squares = gap * gap
    return squares.sum(axis=1, dtype=np.int32) if p == 2 else (squares * gap).sum(1, np.int64)


def _nearest_of(
    points: np.ndarray, candidates: Integers, query: np.ndarray, k: int, p: float
) -> Neighbours:
    starts = range(0, len(candidates), _ROWS_AT_ONCE)
    powered = np.concatenate(
        [powered_distances(points[candidates[i : i + _ROWS_AT_ONCE]], query, p) for i in starts]
    )
    best = np.argsort(powered, kind="stable")[:k]  # equal distances go to the earlier example
    return candidates[best], powered[best].astype(float) ** (1 if p == math.inf else 1 / p)


def _stacked(found: list[Neighbours]) -> Neighbours:
    return np.stack([rows for rows, _ in found]), np.stack([distances for _, distances in found])


def brute_force(points: np.ndarray, queries: np.ndarray, k: int, p: float) -> Neighbours:
    """The textbook search: measure every distance."""
    return _stacked([_nearest_of(points, np.arange(len(points)), query, k, p) for query in queries])


class Index:
    """Finds what `brute_force` finds, and skips the points that provably cannot be among it.

    A point's sketch is its place along the main axes of the data, and the length of what those
    leave over. Two sketches are never further apart, in L2, than their points.
    """

    def __init__(self, points: np.ndarray) -> None:
        self.points = points
        self.axes = _main_axes(points)
        starts = range(0, len(points), 4096)
        self.sketches = np.concatenate([self._sketch(points[i : i + 4096]) for i in starts])
        self.squared_lengths = np.einsum("ij,ij->i", self.sketches, self.sketches)
        self.longest = float(self.squared_lengths.max())
        self.low, self.high = float(points.min()), float(points.max())

    def _sketch(self, points: np.ndarray) -> Floats:
        x = points.astype(np.float32)
        along = x @ self.axes
        x -= along @ self.axes.T
        return np.column_stack([along, np.sqrt(np.einsum("ij,ij->i", x, x))])

    def search(self, queries: np.ndarray, k: int, p: float) -> Neighbours:
        sketches = self._sketch(queries)
        # ‖s - q‖² = ‖s‖² - 2 s·q + ‖q‖²; the last term is the same for all points.
        partial = (-2 * sketches) @ self.sketches.T
        found = []
        for query, sketch, bounds in zip(queries, sketches, partial, strict=True):
            bounds += self.squared_lengths
            radius = _nearest_of(self.points, _promising(bounds, k), query, k, p)[1][-1]
            own_length = float(sketch @ sketch)
            limit = self._squared_l2_within(float(radius), query, p) * (1 + _SLACK)
            limit += _SLACK * (own_length + self.longest) - own_length
            found.append(_nearest_of(self.points, np.flatnonzero(bounds <= limit), query, k, p))
        return _stacked(found)

    def _squared_l2_within(self, radius: float, query: np.ndarray, p: float) -> float:
        """The largest squared L2 distance of a point whose L_p distance is at most `radius`."""
        if p == 1:  # Σ gap² ≤ the widest gap × Σ gap
            return radius * (max(self.high, float(query.max())) - min(self.low, float(query.min())))
        return radius**2 * len(query) ** (1 - 2 / p)  # Hölder's inequality


def _promising(bounds: Floats, k: int) -> Integers:
    """At least k points that are probably near, without the cost of sorting them all."""
    groups = min(len(bounds), 16 * k + 48)
    size = len(bounds) // groups
    leaders = bounds[: groups * size].reshape(groups, size).argmin(axis=1) + size * np.arange(
        groups
    )
    return leaders[np.argsort(bounds[leaders])[: 2 * k + 6]]


def _main_axes(points: np.ndarray) -> Floats:
    """Orthonormal axes that hold most of the data. Poor ones would cost time, not exactness."""
    sample = points[:: max(1, len(points) // 2000)].astype(np.float32)
    axes = np.random.default_rng(0).normal(size=(points.shape[1], AXES))
    for _ in range(2):
        axes = np.linalg.qr((sample.T @ (sample @ axes.astype(np.float32))).astype(float)).Q
    return axes.astype(np.float32)
