"""Sweeps: one setting takes value after value, and the others stay as they are."""

from dataclasses import dataclass, field, replace

from psygnal import Signal

from digitpad.data.training_data import TrainingData
from digitpad.errors import InputError
from digitpad.jobs import tasks
from digitpad.jobs.client import Listener, Worker
from digitpad.models.settings import Settings
from digitpad.training.sweeps import Score

MOST_VALUES = 20


def swept_value(trial: Settings, name: str) -> float:
    value = getattr(trial, name)
    value = value[0] if type(value) is tuple else value
    return float("inf") if value == "all" else value


def trials_for(settings: Settings, name: str, typed: str, available: int) -> dict[float, Settings]:
    """By rising value. A setting with a value for each layer gives it to every layer."""
    words, usual, trials = typed.replace(",", " ").split(), getattr(settings, name), {}
    if not 2 <= len(words) <= MOST_VALUES:
        raise InputError(f"A sweep takes 2 to {MOST_VALUES} values, with commas between.")
    for word in words:
        trial = settings.changed(**{name: [word] * len(usual) if type(usual) is tuple else word})
        if not trial.part_sizes(available)[1]:
            raise InputError("A sweep needs a validation set, so validation cannot be 0.")
        trials[swept_value(trial, name)] = trial
    return dict(sorted(trials.items()))


@dataclass
class Sweep:
    kind: str
    name: str
    trials: dict[float, Settings]
    data: str  # the name of what it learns from
    scores: list[Score] = field(default_factory=list)  # of the first so many trials

    def copy(self) -> "Sweep":
        return replace(self, scores=[*self.scores])

    @property
    def best(self) -> int | None:
        """The place of the highest validation accuracy; of equals, the first."""
        places = [place for place, score in enumerate(self.scores) if score.validation >= 0]
        return max(places, key=lambda place: self.scores[place].validation, default=None)


class Sweeper:
    changed = Signal()
    failed = Signal(str)

    def __init__(self, worker: Worker) -> None:
        self.sweeps: dict[tuple[str, str], Sweep] = {}  # the last of each kind and setting
        self.running: Sweep | None = None
        self._worker, self._job = worker, 0

    def start(self, sweep: Sweep, training_data: TrainingData) -> None:
        self.stop()
        self.running = self.sweeps[sweep.kind, sweep.name] = sweep
        listener = Listener(finished=self.stop, failed=self._fail, piece=self._note)
        arguments = (sweep.kind, [*sweep.trials.values()], training_data)
        self._job = self._worker.submit(tasks.sweep, arguments, listener)
        self.changed.emit()

    def stop(self) -> None:
        """The scores so far stay."""
        if self.running:
            self._worker.control(self._job, "cancel")
            self.running = None
            self.changed.emit()

    def replace_all(self, sweeps: list[Sweep]) -> None:
        self.stop()
        self.sweeps = {(sweep.kind, sweep.name): sweep for sweep in sweeps}
        self.changed.emit()

    def _note(self, score: Score) -> None:
        assert self.running
        self.running.scores.append(score)
        self.changed.emit()

    def _fail(self, why: str) -> None:
        self.stop()
        self.failed.emit(why)
