"""What every hidden unit does over all the training digits."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np

from digitpad.data.examples import Floats, Integers
from digitpad.ink import Pixels

FAVOURITES = 8
_AT_ONCE = 500


@runtime_checkable
class HasUnits(Protocol):
    def hidden_values(self, images: Pixels) -> list[Floats]: ...


@dataclass(frozen=True, eq=False)
class Census:
    count: int
    dead: list[np.ndarray]  # a layer each: True for a unit that gives every digit the same value
    favourites: list[Integers]  # a layer each: (units, 8) rows that excite it most, best first


def take_census(model: HasUnits, images: Pixels, rows: Integers) -> Iterator[Census | None]:
    """Yields None while it works."""
    first = model.hidden_values(images[:1])
    ends, units = np.cumsum([h.shape[1] for h in first])[:-1], sum(h.size for h in first)
    lowest, best = np.full(units, np.inf), np.empty((units, 0), np.float32)
    best_rows = np.empty((units, 0), int)
    for start in range(0, len(rows), _AT_ONCE):
        part = rows[start : start + _AT_ONCE]
        h = np.hstack(model.hidden_values(images[part])).T
        lowest = np.minimum(lowest, h.min(axis=1))
        best, best_rows = (
            np.hstack([best, h]),
            np.hstack([best_rows, np.broadcast_to(part, h.shape)]),
        )
        top = np.argpartition(-best, min(FAVOURITES, best.shape[1]) - 1)[:, :FAVOURITES]
        best, best_rows = np.take_along_axis(best, top, 1), np.take_along_axis(best_rows, top, 1)
        yield None
    favourites = np.take_along_axis(best_rows, np.argsort(-best), 1)
    yield Census(len(rows), np.split(best.max(axis=1) == lowest, ends), np.split(favourites, ends))
