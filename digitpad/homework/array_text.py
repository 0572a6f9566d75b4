"""Arguments and results, as a message shows them."""

import numpy as np

from digitpad.errors import excerpt

LONGEST = 300  # characters


def array_text(value: object) -> str:
    if isinstance(value, str):
        return repr(value)
    array = np.asarray(value)
    if array.shape == (10, 10) and np.count_nonzero(array) <= 20:
        cells = [f"[{i}, {j}] = {array[i, j]:.5g}" for i, j in np.argwhere(array)]
        return "10×10 zeros" + (f", except {', '.join(cells)}" if cells else "")
    return excerpt(_nested(array), LONGEST) + (" as uint8" if array.dtype == np.uint8 else "")


def _nested(array: np.ndarray) -> str:
    if array.ndim == 0:
        return f"{float(array):z.5g}"
    if array.ndim == 1 and len(array) > 20 and (array == array[0]).all():
        return f"[{_nested(array[0])}] * {len(array)}"
    return f"[{', '.join(map(_nested, array))}]"
