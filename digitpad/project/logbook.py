"""Every run that was trained, taught or opened, with its name and its milestones."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from digitpad.errors import excerpt
from digitpad.models.run import Run
from digitpad.project.entry import Entry
from digitpad.project.event import Event

MOST_RUNS = 100
MOST_SHOWN = 8  # showing another hides the oldest
MODEL_BYTES = 200_000_000
MILESTONE_BYTES = 40_000_000  # of all the runs together
UNDO_DEPTH = 10
LONGEST_NAME = 60


@dataclass(eq=False)
class Page:
    entry: Entry
    name: str
    number: int  # in the order in which they were made
    shown: bool = False
    look: int = 0  # 0 for its kind's colour; the shown runs that have another all differ
    milestones: list[Run] = field(default_factory=list)  # each has only its own point of the curve


class Logbook:
    def __init__(self, is_in_use: Callable[[Page], bool]) -> None:
        self.changed: Event[[]] = Event()
        self.told: Event[[str]] = Event()
        self.pages: list[Page] = []  # oldest first
        self.deleted: list[Page] = []
        self._is_in_use = is_in_use
        self._numbers, self._named = count(), Counter[str]()

    def page_of(self, entry: Entry) -> Page | None:
        def is_its(page: Page) -> bool:
            same_job = entry.original.job is not None and page.entry.job == entry.original.job
            return same_job or page.entry is entry.original

        return next(filter(is_its, self.pages), None)

    def write(self, entry: Entry) -> Page:
        """A new page, or the newest state of a run that has one."""
        if page := self.page_of(entry):
            page.entry = entry
        else:
            title = entry.run.model.title
            self._named[title] += 1
            while any(
                other.name.split()[:2] == [title, str(self._named[title])] for other in self.pages
            ):
                self._named[title] += 1  # a project has brought that name
            note = "" if entry.job is not None else f" ({excerpt(entry.origin, 30)})"
            page = Page(entry, f"{title} {self._named[title]}{note}", next(self._numbers))
            self.pages.append(page)
            self._show(page)
            self._make_room(page)
        self.changed.emit()
        return page

    def replace_all(self, pages: list[Page]) -> None:
        for page in pages:
            page.number = next(self._numbers)
        self.pages, self.deleted, self._named = pages, [], Counter()
        self.changed.emit()

    def show(self, page: Page, shown: bool) -> None:
        if shown and not page.shown:
            self._show(page)
        page.shown = shown
        self.changed.emit()

    def _show(self, page: Page) -> None:
        others = [other for other in self.pages if other.shown and other is not page]
        if len(others) == MOST_SHOWN:
            others.pop(0).shown = False
        taken = {
            other.look for other in others if other.look or other.entry.kind == page.entry.kind
        }
        page.look = next(look for look in [page.look, *range(MOST_SHOWN)] if look not in taken)
        page.shown = True

    def rename(self, page: Page, name: str) -> None:
        page.name = excerpt(name, LONGEST_NAME) or page.name
        self.changed.emit()

    def remove(self, page: Page, can_undo: bool) -> None:
        self.pages.remove(page)
        if can_undo:
            self.deleted = [*self.deleted, page][-UNDO_DEPTH:]
        self.changed.emit()

    def restore(self) -> Page:
        page = self.deleted.pop()
        self.pages = sorted([*self.pages, page], key=lambda each: each.number)
        if page.shown:
            self._show(page)
        self.changed.emit()
        return page

    def add_milestone(self, page: Page, milestone: Run) -> None:
        """Over the limit, an older run loses every other milestone, the oldest run first."""
        page.milestones.append(milestone)
        everyone = [*self.deleted, *(other for other in self.pages if other is not page), page]
        while sum(run.model.nbytes for p in everyone for run in p.milestones) > MILESTONE_BYTES:
            loser = next(other for other in everyone if other.milestones)
            loser.milestones = loser.milestones[:-1:2]

    def _make_room(self, newest: Page) -> None:
        def is_full() -> bool:
            size = sum(page.entry.run.model.nbytes for page in self.pages + self.deleted)
            return size > MODEL_BYTES or len(self.pages) > MOST_RUNS

        while self.deleted and is_full() and len(self.pages) <= MOST_RUNS:
            del self.deleted[0]
        for page in [page for page in self.pages if page is not newest]:
            if is_full() and not self._is_in_use(page):
                self.pages.remove(page)
                self.told.emit(f"The list of runs is full, so {page.name} has left it.")
