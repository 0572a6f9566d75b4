"""Why the selected model says what it says about the pad."""

from collections.abc import Generator
from typing import Any

from psygnal import Signal

from digitpad.data.collection import Collection
from digitpad.explain.asking import rival_of
from digitpad.explain.change import Change, smallest_change
from digitpad.explain.cover import Covered, cover_each_patch
from digitpad.explain.unit_statistics import UnitStatistics
from digitpad.ink import Pixels
from digitpad.jobs import tasks
from digitpad.jobs.client import Listener, Worker
from digitpad.models.abilities import Inspectable, Layered
from digitpad.models.base import AnyModel
from digitpad.models.findings import findings_for, leads_from, scores_from
from digitpad.models.insides import Inside, Units
from digitpad.models.registry import KINDS
from digitpad.state.active_models import ActiveModels
from digitpad.state.datasets import Datasets
from digitpad.state.derived import Derived, Question, SlowDerived
from digitpad.state.entry import Entry
from digitpad.state.predictions import LivePredictions

GUIDES_FROM = 20_000  # of the first examples of the model's set


def _inside(model: AnyModel, image: Pixels) -> Inside:
    if isinstance(model, Inspectable):
        return model.inside(image)
    scores = model.scores(image.reshape(1, -1))[0]
    return Inside(model.inputs(image)[0], model.probabilities(scores), int(scores.argmax()))


def _change(
    model: AnyModel, image: Pixels, wanted: int | None, home: Collection
) -> Generator[None, None, Change]:
    if wanted is None:
        findings = findings_for(model, image.reshape(1, -1))
        wanted = rival_of(
            int(scores_from(model, findings).argmax()), leads_from(model, findings)[0]
        )
    return (yield from smallest_change(model, image, wanted, home.examples[:GUIDES_FROM]))


class Explainer:
    statistics_changed = Signal()
    failed = Signal(str)

    def __init__(
        self, worker: Worker, models: ActiveModels, predictions: LivePredictions, datasets: Datasets
    ) -> None:
        self.wanted: int | None = None  # the answer to change to; None for the runner-up
        self.inside = Derived[Inside](
            lambda: (models.current.run.model, predictions.seen) if self.can_look else None,
            _inside,
        )
        self.covered = SlowDerived[Covered](self._about_ink, cover_each_patch)
        self.change = SlowDerived[Change](
            lambda: self._about_ink(self.wanted, datasets.training_set_of(models.current)), _change
        )
        self._derived: list[Derived[Any]] = [self.inside, self.covered, self.change]
        self._worker, self._models, self._predictions = worker, models, predictions
        self._datasets = datasets
        self.statistics_set: Collection | None = None  # that its rows point into
        self._statistics: UnitStatistics | None = None
        self._counted: tuple[Entry, int] | None = None  # whose census that is, and its job
        for derived in self._derived:
            models.selection_changed.connect(derived.clear)
            derived.failed.connect(self.failed.emit)

    @property
    def can_look(self) -> bool:
        """A student's model shows only its answers."""
        return self._models.selected in KINDS

    def _about_ink(self, *more: object) -> Question | None:
        entry, seen = self._models.current, self._predictions.seen
        is_ready = entry.reads_images and not entry.in_training
        return (entry.run.model, seen, *more) if seen.any() and is_ready else None

    @property
    def statistics(self) -> UnitStatistics | None:
        return (
            self._statistics if self._counted and self._counted[0] is self._models.current else None
        )

    def poll(self) -> None:
        for derived in self._derived:
            derived.poll()
        entry = self._models.current
        shows_units = self.inside.watched and isinstance(self.inside.result, Units)
        wanted = shows_units and isinstance(entry.run.model, Layered) and not entry.in_training
        if wanted and not (self._counted and self._counted[0] is entry):
            self._count(entry)

    def _count(self, entry: Entry) -> None:
        if self._counted:
            self._worker.control(self._counted[1], "cancel")
        listener = Listener(self._note_statistics, failed=self.failed.emit)
        home = self.statistics_set = self._datasets.training_set_of(entry)
        arguments = entry.run.model, home, entry.parts_of(home).training
        job = self._worker.submit(tasks.count_units, arguments, listener, True, may_repeat=True)
        self._statistics, self._counted = None, (entry, job)

    def _note_statistics(self, statistics: UnitStatistics) -> None:
        self._statistics = statistics
        self.statistics_changed.emit()

    def close(self) -> None:
        for derived in self._derived:
            derived.close()
