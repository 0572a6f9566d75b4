"""A model's numbers: arrays by name. A layer's weights and biases are W1, b1, W2, b2, …"""

import math
from collections.abc import Sequence

import numpy as np

Arrays = dict[str, np.ndarray]


def size_in_bytes(arrays: Arrays) -> int:
    return sum(array.nbytes for array in arrays.values())


def are_finite(arrays: Arrays) -> bool:
    return all(np.isfinite(a).all() for a in arrays.values() if a.dtype.kind == "f")


def weight_norm(arrays: Arrays) -> float | None:
    """‖W‖ over all the layers, biases left out."""
    norms = [float(np.linalg.norm(a)) for name, a in arrays.items() if name.startswith("W")]
    return math.hypot(*norms) if norms else None


def layer_arrays(shapes: Sequence[tuple[int, ...]]) -> dict[str, tuple[type, tuple[int, ...]]]:
    """The type and shape of every array of a network whose weights have these shapes."""
    expected: dict[str, tuple[type, tuple[int, ...]]] = {}
    for layer, shape in enumerate(shapes, start=1):
        expected[f"W{layer}"] = np.float32, shape
        expected[f"b{layer}"] = np.float32, shape[:1]
    return expected
