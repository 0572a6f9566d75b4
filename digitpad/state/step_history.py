"""The moments of one working copy, for undo and redo."""

from collections.abc import Callable

from digitpad.models.arrays import size_in_bytes
from digitpad.state.entry import Entry
from digitpad.state.working_copy import WorkingCopy

MOST_BYTES = 100_000_000  # of weights; past this, the oldest steps can no longer be undone
MOST_COPIES = 500


class StepHistory:
    def __init__(self, entry: Entry, begin: Callable[[Entry, bool], WorkingCopy]) -> None:
        self._copies, self._place, self._begin = [begin(entry, False)], 0, begin
        self._followed = entry
        self.kept: tuple[WorkingCopy, Entry] | None = (
            None  # the last to become a model, and that model
        )

    @property
    def now(self) -> WorkingCopy:
        return self._copies[self._place]

    def follow(self, entry: Entry) -> None:
        """Take up a new model, unless that would hide steps which are not kept."""
        if entry is self._followed:
            return
        self._followed, now = entry, self.now
        if not now.steps:
            self._copies[self._place] = self._begin(entry, now.is_blank)
        elif self.is_kept and not self.is_of(entry):
            self.add(self._begin(entry, False))

    @property
    def is_kept(self) -> bool:
        return self.kept is not None and self.kept[0] is self.now

    def is_of(self, entry: Entry) -> bool:
        """Whether the copy comes from this model, or has become it."""
        return self.now.source is entry or (self.kept is not None and self.kept[1] is entry)

    def can_move(self, by: int) -> bool:
        return 0 <= self._place + by < len(self._copies)

    def move(self, by: int) -> None:
        self._place += by if self.can_move(by) else 0

    def add(self, working_copy: WorkingCopy) -> None:
        most = min(
            MOST_COPIES, max(2, MOST_BYTES // max(size_in_bytes(working_copy.model.arrays), 1))
        )
        self._copies = [*self._copies[: self._place + 1], working_copy][-most:]
        self._place = len(self._copies) - 1
