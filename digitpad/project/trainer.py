"""The runs in training, one of a kind at most, and what becomes of them."""

from dataclasses import dataclass, field, replace

from digitpad.data.material import Material, Roll
from digitpad.errors import InputError
from digitpad.jobs import tasks
from digitpad.jobs.client import Listener, Worker
from digitpad.models.repeat import settings_to_go_on
from digitpad.models.run import Run
from digitpad.models.settings import GradientSettings, Settings
from digitpad.project.entry import Entry
from digitpad.project.event import Event
from digitpad.project.library import Library
from digitpad.project.logbook import Page
from digitpad.project.shelf import Shelf


@dataclass
class Training:
    kind: str
    job: int
    settings: Settings
    roll: Roll | None
    run: Run | None = None  # the newest snapshot
    paused: bool = False
    rate: float | None = None  # the learning rate that was last asked for, if it has one
    milestones: list[Run] = field(default_factory=list)  # that are not yet in the logbook


class Trainer:
    def __init__(self, worker: Worker, shelf: Shelf, library: Library) -> None:
        self.changed: Event[[]] = Event()
        self.started: Event[[]] = Event()
        self.ended: Event[[str, Run | None]] = Event()  # the kind, and what was kept
        self.failed: Event[[str, str]] = Event()  # the kind, and why
        self.active: dict[str, Training] = {}
        self._worker, self._shelf, self._library = worker, shelf, library
        shelf.selection_changed.connect(self.changed.emit)

    @property
    def foremost(self) -> Training | None:
        """The selected kind's training, or else the latest one."""
        return self.active.get(self._shelf.selected, next(reversed(self.active.values()), None))

    def start(self, kind: str, settings: Settings, earlier: Page | None = None) -> None:
        """A training of the same kind is stopped. Other kinds go on, taking turns with this one."""
        material = self._material_of(earlier.entry) if earlier else self._library.material
        settings.part_sizes(material.available)  # refuse before disturbing anything
        if kind in self.active:
            if entry := self._leave(kind):
                self._shelf.logbook.write(entry)
            self._shelf.drop_live(kind)
        listener = Listener(
            self._show,
            lambda: self.stop(kind),
            lambda why: self._fail(kind, why),
            lambda milestone: self.active[kind].milestones.append(milestone),
        )
        run = earlier.entry.run if earlier else None
        job = self._worker.submit(tasks.train, (kind, settings, material, run), listener)
        training = self.active[kind] = Training(kind, job, settings, material.roll)
        training.milestones = [*earlier.milestones] if earlier else []
        if isinstance(settings, GradientSettings):
            training.rate = settings.rate_after(run.history.seen if run else 0)
        self.started.emit()
        self.changed.emit()

    def train_further(self, page: Page) -> None:
        """As a new run, so that the earlier one stays as it is."""
        self.start(page.entry.kind, settings_to_go_on(page.entry.run, page.entry.roll), page)

    def _material_of(self, entry: Entry) -> Material:
        if not entry.roll:
            return Material()
        if (own := self._library.get(entry.roll.key)) is None or not entry.roll.matches(own):
            raise InputError("The set that it learnt from has changed since; train afresh.")
        return Material(own, entry.roll.is_mixed)

    def set_paused(self, kind: str, paused: bool) -> None:
        self.active[kind].paused = paused
        self._worker.control(self.active[kind].job, "pause" if paused else "resume")
        self.changed.emit()

    def set_rate(self, kind: str, typed: object) -> None:
        """Raises InputError, as the setting would."""
        training = self.active[kind]
        settings = training.run.model.settings if training.run else training.settings
        assert isinstance(settings, GradientSettings)
        rate = settings.changed(learning_rate=typed).learning_rate
        if rate != training.rate:
            settings.with_rate(rate, max(settings.rate_at, default=0) + 1)  # one too many?
            training.rate = rate
            self._worker.tell(training.job, rate)
        self.changed.emit()

    def stop(self, kind: str) -> None:
        """End the training, and keep what it has learnt so far."""
        if entry := self._leave(kind):
            self._shelf.keep(entry)
        self.ended.emit(kind, entry.run if entry else None)

    def _show(self, run: Run) -> None:
        training = self.active[run.model.kind]
        before, history = training.run, run.history
        unmoved = before and before.history.epoch == history.epoch
        if before and unmoved and history.outcome == "unfinished":
            run = replace(run, model=before.model)  # it learnt nothing, so its index still serves
        training.run = run
        entry = Entry(run, "In training", in_training=True, job=training.job, roll=training.roll)
        page = self._shelf.show_live(entry)
        self._file_milestones(training, page)
        self.changed.emit()

    def _file_milestones(self, training: Training, page: Page) -> None:
        while (
            training.milestones
            and training.milestones[0].history.seen < page.entry.run.history.seen
        ):
            self._shelf.logbook.add_milestone(page, training.milestones.pop(0))

    def _fail(self, kind: str, why: str) -> None:
        self._leave(kind)
        self._shelf.drop_live(kind)
        self.failed.emit(kind, why)

    def _leave(self, kind: str) -> Entry | None:
        """Returns what it has learnt, if anything."""
        training = self.active.pop(kind)
        self._worker.control(training.job, "cancel")
        self.changed.emit()
        if (run := training.run) is None:
            return None
        if page := self._shelf.logbook.page_of(self._shelf.newest(kind)):
            self._file_milestones(training, page)
        origin = "Stopped early" if run.history.outcome == "unfinished" else "Trained here"
        return Entry(run, origin, job=training.job, roll=training.roll)
