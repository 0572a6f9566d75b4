"""Why the selected model says what it says about the pad."""

from collections.abc import Generator
from typing import Any

from digitpad.data.collection import Collection
from digitpad.explain.asking import rival_of
from digitpad.explain.census import Census
from digitpad.explain.change import Change, smallest_change
from digitpad.explain.cover import Covered, cover_each_patch
from digitpad.ink import Pixels
from digitpad.jobs import tasks
from digitpad.jobs.client import Listener, Worker
from digitpad.models.base import AnyModel
from digitpad.models.insides import Inside, Units
from digitpad.project.entry import Entry
from digitpad.project.event import Event
from digitpad.project.library import Library
from digitpad.project.reader import Reader
from digitpad.project.shelf import Shelf
from digitpad.project.study import Question, SlowStudy, Study

GUIDES_FROM = 20_000  # of the first examples of the model's set


def _change(
    model: AnyModel, image: Pixels, wanted: int | None, home: Collection
) -> Generator[None, None, Change]:
    if wanted is None:
        findings = model.findings(image.reshape(1, -1))
        wanted = rival_of(int(model.scores_from(findings).argmax()), model.leads_from(findings)[0])
    return (yield from smallest_change(model, image, wanted, home.examples[:GUIDES_FROM]))


class Explainer:
    def __init__(self, worker: Worker, shelf: Shelf, reader: Reader, library: Library) -> None:
        self.census_changed: Event[[]] = Event()
        self.failed: Event[[str]] = Event()
        self.wanted: int | None = None  # the answer to change to; None for the runner-up
        self.inside = Study[Inside](
            lambda: (shelf.current.run.model, reader.seen), lambda model, image: model.inside(image)
        )
        self.covered = SlowStudy[Covered](self._about_ink, cover_each_patch)
        self.change = SlowStudy[Change](
            lambda: self._about_ink(self.wanted, library.home_of(shelf.current)), _change
        )
        self._studies: list[Study[Any]] = [self.inside, self.covered, self.change]
        self._worker, self._shelf, self._reader = worker, shelf, reader
        self._library = library
        self.census_set: Collection | None = None  # that its rows point into
        self._census: Census | None = None
        self._counted: tuple[Entry, int] | None = None  # whose census that is, and its job
        for study in self._studies:
            shelf.selection_changed.connect(study.clear)

    def _about_ink(self, *more: object) -> Question | None:
        entry, seen = self._shelf.current, self._reader.seen
        return (entry.run.model, seen, *more) if seen.any() and not entry.in_training else None

    @property
    def census(self) -> Census | None:
        return self._census if self._counted and self._counted[0] is self._shelf.current else None

    def poll(self) -> None:
        for study in self._studies:
            study.poll()
        entry = self._shelf.current
        shows_units = self.inside.watched and isinstance(self.inside.result, Units)
        wanted = shows_units and not entry.in_training
        if wanted and not (self._counted and self._counted[0] is entry):
            self._count(entry)

    def _count(self, entry: Entry) -> None:
        if self._counted:
            self._worker.control(self._counted[1], "cancel")
        listener = Listener(self._note_census, failed=self.failed.emit)
        home = self.census_set = self._library.home_of(entry)
        arguments = entry.run.model, home, entry.parts_of(home).training
        job = self._worker.submit(tasks.count_units, arguments, listener, True, may_repeat=True)
        self._census, self._counted = None, (entry, job)

    def _note_census(self, census: Census) -> None:
        self._census = census
        self.census_changed.emit()

    def close(self) -> None:
        for study in self._studies:
            study.close()
