"""The moments of one working copy, for undo and redo."""

from collections.abc import Callable

from digitpad.project.entry import Entry
from digitpad.project.moment import Moment

MOST_BYTES = 100_000_000  # of weights; past this, the oldest steps can no longer be undone
MOST_MOMENTS = 500


class Timeline:
    def __init__(self, entry: Entry, begin: Callable[[Entry, bool], Moment]) -> None:
        self._moments, self._place, self._begin = [begin(entry, False)], 0, begin
        self._followed = entry
        self.kept: tuple[Moment, Entry] | None = None  # the last to become a model, and that model

    @property
    def now(self) -> Moment:
        return self._moments[self._place]

    def follow(self, entry: Entry) -> None:
        """Take up a new model, unless that would hide steps which are not kept."""
        if entry is self._followed:
            return
        self._followed, now = entry, self.now
        if not now.steps:
            self._moments[self._place] = self._begin(entry, now.is_blank)
        elif self.is_kept and not self.is_of(entry):
            self.add(self._begin(entry, False))

    @property
    def is_kept(self) -> bool:
        return self.kept is not None and self.kept[0] is self.now

    def is_of(self, entry: Entry) -> bool:
        """Whether the copy comes from this model, or has become it."""
        return self.now.source is entry or (self.kept is not None and self.kept[1] is entry)

    def can_move(self, by: int) -> bool:
        return 0 <= self._place + by < len(self._moments)

    def move(self, by: int) -> None:
        self._place += by if self.can_move(by) else 0

    def add(self, moment: Moment) -> None:
        most = min(MOST_MOMENTS, max(2, MOST_BYTES // max(moment.model.nbytes, 1)))
        self._moments = [*self._moments[: self._place + 1], moment][-most:]
        self._place = len(self._moments) - 1
