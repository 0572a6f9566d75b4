"""An earlier state of a set, for Undo. It holds no copy of what the present state still has."""

from dataclasses import dataclass, replace

import numpy as np

from digitpad.data.collection import COLUMNS, Collection
from digitpad.data.examples import Integers


@dataclass(frozen=True, eq=False)
class Earlier:
    kept: Collection  # the earlier set, without what the present one still has
    shares_images: bool = False
    rows: Integers | None = None  # that were added or deleted, if that is the only difference

    @classmethod
    def of(cls, before: Collection, after: Collection | None, rows: Integers | None) -> "Earlier":
        if after is not None and rows is not None:
            deleted = rows if len(after) < len(before) else rows[:0]
            columns = {name: getattr(before, name)[deleted] for name in COLUMNS}
            return cls(replace(before, **columns), rows=rows)
        if after is not None and after.images is before.images:
            return cls(replace(before, images=before.images[:0].copy()), shares_images=True)
        return cls(before)

    @property
    def size(self) -> int:
        return sum(getattr(self.kept, name).nbytes for name in COLUMNS)

    def restored_from(self, now: Collection | None) -> Collection:
        if now is not None and self.shares_images:
            return replace(self.kept, images=now.images)
        if now is None or self.rows is None:
            return self.kept
        columns = {}
        for name in COLUMNS:
            if len(self.kept):
                places = self.rows - np.arange(len(self.rows))
                columns[name] = np.insert(getattr(now, name), places, getattr(self.kept, name), 0)
            else:
                columns[name] = np.delete(getattr(now, name), self.rows, 0)
        return replace(self.kept, **columns)
