"""Finds what algorithms/knn.py finds, and skips the points that provably cannot be among it.

1. Measure a few promising points. The k-th nearest of them gives a radius.
2. Rule out every point for which a cheap lower bound already exceeds that radius.
3. Measure the rest.
"""

import math
from collections.abc import Callable
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from digitpad import cores
from digitpad.data.examples import Floats, Integers
from digitpad.ink import PIXELS, Pixels
from digitpad.models.search.blocks import block_means, powered_at_least
from digitpad.models.search.distances import Pairs, between, gaps, powered, root
from digitpad.models.search.selected_rows import Points
from digitpad.models.search.sketches import Sketches

T = TypeVar("T")
Neighbours = tuple[Integers, Floats]  # for each query: k rows, nearest first, and their distances

_BOUNDS_AT_ONCE = 8_000_000  # limits the memory, however many queries there are
_FEWEST_QUERIES = 48  # with fewer, a product spends its time fetching the sketches
_TELLING_PIXELS = 96


class Index:
    def __init__(self, points: Points) -> None:
        self.points = points
        self._sketches = Sketches(points)

    def search(self, queries: np.ndarray, k: int, p: float) -> Neighbours:
        fitting = _BOUNDS_AT_ONCE // len(self.points)
        at_once = max(fitting, min(_FEWEST_QUERIES, 2 * fitting))
        parts = cores.in_parts(
            lambda part: self._search(queries[part], k, p), len(queries), at_once
        )
        return np.vstack([rows for rows, _ in parts]), np.vstack([d for _, d in parts])

    def _search(self, queries: np.ndarray, k: int, p: float) -> Neighbours:
        numbers = np.arange(len(queries))
        measure = partial(powered, p=p)
        bounds = self._sketches.squared_l2_at_least(queries)
        tried = _promising(bounds, k + 5 if p == 2 else 2 * k + 24)
        pairs = numbers.repeat(tried.shape[1]), tried.ravel()
        sums = between(self.points, queries, pairs, measure).reshape(tried.shape)
        reach = np.sort(sums)[:, k - 1]  # the radius, to the power of p

        asked, rows = self._not_ruled_out(queries, bounds, root(reach, p), p)
        if p in (1, 3) and self.points.dtype == np.uint8 and self.points.shape[1] == PIXELS:
            at_least = partial(powered_at_least, p=p)
            sums = between(self._blocks, block_means(queries), (asked, rows), at_least)
            asked, rows = _where(sums <= reach[asked], asked, rows)

        sums = between(self.points, queries, (asked, rows), measure)
        asked, rows, sums = _where(sums <= reach[asked], asked, rows, sums)
        order = np.lexsort((sums, asked))  # equal distances stay with the earlier example first
        nearest = order[np.searchsorted(asked, numbers)[:, None] + np.arange(k)]
        return rows[nearest], root(sums[nearest], p)

    def _not_ruled_out(self, queries: np.ndarray, bounds: Floats, r: Floats, p: float) -> Pairs:
        if p == math.inf:  # no single gap may exceed the radius
            bounds = np.stack([self._widest_gaps_at_least(query) for query in queries])
            return _true_cells(bounds <= r[:, None])
        if p == 2:
            return _at_most(bounds, r**2)
        if p == 1:  # Σ gap² ≤ the widest gap × Σ gap
            low, high = self._range
            widest = max(high, float(queries.max())) - min(low, float(queries.min()))
            return _at_most(bounds, r * widest)
        # Hölder's inequality, L2² ≤ Lp² n^(1 - 2/p), over the n pixels that either image inks.
        own = np.count_nonzero(queries, axis=1)
        power = 1 - 2 / p
        asked, rows = _at_most(bounds, r**2 * (own + self._inked.max()) ** power)
        kept = bounds[asked, rows] <= r[asked] ** 2 * (own[asked] + self._inked[rows]) ** power
        return asked[kept], rows[kept]

    def _widest_gaps_at_least(self, query: np.ndarray) -> np.ndarray:
        """To every point, looking only at the pixels where the query is least like the average."""
        by_pixel, mean = self._by_pixel
        widest = np.zeros_like(by_pixel[0])
        telling = np.argsort(-abs(query - mean))[:_TELLING_PIXELS]
        for pixels in np.array_split(telling, min(len(telling), 12)):
            # Whole rows of each value, since numpy is far slower with a lone one.
            own = np.empty((len(pixels), len(widest)), query.dtype)
            own[:] = query[pixels, None]
            np.maximum(widest, gaps(by_pixel[pixels], own).max(axis=0), out=widest)
        return widest

    def _in_parts(self, work: Callable[[np.ndarray], T]) -> list[T]:
        return cores.in_parts(lambda part: work(self.points[part]), len(self.points), 512)

    @cached_property
    def _range(self) -> tuple[float, float]:
        extremes = self._in_parts(lambda points: (points.min(), points.max()))
        return float(np.min(extremes)), float(np.max(extremes))

    @cached_property
    def _inked(self) -> Integers:
        return np.hstack(self._in_parts(lambda points: [*map(np.count_nonzero, points)]))

    @cached_property
    def _blocks(self) -> Pixels:
        return np.vstack(self._in_parts(block_means))

    @cached_property
    def _by_pixel(self) -> tuple[np.ndarray, Floats]:
        by_pixel = np.empty(self.points.shape[::-1], self.points.dtype)
        for start in range(0, len(self.points), 512):
            by_pixel[:, start : start + 512] = self.points[start : start + 512].T
        return by_pixel, self.points[::10].mean(axis=0)


def _where(kept: np.ndarray, *arrays: np.ndarray) -> list[np.ndarray]:
    return [array[kept] for array in arrays]


def _true_cells(table: np.ndarray) -> Pairs:
    return np.divmod(np.flatnonzero(table), table.shape[1])  # far quicker than np.nonzero


def _at_most(bounds: Floats, limits: Floats) -> Pairs:
    return _true_cells(bounds <= limits.astype(np.float32)[:, None])


def _promising(bounds: Floats, count: int) -> Integers:
    """For each query, up to `count` points that are probably near, without sorting them all."""
    groups = min(bounds.shape[1], 4 * count + 16)
    size = bounds.shape[1] // groups
    grouped = bounds[:, : groups * size].reshape(-1, groups, size)
    leaders = np.stack([row.argmin(axis=1) for row in grouped]) + size * np.arange(groups)
    order = np.take_along_axis(bounds, leaders, axis=1).argsort()
    return np.take_along_axis(leaders, order[:, :count], axis=1)
