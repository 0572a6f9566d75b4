"""Some rows of a large array, which can be searched without a copy of them."""

import numpy as np

from digitpad.data.examples import Integers


class SelectedRows:
    """It stands for `array[rows]`, and has as much of an array's interface as the search needs."""

    def __init__(self, array: np.ndarray, rows: Integers) -> None:
        self._array, self._rows = array, rows
        self.shape, self.dtype = (len(rows), array.shape[1]), array.dtype

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, part: slice) -> np.ndarray:
        return self._array.take(self._rows[part], 0)

    def take(self, rows: Integers, axis: int) -> np.ndarray:
        return self._array.take(self._rows[rows], axis)


Points = np.ndarray | SelectedRows
