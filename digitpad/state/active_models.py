"""The model of each kind that reads the pad, and which kind is selected."""

from copy import copy
from dataclasses import replace
from functools import partial

from psygnal import Signal

from digitpad.models.abilities import Indexed
from digitpad.models.findings import adjustable, adjusted
from digitpad.models.registry import DEFAULT_KIND, KINDS
from digitpad.runs import model_file
from digitpad.runs.run import Run
from digitpad.runs.untrained import Untrained, untrained_run
from digitpad.state.entry import Entry
from digitpad.state.run_list import ListedRun, RunList
from digitpad.state.undo import Change, UndoHistory

READY_MADE = "Ready-made"


def ready_made(kind: str) -> Entry:
    if (path := model_file.ready_made_path(kind)).exists():
        return Entry(model_file.load(path), READY_MADE)
    return Entry(untrained_run(KINDS[kind]), "Not trained yet")


def _release(entry: Entry) -> None:
    if isinstance(entry.run.model, Indexed):
        entry.run.model.release()


class ActiveModels:
    changed = Signal(str)  # with the kind whose model changed
    selection_changed = Signal()
    kinds_changed = Signal()  # a student's file was opened or closed

    def __init__(self, history: UndoHistory) -> None:
        self.selected = DEFAULT_KIND
        self.selected_built_in = DEFAULT_KIND  # the last that was not a student's file
        self._history = history
        self.run_list = RunList(self.is_in_use, history)
        self._ready_made = {kind: ready_made(kind) for kind in KINDS}
        self._kept = dict(self._ready_made)
        # A model in training only covers the kept one, which is back if the training fails.
        self._live: dict[str, Entry] = {}
        self._past: dict[str, Entry] = {}  # and a milestone covers both

    def __getitem__(self, kind: str) -> Entry:
        return self._past.get(kind) or self.newest(kind)

    @property
    def kinds(self) -> list[str]:
        """The built-in ones, and then one for each student's file."""
        return [*self._kept]

    def title(self, kind: str) -> str:
        return self[kind].run.model.title

    def show_file(self, entry: Entry) -> None:
        """It is not listed among the runs, since it cannot be saved."""
        is_new = entry.kind not in self._kept
        self._kept[entry.kind] = entry
        if is_new:
            self.kinds_changed.emit()
        self.changed.emit(entry.kind)

    def remove_file(self, kind: str) -> None:
        if kind == self.selected:
            self.select(self.selected_built_in)
        del self._kept[kind]
        self.kinds_changed.emit()

    def newest(self, kind: str) -> Entry:
        """Wherever its timeline is."""
        return self._live.get(kind, self._kept[kind])

    @property
    def lacking_ready_made(self) -> list[str]:
        return [
            kind
            for kind, entry in self._ready_made.items()
            if isinstance(entry.run.model, Untrained)
        ]

    def set_ready_made(self, run: Run) -> None:
        kind = run.model.kind
        stand_in, self._ready_made[kind] = self._ready_made[kind], Entry(run, READY_MADE)
        if self._kept[kind].original is stand_in:
            self.keep_underneath(self._ready_made[kind])

    def is_past(self, kind: str) -> bool:
        return kind in self._past

    def is_in_use(self, listed: ListedRun) -> bool:
        return listed.entry.in_training or listed.entry is self._kept[listed.entry.kind].original

    @property
    def current(self) -> Entry:
        return self[self.selected]

    @property
    def listed_run(self) -> ListedRun | None:
        """The selected model's, unless that is ready-made."""
        return self.run_list.find(self.newest(self.selected))

    def select(self, kind: str) -> None:
        if kind != self.selected:
            self.selected = kind
            self.selected_built_in = kind if kind in KINDS else self.selected_built_in
            self.selection_changed.emit()

    def show_live(self, entry: Entry) -> ListedRun:
        covered = self.newest(entry.kind)
        if covered.run.model is not entry.run.model:
            _release(covered)
        if covered.job != entry.job:
            self._past.pop(entry.kind, None)
        self._live[entry.kind] = entry
        listed = self.run_list.put(entry)
        self.changed.emit(entry.kind)
        return listed

    def drop_live(self, kind: str) -> None:
        if entry := self._live.pop(kind, None):
            self._past.pop(kind, None)
            if (listed := self.run_list.find(entry)) and listed.entry.in_training:
                self.run_list.remove(listed)
            self.changed.emit(kind)

    def keep(self, entry: Entry) -> None:
        kind = entry.kind
        live = self._live.pop(kind, None)
        if not (live and live.leads_to(entry)):  # a run's end does not move its timeline
            self._past.pop(kind, None)
        if self._kept[kind].original is not entry.original:
            _release(self._kept[kind])
        self._kept[kind] = entry
        if entry is not self._ready_made[kind]:
            self.run_list.put(entry)
        self.changed.emit(kind)

    def keep_underneath(self, entry: Entry) -> None:
        """A run in training goes on covering it."""
        if entry.kind in self._live:
            self._kept[entry.kind] = entry
        else:
            self.keep(entry)

    def delete(self, listed: ListedRun) -> None:
        """If it is its kind's model, the newest of the others takes its place."""
        self._history.record(self._take_out(listed, f"deleting {listed.name}"))

    def record_keeping(self, listed: ListedRun, replaced: Entry) -> None:
        """Undo takes that run out of the list, and brings back the model that it replaced."""
        what = f"keeping {listed.name}"
        self._history.record(Change("runs", what, partial(self._take_out, listed, what, replaced)))

    def _take_out(self, listed: ListedRun, what: str, successor: Entry | None = None) -> Change:
        was_in_use = self.is_in_use(listed)
        if listed in self.run_list.runs:  # a full list may have dropped it since an undo
            self.run_list.remove(listed)
        if was_in_use:
            self.keep_underneath(successor or self.versions(listed.entry.kind)[0])

        def put_back() -> Change:
            self.run_list.restore(listed)
            if was_in_use:
                self.keep_underneath(listed.entry)
            return Change("runs", what, partial(self._take_out, listed, what, successor))

        return Change("runs", what, put_back, listed.model_bytes + listed.milestone_bytes)

    def show_milestone(self, milestone: Run | None) -> None:
        """Put the selected model back to how it was then. None is the present."""
        kind, newest = self.selected, self.newest(self.selected).original
        self._past.pop(kind, None)
        if milestone:
            _release(newest)
            epoch = milestone.history.epoch
            curve = tuple(point for point in newest.run.history.curve if point.epoch <= epoch)
            shared = {"curve": curve, "known": newest.run.history.known}
            history = milestone.history.model_copy(update=shared)
            # A copy, so that an index which is built for it does not stay with the milestone.
            run = replace(milestone, model=copy(milestone.model), history=history)
            self._past[kind] = Entry(
                run, f"At epoch {epoch:.3g}", is_past=True, set_record=newest.set_record
            )
        self.changed.emit(kind)

    def adjust(self, kind: str, **changes: object) -> None:
        """Change `adjustable` settings; with none, reset them. The original stays as it is."""
        layer = self._past if kind in self._past else self._kept
        entry, original = layer[kind], layer[kind].original
        model = adjusted(entry.run.model, changes) if changes else original.run.model
        # The curves were measured with other settings.
        run = Run(model, original.run.history.model_copy(update={"curve": (), "held_back": None}))
        unchanged = model.settings == original.run.model.settings
        changed = Entry(run, "Adjusted", adjusted_from=original, set_record=original.set_record)
        layer[kind] = original if unchanged else changed
        self.changed.emit(kind)

    def adjustments(self) -> dict[str, dict[str, object]]:
        return {
            kind: entry.run.model.settings.model_dump(include={*adjustable(KINDS[kind])})
            for kind, entry in self._kept.items()
            if entry.adjusted_from
        }

    def replace_all(self, runs: list[ListedRun], in_use: list[Entry]) -> None:
        """Nothing may be in training."""
        chosen = self._ready_made | {entry.kind: entry for entry in in_use}
        self.run_list.replace_all(runs)
        for entry in chosen.values():
            self.keep(entry)

    def versions(self, kind: str) -> list[Entry]:
        """The models that were trained or opened, newest first, and then the ready-made one."""
        entries = [listed.entry for listed in reversed(self.run_list.runs)]
        made = [entry for entry in entries if entry.kind == kind and not entry.in_training]
        return [*made, self._ready_made[kind]] if kind in KINDS else []

    def name_of(self, entry: Entry) -> str:
        if entry.kind not in KINDS:
            return entry.run.model.title
        listed = self.run_list.find(entry)
        return listed.name if listed else f"{entry.run.model.title}, {entry.origin.lower()}"
