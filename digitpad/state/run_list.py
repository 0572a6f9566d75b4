"""Every run that was trained, taught or opened, with its name and its milestones."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from psygnal import Signal

from digitpad.errors import excerpt
from digitpad.models.arrays import size_in_bytes
from digitpad.runs.run import Run
from digitpad.state.entry import Entry

MOST_RUNS = 100
MOST_SHOWN = 8  # showing another hides the oldest
MODEL_BYTES = 200_000_000
MILESTONE_BYTES = 40_000_000  # of all the runs together
UNDO_DEPTH = 10
LONGEST_NAME = 60


@dataclass(eq=False)
class ListedRun:
    entry: Entry
    name: str
    number: int  # in the order in which they were made
    shown: bool = False
    look: int = 0  # 0 for its kind's colour; the shown runs that have another all differ
    milestones: list[Run] = field(default_factory=list)  # each has only its own point of the curve


class RunList:
    changed = Signal()
    told = Signal(str)

    def __init__(self, is_in_use: Callable[[ListedRun], bool]) -> None:
        self.runs: list[ListedRun] = []  # oldest first
        self.deleted: list[ListedRun] = []
        self._is_in_use = is_in_use
        self._numbers, self._named = count(), Counter[str]()

    def find(self, entry: Entry) -> ListedRun | None:
        def is_its(listed: ListedRun) -> bool:
            same_job = entry.original.job is not None and listed.entry.job == entry.original.job
            return same_job or listed.entry is entry.original

        return next(filter(is_its, self.runs), None)

    def put(self, entry: Entry) -> ListedRun:
        """A new page, or the newest state of a run that has one."""
        if listed := self.find(entry):
            listed.entry = entry
        else:
            title = entry.run.model.title
            self._named[title] += 1
            while any(
                other.name.split()[:2] == [title, str(self._named[title])] for other in self.runs
            ):
                self._named[title] += 1  # a project has brought that name
            note = "" if entry.job is not None else f" ({excerpt(entry.origin, 30)})"
            listed = ListedRun(entry, f"{title} {self._named[title]}{note}", next(self._numbers))
            self.runs.append(listed)
            self._show(listed)
            self._make_room(listed)
        self.changed.emit()
        return listed

    def replace_all(self, runs: list[ListedRun]) -> None:
        for listed in runs:
            listed.number = next(self._numbers)
        self.runs, self.deleted, self._named = runs, [], Counter()
        self.changed.emit()

    def show(self, listed: ListedRun, shown: bool) -> None:
        if shown and not listed.shown:
            self._show(listed)
        listed.shown = shown
        self.changed.emit()

    def _show(self, listed: ListedRun) -> None:
        others = [other for other in self.runs if other.shown and other is not listed]
        if len(others) == MOST_SHOWN:
            others.pop(0).shown = False
        taken = {
            other.look for other in others if other.look or other.entry.kind == listed.entry.kind
        }
        listed.look = next(look for look in [listed.look, *range(MOST_SHOWN)] if look not in taken)
        listed.shown = True

    def rename(self, listed: ListedRun, name: str) -> None:
        listed.name = excerpt(name, LONGEST_NAME) or listed.name
        self.changed.emit()

    def remove(self, listed: ListedRun, can_undo: bool) -> None:
        self.runs.remove(listed)
        if can_undo:
            self.deleted = [*self.deleted, listed][-UNDO_DEPTH:]
        self.changed.emit()

    def restore(self) -> ListedRun:
        listed = self.deleted.pop()
        self.runs = sorted([*self.runs, listed], key=lambda each: each.number)
        if listed.shown:
            self._show(listed)
        self.changed.emit()
        return listed

    def add_milestone(self, listed: ListedRun, milestone: Run) -> None:
        """Over the limit, an older run loses every other milestone, the oldest run first."""
        listed.milestones.append(milestone)
        everyone = [*self.deleted, *(other for other in self.runs if other is not listed), listed]
        while (
            sum(size_in_bytes(run.model.arrays) for p in everyone for run in p.milestones)
            > MILESTONE_BYTES
        ):
            loser = next(other for other in everyone if other.milestones)
            loser.milestones = loser.milestones[:-1:2]

    def _make_room(self, newest: ListedRun) -> None:
        def is_full() -> bool:
            size = sum(
                size_in_bytes(listed.entry.run.model.arrays) for listed in self.runs + self.deleted
            )
            return size > MODEL_BYTES or len(self.runs) > MOST_RUNS

        while self.deleted and is_full() and len(self.runs) <= MOST_RUNS:
            del self.deleted[0]
        for listed in [listed for listed in self.runs if listed is not newest]:
            if is_full() and not self._is_in_use(listed):
                self.runs.remove(listed)
                self.told.emit(f"The list of runs is full, so {listed.name} has left it.")
