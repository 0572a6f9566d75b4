"""All of one window's state, wired together."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakSet

from digitpad.data import mnist
from digitpad.data.classes import Classes
from digitpad.data.collection import Collection
from digitpad.data.overview import Overview, overview_of
from digitpad.errors import InputError, carrying_on
from digitpad.ink.normalise import seen_by_models
from digitpad.jobs.client import Worker
from digitpad.project.classroom import Classroom
from digitpad.project.entry import Entry
from digitpad.project.evaluator import Evaluator
from digitpad.project.event import Event, events_in
from digitpad.project.explainer import Explainer
from digitpad.project.library import Library
from digitpad.project.logbook import Page
from digitpad.project.pad import Pad
from digitpad.project.pictures import PictureOpener
from digitpad.project.reader import Reader
from digitpad.project.saving.keeper import Keeper
from digitpad.project.shelf import Shelf
from digitpad.project.study import Study
from digitpad.project.sweeper import Sweeper
from digitpad.project.teacher import Teacher
from digitpad.project.trainer import Trainer
from digitpad.project.transfer import Transfer

TURN_SECONDS = 0.04  # a turn lasts until the pen moves, or this long


class Workspace:
    def __init__(self) -> None:
        self._closed = False
        self._deleted_in_use = WeakSet[Page]()
        self.used: Event[[Entry]] = Event()  # a model was opened, or gone back to
        self.told: Event[[str]] = Event()
        self.failed: Event[[str]] = Event()
        self.replaced: Event[[]] = Event()  # by a project
        self.pages: dict[str, str] = {}  # the tab on show, and each tab's mode
        self.pad = Pad()
        self.library = library = Library()
        self.shelf = Shelf()
        self.worker = Worker()
        self.pictures = PictureOpener(self.worker, self.pad)
        self.reader = Reader(self.pad, self.shelf, self.classes_of)
        self.trainer = Trainer(self.worker, self.shelf, library)
        self.sweeper = Sweeper(self.worker)
        self.evaluator = Evaluator(self.worker, self.shelf, library)
        self.explainer = Explainer(self.worker, self.shelf, self.reader, library)
        self.teacher = Teacher(self.worker, self.shelf, self.reader, library)
        self.classroom = Classroom(self.worker, self.pad, self.reader)
        self.transfer = Transfer(self.worker, library)
        self.overview = Study[Overview](self._on_show_in_data, overview_of)
        self.keeper = Keeper(self)
        self.teacher.kept.connect(self.use)
        talkers = self.pictures, self.teacher, self.transfer, self.keeper
        for teller in (*talkers, self.shelf.logbook):
            teller.told.connect(self.told.emit)
        background = self.evaluator, self.explainer, self.sweeper, self.classroom
        for part in (*talkers, *background):
            part.failed.connect(self.failed.emit)
        self._readers_turn, self._turn_ends = True, 0.0
        self.pad.changed.connect(self._next_turn)
        self._reads_digits = True
        self.shelf.changed.connect(lambda _: self._follow_classes())
        self.shelf.selection_changed.connect(self._follow_classes)
        library.changed.connect(self._follow_classes)
        library.changed.connect(self.reader.changed.emit)
        self._events = events_in(self)
        for event in self._events:
            event.seal()

    def forget_views(self) -> None:
        for event in self._events:
            event.reset()

    def _on_show_in_data(self) -> tuple[Collection]:
        return (self.transfer.preview or self.library.shown,)

    def classes_of(self, kind: str) -> Classes:
        return self.library.classes_of(self.shelf[kind])

    @property
    def classes(self) -> Classes:
        """The selected model's."""
        return self.classes_of(self.shelf.selected)

    def _follow_classes(self) -> None:
        if self._reads_digits != self.classes.are_digits:
            self._reads_digits = self.classes.are_digits
            self.pad.set_normalise(self._reads_digits)

    def show_random_test_digit(self) -> None:
        entry = self.shelf.current
        home = self.library.home_of(entry)
        self.pad.show_one_of(home, entry.parts_of(home).test)

    def collect(self, label: int) -> None:
        """Save what is on the pad under that label."""
        self.pad.release()
        try:
            are_digits = self.library.collecting.classes.are_digits  # whatever the pad's switch
            seen = (
                self.pad.seen if self.pad.digits else seen_by_models(self.pad.drawing, are_digits)
            )
            if seen.max() <= 1:
                raise InputError("Draw first. A key from 0 to 9 then saves it under that label.")
            target = self.library.collect(self.pad.drawing, seen, label)
        except InputError as error:
            self.failed.emit(str(error))
            return
        if not self.pad.digits:  # a number has more digits to save
            self.pad.clear()
        name = target.classes[label]
        self.keeper.confirm(f"Saved as {name} in {target.name}, which now has {len(target):,}.")

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.failed.emit(str(error))

    def stop_training(self) -> None:
        for kind in [*self.trainer.active]:
            self.trainer.stop(kind)

    def warm_up(self) -> None:
        """Begin, out of the way, the slow work that the first click would wait for."""
        self.worker.start()
        threading.Thread(target=mnist.collection, daemon=True).start()

    def use(self, entry: Entry) -> None:
        """Make this its kind's model. A run of that kind is stopped, or it would replace it."""
        kind = entry.kind
        if kind in self.trainer.active:
            self.trainer.stop(kind)
        self.shelf.keep(entry)
        self.shelf.select(kind)
        self.used.emit(entry)

    def delete(self, page: Page) -> None:
        """If it is its kind's model, the newest of the others takes its place."""
        kind = page.entry.kind
        if page.entry.in_training:
            self.trainer.stop(kind)
        in_use = self.shelf.is_in_use(page)
        self.shelf.logbook.remove(page, can_undo=True)
        if in_use:
            self._deleted_in_use.add(page)
            self.shelf.keep_underneath(self.shelf.versions(kind)[0])

    def undo_delete(self) -> Page:
        page = self.shelf.logbook.restore()
        if page in self._deleted_in_use:
            self._deleted_in_use.remove(page)
            self.shelf.keep_underneath(page.entry)
        return page

    def poll(self) -> None:
        """Take in what the worker and the reading threads have finished. Call it often."""
        if time.monotonic() > self._turn_ends:
            self._next_turn()
        reading = [self.reader]
        explaining: list[Explainer | Teacher] = [self.explainer, self.teacher]
        cores_are_full = self.trainer.active or self.evaluator.is_running or self.sweeper.running
        if cores_are_full and self.pad.is_pressed:  # they take turns, to leave frames for the pen
            reading, explaining = (reading, []) if self._readers_turn else ([], explaining)
        rest = self.classroom, self.overview, self.keeper
        for part in (self.worker, *reading, self.evaluator, *explaining, *rest):
            if not self._closed:  # a listener may close it
                with carrying_on():
                    part.poll()

    def _next_turn(self) -> None:
        self._readers_turn = not self._readers_turn
        self._turn_ends = time.monotonic() + TURN_SECONDS

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        for step in (self.stop_training, self.keeper.close):
            with carrying_on():
                step()
        for part in (self.worker, self.reader, self.explainer, self.teacher, self.classroom):
            part.close()
        self.overview.close()
