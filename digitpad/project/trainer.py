"""The run that is being trained, and what becomes of it."""

from digitpad.data import mnist, sources
from digitpad.jobs import tasks
from digitpad.jobs.client import Listener, Worker
from digitpad.models.run import Run
from digitpad.models.settings import Settings
from digitpad.project.event import Event
from digitpad.project.shelf import Entry, Shelf


class Trainer:
    def __init__(self, worker: Worker, shelf: Shelf) -> None:
        self.changed: Event[[]] = Event()
        self.ended: Event[[str, Run | None]] = Event()  # the kind, and what was kept
        self.failed: Event[[str, str]] = Event()  # the kind, and why
        self.kind: str | None = None  # None unless training
        self.run: Run | None = None  # the newest snapshot
        self.paused = False
        self._worker, self._shelf = worker, shelf
        self._job = -1

    def start(self, kind: str, settings: Settings) -> None:
        """A run that is under way is stopped first, and kept."""
        settings.part_sizes(mnist.TRAIN_COUNT)  # refuse before disturbing anything
        self.stop()
        listener = Listener(self._show, self.stop, self._fail)
        self._job = self._worker.submit(tasks.train, (kind, settings, sources.MNIST), listener)
        self.kind = kind
        self.changed.emit()

    def set_paused(self, paused: bool) -> None:
        if self.kind:
            self.paused = paused
            self._worker.control(self._job, "pause" if paused else "resume")
            self.changed.emit()

    def stop(self) -> None:
        """End the run, and keep what it has learnt so far."""
        kind, run = self.kind, self.run
        if kind:
            self._leave()
            if run:
                stopped = run.history.outcome == "unfinished"
                self._shelf.keep(Entry(run, "Stopped early" if stopped else "Trained here"))
            self.ended.emit(kind, run)

    def _show(self, run: Run) -> None:
        self.run = run
        self._shelf.show_live(run)
        self.changed.emit()

    def _fail(self, message: str) -> None:
        if kind := self.kind:
            self._leave()
            self._shelf.drop_live(kind)
            self.failed.emit(kind, message)

    def _leave(self) -> None:
        self._worker.control(self._job, "cancel")
        self.kind, self.run, self.paused = None, None, False
        self.changed.emit()
