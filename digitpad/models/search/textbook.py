"""The search as it is taught: measure every distance. The fast one is tested against it."""

import numpy as np

from digitpad.data.examples import Floats, Integers

Neighbours = tuple[Integers, Floats]  # for each query: k rows, nearest first, and their distances


def brute_force(points: np.ndarray, queries: np.ndarray, k: int, p: float) -> Neighbours:
    d = np.stack([np.linalg.norm(points - x, ord=p, axis=1) for x in queries.astype(float)])
    rows = np.argsort(d, kind="stable")[:, :k]  # equal distances go to the earlier example
    return rows, np.take_along_axis(d, rows, axis=1)
