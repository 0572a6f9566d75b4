"""The working copy of one kind of model. Its earlier states are in the undo history."""

from collections.abc import Callable
from functools import partial

from digitpad.models.arrays import size_in_bytes
from digitpad.state.entry import Entry
from digitpad.state.undo import Change, UndoHistory
from digitpad.state.working_copy import WorkingCopy


class StepHistory:
    def __init__(
        self,
        entry: Entry,
        begin: Callable[[Entry, bool], WorkingCopy],
        history: UndoHistory,
        on_revert: Callable[[], None],
    ) -> None:
        self.now = begin(entry, False)
        self.kept: tuple[WorkingCopy, Entry] | None = None  # the last that became a model
        self._followed, self._begin = entry, begin
        self._history, self._on_revert = history, on_revert

    def follow(self, entry: Entry) -> None:
        """Take up a new model, unless that would hide steps which are not kept."""
        if entry is self._followed:
            return
        self._followed = entry
        if not self.now.steps:
            self.now = self._begin(entry, self.now.is_blank)
        elif self.is_kept and not self.is_of(entry):
            self.add(self._begin(entry, False))

    @property
    def is_kept(self) -> bool:
        return self.kept is not None and self.kept[0] is self.now

    def is_of(self, entry: Entry) -> bool:
        """Whether the copy comes from this model, or has become it."""
        return self.now.source is entry or (self.kept is not None and self.kept[1] is entry)

    def can_move(self, by: int) -> bool:
        find = self._history.to_undo if by < 0 else self._history.to_redo
        return find(self.now.model.kind) is not None

    def move(self, by: int) -> None:
        """One step back or forward, whatever else has been changed since."""
        move = self._history.undo if by < 0 else self._history.redo
        move(self.now.model.kind)

    def add(self, copy: WorkingCopy) -> None:
        action = "a step of" if copy.steps else "restarting"
        self._history.record(self._replace(copy, f"{action} the {copy.model.title} copy"))

    def _replace(self, copy: WorkingCopy, what: str) -> Change:
        old, self.now = self.now, copy
        size = size_in_bytes(old.model.arrays)
        return Change("steps", what, partial(self._revert, old, what), size, old.model.kind)

    def _revert(self, copy: WorkingCopy, what: str) -> Change:
        inverse = self._replace(copy, what)
        self._on_revert()
        return inverse
