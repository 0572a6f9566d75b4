"""What every hidden unit does over all the training digits."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from digitpad.data.examples import Integers
from digitpad.ink import Pixels
from digitpad.models.abilities import Layered

FAVOURITES = 8
_AT_ONCE = 500


@dataclass(frozen=True, eq=False)
class UnitStatistics:
    count: int
    dead: list[np.ndarray]  # a layer each: True for a unit that gives every digit the same value
    favourites: list[Integers]  # a layer each: (units, 8) rows that excite it most, best first


def unit_statistics(
    model: Layered, images: Pixels, rows: Integers
) -> Iterator[UnitStatistics | None]:
    """Yields None while it works."""
    if not len(rows):
        yield UnitStatistics(0, [], [])
        return
    first = model.hidden_outputs(images[:1])
    ends, units = np.cumsum([h.shape[1] for h in first])[:-1], sum(h.size for h in first)
    lowest, best = np.full(units, np.inf), np.empty((units, 0), np.float32)
    best_rows = np.empty((units, 0), int)
    for start in range(0, len(rows), _AT_ONCE):
        part = rows[start : start + _AT_ONCE]
        h = np.hstack(model.hidden_outputs(images[part])).T
        lowest = np.minimum(lowest, h.min(axis=1))
        best, best_rows = (
            np.hstack([best, h]),
            np.hstack([best_rows, np.broadcast_to(part, h.shape)]),
        )
        top = np.argpartition(-best, min(FAVOURITES, best.shape[1]) - 1)[:, :FAVOURITES]
        best, best_rows = np.take_along_axis(best, top, 1), np.take_along_axis(best_rows, top, 1)
        yield None
    favourites = np.take_along_axis(best_rows, np.argsort(-best), 1)
    yield UnitStatistics(
        len(rows), np.split(best.max(axis=1) == lowest, ends), np.split(favourites, ends)
    )
