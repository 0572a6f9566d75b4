"""Has the worker read what the views on show want, and keeps the latest findings."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
from psygnal import Signal

from digitpad.data.collection import Collection
from digitpad.errors import InputError
from digitpad.jobs import tasks
from digitpad.jobs.client import Listener, Worker
from digitpad.models.abilities import External
from digitpad.models.answers import chunk_size
from digitpad.models.arrays import size_in_bytes
from digitpad.models.registry import FILE_KINDS, KINDS
from digitpad.runs.parts import Part
from digitpad.runs.untrained import Waiting
from digitpad.state.active_models import ActiveModels
from digitpad.state.datasets import Datasets
from digitpad.state.entry import Entry
from digitpad.state.evaluation import Evaluation, Request
from digitpad.state.latest_only import LatestOnly, advance

REST_SECONDS = 0.3  # between evaluations of a model in training, which needs the same cores
MOST_KEPT = 20
MOST_BYTES = 30_000_000  # of findings that no view wants

Piece = tuple[Request, list[np.ndarray], np.ndarray | str]  # earlier scores; new ones, or why not


class Evaluator:
    changed = Signal()
    failed = Signal(str)

    def __init__(self, worker: Worker, models: ActiveModels, datasets: Datasets) -> None:
        self.part: Part = "test"
        self._watchers: dict[object, Callable[[], list[Request]]] = {}
        self._worker, self._models, self._datasets = worker, models, datasets
        self._kept: list[Evaluation] = []  # the newest first
        self._running: tuple[int, Request] | None = None
        self._given_up: list[Request] = []
        self._rested_at = 0.0
        self._readers = {kind: LatestOnly[Piece](self._take, self._fail) for kind in FILE_KINDS}
        datasets.changed.connect(self._forget_old_sets)

    def watch(self, view: object, requests: Callable[[], list[Request]]) -> None:
        """Until `unwatch`, evaluate what `requests` returns, in that order."""
        self._watchers[view] = requests

    def unwatch(self, view: object) -> None:
        self._watchers.pop(view, None)

    def wanted(self) -> list[Request]:
        return [request for requests in self._watchers.values() for request in requests()]

    def _forget_old_sets(self) -> None:
        sets = [kept.request.collection for kept in self._kept]
        gone = [each for each in sets if self._datasets[each.key] is not each]
        self._kept = [kept for kept in self._kept if kept.request.collection not in gone]
        self.changed.emit()

    @property
    def request(self) -> Request:
        collection = self._datasets[self._datasets.choices.evaluating]
        return self.request_for(self._models.current, collection, self.part)

    def request_for(self, entry: Entry, collection: Collection, part: Part | None) -> Request:
        return Request(entry, collection, part, self._datasets.classes_of(entry))

    @property
    def current(self) -> Evaluation | None:
        return self.of(self.request)

    def of(self, request: Request) -> Evaluation | None:
        """While the model is learning, of how it was a moment ago."""
        for place, kept in enumerate(self._kept):
            if kept.request.leads_to(request):
                return kept
            if kept.request.has_findings_of(request):
                self._kept[place] = Evaluation(request, kept.findings)
                return self._kept[place]
        return None

    def set_part(self, part: Part) -> None:
        self.part = part
        self.changed.emit()

    @property
    def is_running(self) -> bool:
        return self._running is not None or any(each.is_busy for each in self._readers.values())

    @property
    def unread(self) -> list[Request]:
        def is_read(request: Request) -> bool:
            kept = self.of(request)
            return kept.complete and kept.request == request if kept else not len(request.rows)

        wanted = (each for each in self.wanted() if not isinstance(each.entry.run.model, Waiting))
        return [request for request in wanted if not is_read(request)]

    def _is_given_up(self, request: Request) -> bool:
        return any(map(request.has_findings_of, self._given_up))

    @property
    def is_stopped(self) -> bool:
        return any(map(self._is_given_up, self.unread))

    def set_stopped(self, stopped: bool) -> None:
        """What was found so far is kept, and going on starts from there."""
        self._given_up = self.unread if stopped else []
        self.changed.emit()

    def poll(self) -> None:
        if self._running and not self._still_wanted(self._running[1]):
            self._worker.control(self._running[0], "cancel")
            self._running = None
        if not self.wanted():
            self._given_up = []
        advance([*self._readers.values()], 0)
        has_files = len(self._models.kinds) > len(KINDS)
        for request in self.unread if has_files or not self._running else []:
            entry = request.entry
            resting = entry.in_training and time.monotonic() < self._rested_at
            if self._is_given_up(request):
                continue
            if isinstance(entry.run.model, External):
                self._read_on(request, entry.run.model)
            elif not (resting or self._running):
                self._start(request)

    def _found_so_far(self, request: Request) -> list[np.ndarray]:
        begun = self.of(request)
        return [begun.findings] if begun and begun.request == request else []

    def _read_on(self, request: Request, model: External) -> None:
        """A student's model reads beside the worker, so that a slow one holds up only itself."""
        reader = self._readers[request.entry.kind]
        if reader.is_busy or request.entry.in_training:  # its weights would change meanwhile
            return
        pieces = self._found_so_far(request)
        rows = request.rows[sum(map(len, pieces)) :][: chunk_size(request.entry.run.model)]

        def read() -> Piece:
            try:
                return request, pieces, model.scores_at(request.collection, rows)
            except InputError as error:
                return request, pieces, str(error)

        reader.ask(read)

    def _take(self, piece: Piece) -> None:
        request, pieces, scores = piece
        if not isinstance(scores, str):
            self._note(request, pieces, scores)
        elif request in self.wanted():  # or else the file was saved or closed meanwhile
            self._given_up.append(request)
            self.changed.emit()
            self.failed.emit(scores)

    def close(self) -> None:
        for reader in self._readers.values():
            reader.close()

    def _start(self, request: Request) -> None:
        pieces = self._found_so_far(request)
        listener = Listener(
            finished=self._rest, failed=self._fail, piece=partial(self._note, request, pieces)
        )
        arguments = (
            request.entry.run.model,
            request.collection,
            request.rows[sum(map(len, pieces)) :],
        )
        job = self._worker.submit(
            tasks.compute_findings, arguments, listener, not request.entry.in_training
        )
        self._running = (job, request)

    def _still_wanted(self, request: Request) -> bool:
        """An older snapshot is seen through, or a quick learner's matrix would never be done."""
        return not self._is_given_up(request) and any(
            request.has_findings_of(now) or (now.entry.in_training and request.leads_to(now))
            for now in self.wanted()
        )

    def _note(self, request: Request, pieces: list[np.ndarray], piece: np.ndarray) -> None:
        pieces[:] = [np.concatenate([*pieces, piece])]
        new = Evaluation(request, pieces[0])
        older = [
            kept
            for kept in self._kept
            if kept.request.leads_to(request) or kept.request.has_findings_of(request)
        ]
        # A matrix that follows training should not keep emptying and filling again.
        if new.complete or not any(kept.complete for kept in older):
            self._kept = [new, *(kept for kept in self._kept if kept not in older)]
            self._forget_the_oldest()
            self.changed.emit()

    def _forget_the_oldest(self) -> None:
        needed, size = [self.of(each) for each in self.wanted()], 0
        spare: list[Evaluation] = []
        for kept in self._kept:
            # An evaluation also holds on to its model.
            size += (
                0
                if kept in needed
                else kept.findings.nbytes + size_in_bytes(kept.entry.run.model.arrays)
            )
            if kept in needed or (size < MOST_BYTES and len(spare) < MOST_KEPT):
                spare.append(kept)
        self._kept = spare

    def _rest(self) -> None:
        self._running, self._rested_at = None, time.monotonic() + REST_SECONDS

    def _fail(self, message: str) -> None:
        self._running = None
        self.set_stopped(True)
        self.failed.emit(message)
