"""Unpickling requests in the worker, with the sets' columns that sending.py has sent before."""

import io
import pickle

import numpy as np

from digitpad.jobs.messages import Control, Forget, Rows, Start, Tell


class _Unpickler(pickle.Unpickler):
    def __init__(self, body: memoryview, columns: dict[int, np.ndarray]) -> None:
        super().__init__(io.BytesIO(body))
        self._columns = columns

    def persistent_load(self, key: int) -> np.ndarray:
        return self._columns[key]


class Receiver:
    def __init__(self) -> None:
        self._columns: dict[int, np.ndarray] = {}
        self._arriving: dict[int, np.ndarray] = {}

    def read(self, body: memoryview) -> Start | Control | Tell | None:
        """Returns None for a message that is only about a column."""
        message = _Unpickler(body, self._columns).load()
        if isinstance(message, Rows):
            self._store(message)
        elif isinstance(message, Forget):  # a running job keeps what it was given
            self._columns.pop(message.key, None)
            self._arriving.pop(message.key, None)
        else:
            return message
        return None

    def _store(self, rows: Rows) -> None:
        if rows.start == 0:
            shape = (rows.total, *rows.values.shape[1:])
            self._arriving[rows.key] = np.empty(shape, rows.values.dtype)
        column = self._arriving[rows.key]
        end = rows.start + len(rows.values)
        column[rows.start : end] = rows.values
        if end == rows.total:
            column.flags.writeable = False  # jobs share it
            self._columns[rows.key] = self._arriving.pop(rows.key)
