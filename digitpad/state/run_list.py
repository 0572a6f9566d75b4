"""Every run that was trained, taught or opened, with its name and its milestones."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from weakref import WeakKeyDictionary

from psygnal import Signal

from digitpad.errors import excerpt
from digitpad.models.arrays import size_in_bytes
from digitpad.runs.run import Run
from digitpad.state.entry import Entry
from digitpad.state.undo import Change, UndoHistory

MOST_RUNS = 100
MOST_SHOWN = 8  # showing another hides the oldest
MODEL_BYTES = 200_000_000
MILESTONE_BYTES = 40_000_000  # of all the runs together
LONGEST_NAME = 60


@dataclass(eq=False)
class ListedRun:
    entry: Entry
    name: str
    number: int  # in the order in which they were made
    shown: bool = False
    look: int = 0  # 0 for its kind's colour; the shown runs that have another all differ
    milestones: list[Run] = field(default_factory=list)  # each has only its own point of the curve

    @property
    def model_bytes(self) -> int:
        return size_in_bytes(self.entry.run.model.arrays)

    @property
    def milestone_bytes(self) -> int:
        return sum(size_in_bytes(run.model.arrays) for run in self.milestones)


class RunList:
    changed = Signal()
    told = Signal(str)

    def __init__(self, is_in_use: Callable[[ListedRun], bool], history: UndoHistory) -> None:
        self.runs: list[ListedRun] = []  # oldest first
        self._is_in_use, self._history = is_in_use, history
        self._displaced = WeakKeyDictionary[ListedRun, ListedRun]()  # from the plots, by each run
        self._numbers, self._named = count(), Counter[str]()

    def find(self, entry: Entry) -> ListedRun | None:
        def is_its(listed: ListedRun) -> bool:
            same_job = entry.original.job is not None and listed.entry.job == entry.original.job
            return same_job or listed.entry is entry.original

        return next(filter(is_its, self.runs), None)

    def put(self, entry: Entry) -> ListedRun:
        """A new run, or the newest state of one that is listed."""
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
        if not entry.in_training:  # until then it may diverge, and must cost nothing
            self._make_room(listed)
        self.changed.emit()
        return listed

    def replace_all(self, runs: list[ListedRun]) -> None:
        for listed in runs:
            listed.number = next(self._numbers)
        self.runs, self._named = runs, Counter()
        self.changed.emit()

    def show(self, listed: ListedRun, shown: bool) -> None:
        if shown and not listed.shown:
            self._show(listed)
        listed.shown = shown
        self.changed.emit()

    def _show(self, listed: ListedRun) -> None:
        others = [other for other in self.runs if other.shown and other is not listed]
        if len(others) == MOST_SHOWN:
            hidden = others.pop(0)
            hidden.shown = False
            self._displaced[listed] = hidden
        taken = {
            other.look for other in others if other.look or other.entry.kind == listed.entry.kind
        }
        listed.look = next(look for look in [listed.look, *range(MOST_SHOWN)] if look not in taken)
        listed.shown = True

    def rename(self, listed: ListedRun, name: str) -> None:
        name = excerpt(name, LONGEST_NAME)
        if name not in ("", listed.name):
            self._history.record(self._set_name(listed, name))

    def _set_name(self, listed: ListedRun, name: str) -> Change:
        revert = partial(self._set_name, listed, listed.name)
        listed.name = name
        self.changed.emit()
        return Change("runs", "renaming a run", revert)

    def remove(self, listed: ListedRun) -> None:
        self.runs.remove(listed)
        displaced = self._displaced.pop(listed, None)
        if listed.entry.in_training and displaced in self.runs and not displaced.shown:
            self._show(displaced)
        self.changed.emit()

    def restore(self, listed: ListedRun) -> None:
        self.runs = sorted([*self.runs, listed], key=lambda each: each.number)
        if listed.shown:
            self._show(listed)
        self.changed.emit()

    def add_milestone(self, listed: ListedRun, milestone: Run) -> None:
        listed.milestones.append(milestone)
        _thin_timelines([listed])

    def _make_room(self, newest: ListedRun) -> None:
        kept = [each for each in self.runs if not each.entry.in_training and each is not newest]
        for listed in kept.copy():
            size = sum(each.model_bytes for each in (*kept, newest))
            if (size > MODEL_BYTES or len(kept) >= MOST_RUNS) and not self._is_in_use(listed):
                kept.remove(listed)
                self.runs.remove(listed)
                self.told.emit(f"The list of runs is full, so {listed.name} was removed from it.")
        _thin_timelines([*kept, newest])


def _thin_timelines(runs: list[ListedRun]) -> None:
    """Over the limit, a run loses every other milestone, the first of the runs first."""
    while sum(listed.milestone_bytes for listed in runs) > MILESTONE_BYTES:
        thinned = next(listed for listed in runs if listed.milestones)
        thinned.milestones = thinned.milestones[:-1:2]
