"""The model of each kind that reads the pad, and which kind is selected."""

from collections import deque
from dataclasses import dataclass

from digitpad.models import store
from digitpad.models.registry import DEFAULT_KIND, KINDS
from digitpad.models.run import Run
from digitpad.project.event import Event

READY_MADE = "Ready-made"
REMEMBERED = 10  # models of a kind that can be gone back to


@dataclass(frozen=True, eq=False)
class Entry:
    run: Run
    origin: str  # may be a user's file name
    in_training: bool = False
    job: int | None = None  # the training that it comes from
    adjusted_from: "Entry | None" = None

    @property
    def original(self) -> "Entry":
        return self.adjusted_from or self

    def leads_to(self, other: "Entry") -> bool:
        """Whether this is `other`, or a snapshot on the way to it."""
        return self is other or (self.in_training and self.job == other.job)


class Shelf:
    def __init__(self) -> None:
        self.changed: Event[[str]] = Event()  # with the kind whose model changed
        self.selection_changed: Event[[]] = Event()
        self.selected = DEFAULT_KIND
        self._ready_made = {
            kind: Entry(store.load(store.ready_made_path(kind)), READY_MADE) for kind in KINDS
        }
        self._kept = dict(self._ready_made)
        self._made: dict[str, deque[Entry]] = {kind: deque(maxlen=REMEMBERED) for kind in KINDS}
        # A model in training only covers the kept one, which is back if the training fails.
        self._live: dict[str, Entry] = {}

    def __getitem__(self, kind: str) -> Entry:
        return self._live.get(kind, self._kept[kind])

    @property
    def current(self) -> Entry:
        return self[self.selected]

    def select(self, kind: str) -> None:
        if kind != self.selected:
            self.selected = kind
            self.selection_changed.emit()

    def show_live(self, entry: Entry) -> None:
        if (covered := self[entry.run.model.kind].run.model) is not entry.run.model:
            covered.rest()
        self._live[entry.run.model.kind] = entry
        self.changed.emit(entry.run.model.kind)

    def drop_live(self, kind: str) -> None:
        if self._live.pop(kind, None):
            self.changed.emit(kind)

    def keep(self, entry: Entry) -> None:
        kind = entry.run.model.kind
        self._live.pop(kind, None)
        if entry not in self.versions(kind):
            self._made[kind].appendleft(entry)
        if self._kept[kind].original is not entry.original:
            self._kept[kind].run.model.rest()
        self._kept[kind] = entry
        self.changed.emit(kind)

    def adjust(self, kind: str, name: str, value: object) -> None:
        """Change one of the model's `adjustable` settings. The original stays in `versions`."""
        entry = self._kept[kind]
        model, original = entry.run.model.adjusted({name: value}), entry.original
        # The curves were measured with other settings.
        run = Run(model, original.run.history.model_copy(update={"curve": ()}))
        unchanged = model.settings == original.run.model.settings
        self._kept[kind] = original if unchanged else Entry(run, "Adjusted", adjusted_from=original)
        self.changed.emit(kind)

    def versions(self, kind: str) -> list[Entry]:
        """The models that were trained or opened, newest first, and then the ready-made one."""
        return [*self._made[kind], self._ready_made[kind]]
