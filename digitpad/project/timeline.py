"""The moments of one working copy, for undo and redo."""

from digitpad.project.moment import Moment

MOST_BYTES = 100_000_000  # of weights; past this, the oldest steps can no longer be undone
MOST_MOMENTS = 500


class Timeline:
    def __init__(self, first: Moment) -> None:
        self._moments, self._place = [first], 0

    @property
    def now(self) -> Moment:
        return self._moments[self._place]

    @property
    def is_untouched(self) -> bool:
        return len(self._moments) == 1

    def can_move(self, by: int) -> bool:
        return 0 <= self._place + by < len(self._moments)

    def move(self, by: int) -> None:
        self._place += by if self.can_move(by) else 0

    def add(self, moment: Moment) -> None:
        size = sum(array.nbytes for array in moment.model.arrays.values())
        most = min(MOST_MOMENTS, max(2, MOST_BYTES // max(size, 1)))
        self._moments = [*self._moments[: self._place + 1], moment][-most:]
        self._place = len(self._moments) - 1
