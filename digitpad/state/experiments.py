"""Lessons' experiments in the worker. What they find is kept, so none has to run twice."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from psygnal import Signal

from digitpad.jobs.client import Listener, Worker
from digitpad.lessons.lesson import Experiment, Values, arguments_for, needs_of

FROM_THE_PAD = {"digit", "raw"}
MOST_KEPT = 120
MOST_KEPT_FOR_DRAWINGS = 12  # a moving pen asks for many, which must not push out the others


@dataclass(frozen=True)
class Call:
    """An experiment with its arguments."""

    experiment: Experiment
    arguments: tuple[Any, ...] = field(compare=False)
    comparable: tuple[Any, ...]

    @classmethod
    def of(cls, experiment: Experiment, values: Values) -> "Call":
        arguments = arguments_for(experiment, values)
        plain = (each.tobytes() if isinstance(each, np.ndarray) else each for each in arguments)
        return cls(experiment, arguments, tuple(map(repr, plain)))

    @property
    def reads_pad(self) -> bool:
        return not FROM_THE_PAD.isdisjoint(needs_of(self.experiment))


@dataclass
class Work:
    job: int | None = None  # while it runs
    results: list[Any] = field(default_factory=list)
    is_done: bool = False
    problem: str = ""


class Experiments:
    progressed = Signal(Call)

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._work: dict[Call, Work] = {}  # the one that was used last comes last

    def __getitem__(self, call: Call) -> Work:
        return self._work.get(call) or Work()

    def run_only(self, calls: list[Call], is_awaited: bool = True) -> None:
        """Start those that are new, and cancel all the others that have not ended."""
        running = [call for call, work in self._work.items() if work.job is not None]
        self.forget(call for call in running if call not in calls)
        for call in calls:
            is_known = call in self._work
            self._work[call] = self._work.pop(call) if is_known else self._start(call, is_awaited)

    def forget(self, calls: Iterable[Call]) -> None:
        for call in [*calls]:
            if (work := self._work.pop(call, None)) and work.job is not None:
                self._worker.control(work.job, "cancel")

    def forget_failures(self) -> None:
        self.forget(call for call, work in self._work.items() if work.problem)

    def _start(self, call: Call, is_awaited: bool) -> Work:
        work = Work()

        def note(results: list[Any]) -> None:
            work.results = results
            self.progressed.emit(call)

        def end(problem: str = "") -> None:
            work.job, work.is_done, work.problem = None, not problem, problem
            self.progressed.emit(call)

        self.forget([each for each in self._work if each.reads_pad][:-MOST_KEPT_FOR_DRAWINGS])
        self.forget([*self._work][:-MOST_KEPT])
        listener = Listener(note, end, end)
        work.job = self._worker.submit(
            call.experiment, call.arguments, listener, is_awaited, may_repeat=True
        )
        return work
