"""All of one window's state, wired together."""

import threading
import time
from weakref import WeakSet

from digitpad.data import mnist
from digitpad.jobs.client import Worker
from digitpad.project.classroom import Classroom
from digitpad.project.entry import Entry
from digitpad.project.evaluator import Evaluator
from digitpad.project.event import Event
from digitpad.project.explainer import Explainer
from digitpad.project.logbook import Page
from digitpad.project.pad import Pad
from digitpad.project.pictures import PictureOpener
from digitpad.project.reader import Reader
from digitpad.project.shelf import Shelf
from digitpad.project.sweeper import Sweeper
from digitpad.project.teacher import Teacher
from digitpad.project.trainer import Trainer

TURN_SECONDS = 0.04  # a turn lasts until the pen moves, or this long


class Workspace:
    def __init__(self) -> None:
        self._closed = False
        self._deleted_in_use = WeakSet[Page]()
        self.used: Event[[Entry]] = Event()  # a model was opened, or gone back to
        self.told: Event[[str]] = Event()
        self.failed: Event[[str]] = Event()
        self.pad = Pad()
        self.shelf = Shelf()
        self.worker = Worker()
        self.pictures = PictureOpener(self.worker, self.pad)
        self.reader = Reader(self.pad, self.shelf)
        self.trainer = Trainer(self.worker, self.shelf)
        self.sweeper = Sweeper(self.worker)
        self.evaluator = Evaluator(self.worker, self.shelf)
        self.explainer = Explainer(self.worker, self.shelf, self.reader)
        self.teacher = Teacher(self.worker, self.shelf, self.reader)
        self.classroom = Classroom(self.worker, self.pad, self.reader)
        self.teacher.kept.connect(self.use)
        for teller in (self.pictures, self.teacher, self.shelf.logbook):
            teller.told.connect(self.told.emit)
        background = self.evaluator, self.explainer, self.sweeper, self.classroom
        for part in (self.pictures, self.teacher, *background):
            part.failed.connect(self.failed.emit)
        self._readers_turn, self._turn_ends = True, 0.0
        self.pad.changed.connect(self._next_turn)

    def warm_up(self) -> None:
        """Begin, out of the way, the slow work that the first click would wait for."""
        self.worker.start()
        threading.Thread(target=mnist.test_part, daemon=True).start()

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
        for part in (self.worker, *reading, self.evaluator, *explaining, self.classroom):
            if not self._closed:  # a listener may close it
                part.poll()

    def _next_turn(self) -> None:
        self._readers_turn = not self._readers_turn
        self._turn_ends = time.monotonic() + TURN_SECONDS

    def close(self) -> None:
        self._closed = True
        for part in (self.worker, self.reader, self.explainer, self.teacher, self.classroom):
            part.close()
