"""The runs in training, one of a kind at most, and what becomes of them."""

from dataclasses import dataclass, replace

from digitpad.data import mnist, sources
from digitpad.jobs import tasks
from digitpad.jobs.client import Listener, Worker
from digitpad.models.run import Run
from digitpad.models.settings import Settings
from digitpad.project.event import Event
from digitpad.project.shelf import Entry, Shelf


@dataclass
class Training:
    kind: str
    job: int
    run: Run | None = None  # the newest snapshot
    paused: bool = False


class Trainer:
    def __init__(self, worker: Worker, shelf: Shelf) -> None:
        self.changed: Event[[]] = Event()
        self.started: Event[[]] = Event()
        self.ended: Event[[str, Run | None]] = Event()  # the kind, and what was kept
        self.failed: Event[[str, str]] = Event()  # the kind, and why
        self.active: dict[str, Training] = {}
        self._worker, self._shelf = worker, shelf
        shelf.selection_changed.connect(self.changed.emit)

    @property
    def foremost(self) -> Training | None:
        """The selected kind's training, or else the latest one."""
        return self.active.get(self._shelf.selected, next(reversed(self.active.values()), None))

    def start(self, kind: str, settings: Settings) -> None:
        """This replaces a training of the same kind. Other kinds go on, taking turns with it."""
        settings.part_sizes(mnist.TRAIN_COUNT)  # refuse before disturbing anything
        if kind in self.active:
            self._abandon(kind)
        listener = Listener(self._show, lambda: self.stop(kind), lambda why: self._fail(kind, why))
        job = self._worker.submit(tasks.train, (kind, settings, sources.MNIST), listener)
        self.active[kind] = Training(kind, job)
        self.started.emit()
        self.changed.emit()

    def set_paused(self, kind: str, paused: bool) -> None:
        self.active[kind].paused = paused
        self._worker.control(self.active[kind].job, "pause" if paused else "resume")
        self.changed.emit()

    def stop(self, kind: str) -> None:
        """End the training, and keep what it has learnt so far."""
        training = self._leave(kind)
        if run := training.run:
            origin = "Stopped early" if run.history.outcome == "unfinished" else "Trained here"
            self._shelf.keep(Entry(run, origin, job=training.job))
        self.ended.emit(kind, run)

    def _show(self, run: Run | None) -> None:
        if run is None:  # its data is still being made
            return
        training = self.active[run.model.kind]
        before, history = training.run, run.history
        if before and before.history.epoch == history.epoch and history.outcome == "unfinished":
            run = replace(run, model=before.model)  # it learnt nothing, so its index still serves
        training.run = run
        self._shelf.show_live(Entry(run, "In training", in_training=True, job=training.job))
        self.changed.emit()

    def _fail(self, kind: str, why: str) -> None:
        self._abandon(kind)
        self.failed.emit(kind, why)

    def _abandon(self, kind: str) -> None:
        self._leave(kind)
        self._shelf.drop_live(kind)

    def _leave(self, kind: str) -> Training:
        training = self.active.pop(kind)
        self._worker.control(training.job, "cancel")
        self.changed.emit()
        return training
