"""Training every kind on one small set, in the worker, with no settings to choose."""

from functools import partial

from psygnal import Signal

from digitpad.data.collection import Collection
from digitpad.jobs import tasks
from digitpad.jobs.client import Listener, Worker
from digitpad.models.abilities import AnyClassCount
from digitpad.models.registry import DEFAULT_KIND, KINDS
from digitpad.runs.run import Run


class Learning:
    """The kind that gives the large answer comes first. Until it is ready, the old models stay."""

    changed = Signal()

    def __init__(self, worker: Worker) -> None:
        self.runs: list[Run] = []
        self.share: float | None = None  # of the first kind's training, while that is under way
        self.problem = ""
        self._worker = worker
        self._job: int | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(self, collection: Collection) -> None:
        self.stop()
        able = [kind for kind, model in KINDS.items() if issubclass(model, AnyClassCount)]
        self.share, self.problem = 0.0, ""
        self._train(collection, sorted(able, key=lambda kind: kind != DEFAULT_KIND))
        self.changed.emit()

    def _train(self, collection: Collection, kinds: list[str]) -> None:
        self._job = None
        if kinds:
            go_on = partial(self._train, collection, kinds[1:])
            listener = Listener(self._note_share, go_on, self._fail, self._note_run)
            arguments = kinds[0], collection
            self._job = self._worker.submit(tasks.learn_all, arguments, listener, may_repeat=True)
        else:
            self.changed.emit()

    def _note_share(self, share: float) -> None:
        if self.share is not None:
            self.share = share
            self.changed.emit()

    def _note_run(self, run: Run) -> None:
        self.runs = [*self.runs, run] if self.share is None else [run]
        self.share = None
        self.changed.emit()

    def _fail(self, why: str) -> None:
        self._job, self.share, self.problem = None, None, why
        self.changed.emit()

    def stop(self) -> None:
        if self._job is not None:
            self._worker.control(self._job, "cancel")
        self._job, self.share = None, None

    def forget(self) -> None:
        self.stop()
        self.runs, self.problem = [], ""
