"""Pickling requests in the window, so that each set crosses the pipe only once.

The unit is a set's column, such as its images: an edit makes a new `Collection`, which shares the
columns that it did not change. receiving.py is the other end.
"""

import io
import pickle
import weakref
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from digitpad.data.collection import COLUMNS, Collection
from digitpad.jobs.messages import Forget, Request, Rows, header, packed

ROWS_AT_ONCE = 1000  # pickling holds Python's lock, so a large message would stall the window
LARGE_ARRAY = 60_000_000  # bytes; one like a k-NN's examples is sent as a column is


class _Pickler(pickle.Pickler):
    """Writes a key in place of each column of each set, wherever in the request the set is."""

    def __init__(self, file: io.BytesIO, key_of: Callable[[np.ndarray], int]) -> None:
        super().__init__(file)
        self.columns_used: dict[int, np.ndarray] = {}  # by key
        self._columns_met: dict[int, np.ndarray] = {}  # by id
        self._key_of = key_of

    def persistent_id(self, value: object) -> int | None:
        # Pickle meets a set before its columns. It never reaches MNIST's, as MNIST is a reference.
        if isinstance(value, Collection):
            for name in COLUMNS:
                column = getattr(value, name)
                self._columns_met[id(column)] = column
        elif isinstance(value, np.ndarray) and self._is_sent_apart(value):
            key = self._key_of(value)
            self.columns_used[key] = value
            return key
        return None

    def _is_sent_apart(self, array: np.ndarray) -> bool:
        return (id(array) in self._columns_met and len(array) > 0) or array.nbytes > LARGE_ARRAY


class Sender:
    """Knows which columns one worker process has, without keeping any of them alive."""

    def __init__(self, post: Callable[[Forget], None]) -> None:
        self._post = post  # it is called from whichever thread frees a column
        self._keys: dict[int, int] = {}  # by the column's id
        self._sent: set[int] = set()
        self._new_keys = count()

    def messages(self, request: Request) -> Iterator[bytes]:
        """The rows of any columns that the worker lacks, and then the request itself."""
        file = io.BytesIO()
        file.write(header(request.job))
        pickler = _Pickler(file, self._key_of)
        pickler.dump(request)
        for key, column in pickler.columns_used.items():
            if key not in self._sent:
                for start in range(0, len(column), ROWS_AT_ONCE):
                    values = column[start : start + ROWS_AT_ONCE]
                    yield packed(Rows(request.job, key, len(column), start, values))
                self._sent.add(key)
        yield file.getvalue()

    def _key_of(self, column: np.ndarray) -> int:
        if id(column) not in self._keys:
            self._keys[id(column)] = next(self._new_keys)
            weakref.finalize(column, self._forget, id(column)).atexit = False
        return self._keys[id(column)]

    def _forget(self, column_id: int) -> None:
        key = self._keys.pop(column_id)  # now, before another array is given the same id
        self._sent.discard(key)
        self._post(Forget(key))
