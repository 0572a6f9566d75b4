"""k-d trees, ball trees and R-trees. They differ in their shapes, and share one exact search."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from digitpad.data.examples import Floats, Integers

LEAF_SIZE = 10
_ROUNDING = 1e-9  # so that a bound which is a hair too high cannot hide a tie


class Box(NamedTuple):
    low: Floats
    high: Floats

    def distance(self, x: Floats) -> float:
        return float(np.linalg.norm(x - x.clip(self.low, self.high)))


class Ball(NamedTuple):
    centre: Floats
    radius: float

    def distance(self, x: Floats) -> float:
        return max(0.0, float(np.linalg.norm(x - self.centre)) - self.radius)


@dataclass(frozen=True, eq=False)
class Node:
    shape: Box | Ball  # it holds all of the node's points
    rows: Integers
    children: list["Node"] = field(default_factory=list)

    def leaves(self) -> list["Node"]:
        return [leaf for child in self.children for leaf in child.leaves()] or [self]


def _halves(rows: Integers, along: Floats) -> list[Integers]:
    return np.array_split(rows[along.argsort(kind="stable")], 2)


def _widest_axis(points: Floats) -> int:
    return int(np.ptp(points, axis=0).argmax())


def kd_tree(points: Floats) -> Node:
    """Cut space in two at the median of the widest axis, again and again."""

    def node(rows: Integers, cell: Box) -> Node:
        if len(rows) <= LEAF_SIZE:
            return Node(cell, rows)
        axis = _widest_axis(points[rows])
        below, above = _halves(rows, points[rows, axis])
        cut = points[above[0], axis]
        on_axis = np.arange(points.shape[1]) == axis
        lower = Box(cell.low, np.where(on_axis, cut, cell.high))
        upper = Box(np.where(on_axis, cut, cell.low), cell.high)
        return Node(cell, rows, [node(below, lower), node(above, upper)])

    everywhere = np.full(points.shape[1], np.inf)
    return node(np.arange(len(points)), Box(-everywhere, everywhere))


def ball_tree(points: Floats) -> Node:
    """Put a ball round the points, and halve them along the way to the furthest one."""

    def node(rows: Integers) -> Node:
        centre = points[rows].mean(axis=0)
        offsets = points[rows] - centre
        reaches = np.linalg.norm(offsets, axis=1)
        halves = _halves(rows, offsets @ offsets[reaches.argmax()]) if len(rows) > LEAF_SIZE else []
        return Node(Ball(centre, float(reaches.max())), rows, [node(half) for half in halves])

    return node(np.arange(len(points)))


def r_tree(points: Floats) -> Node:
    """Pack the points into four groups, each with the smallest rectangle that holds it."""

    def split(rows: Integers) -> list[Integers]:
        if len(rows) <= LEAF_SIZE:
            return [rows]
        return _halves(rows, points[rows, _widest_axis(points[rows])])

    def node(rows: Integers) -> Node:
        groups = [group for half in split(rows) for group in split(half)]
        rectangle = Box(points[rows].min(axis=0), points[rows].max(axis=0))
        return Node(rectangle, rows, [node(group) for group in groups] if len(groups) > 1 else [])

    return node(np.arange(len(points)))


TREES: dict[str, Callable[[Floats], Node]] = {"k-d": kd_tree, "ball": ball_tree, "r": r_tree}


class Found(NamedTuple):
    rows: list[int]  # nearest first; equal distances go to the earlier row
    leaves: list[Node]  # those that had to be opened

    @property
    def measured(self) -> int:
        return sum(len(leaf.rows) for leaf in self.leaves)


def search(root: Node, points: Floats, x: Floats, k: int) -> Found:
    """Branch and bound: open the nearest shape, until it is further than the k-th neighbour."""
    nearest: list[tuple[float, int]] = []
    waiting = [(0.0, 0, root)]
    opened = []
    while waiting:
        bound, _, node = heapq.heappop(waiting)
        if len(nearest) == k and bound > nearest[-1][0] + _ROUNDING:
            break
        for child in node.children:
            heapq.heappush(waiting, (child.shape.distance(x), int(child.rows[0]), child))
        if not node.children:
            opened.append(node)
            distances = np.linalg.norm(points[node.rows] - x, axis=1).tolist()
            nearest = sorted([*nearest, *zip(distances, node.rows.tolist(), strict=True)])[:k]
    return Found([row for _, row in nearest], opened)
