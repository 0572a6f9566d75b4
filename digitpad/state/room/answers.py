"""The models' part in a room: its scores, and answers for the phones that try them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from psygnal import Signal

from digitpad.data.collection import Collection
from digitpad.models.abilities import External, Indexed
from digitpad.phones.messages import Answered, Asked, ModelAnswer
from digitpad.state.active_models import ActiveModels
from digitpad.state.datasets import Datasets
from digitpad.state.latest_only import LatestOnly, advance
from digitpad.state.room.scores import Reader, Scorer, Scores

MOST_WAITING = 500  # of the phones' questions; the oldest are dropped, and time out
PLAIN_COLOUR = "#3d4654"


def _answered(asked: list[Asked], readers: list[Reader], colours: dict[str, str]) -> list[Answered]:
    images = np.stack([each.image.ravel() for each in asked])
    columns = []
    for reader in readers:
        title, colour = reader.entry.run.model.title, colours.get(reader.entry.kind, PLAIN_COLOUR)
        columns.append([ModelAnswer(title, *said, colour) for said in reader.answers_to(images)])
    return [
        Answered(each.ticket, tuple(column[place] for column in columns))
        for place, each in enumerate(asked)
    ]


def _prepare(readers: list[Reader]) -> None:
    for model in (reader.entry.run.model for reader in readers):
        if isinstance(model, Indexed):
            model.prepare_for_batches()


class RoomAnswers:
    changed = Signal()
    failed = Signal(str)

    def __init__(
        self, models: ActiveModels, datasets: Datasets, reply: Callable[[Answered], None]
    ) -> None:
        self.scores: Scores | None = None
        self.watched = False
        self.colours: dict[str, str] = {}  # of the kinds of model, as the window has them
        self._models, self._datasets, self._reply = models, datasets, reply
        self._scorer = Scorer()
        self._scoring = LatestOnly[Scores](self._note_scores, self.failed.emit)
        self._trying = LatestOnly[list[Answered]](self._send, self.failed.emit)
        self._preparing = LatestOnly[None](lambda _: None, self.failed.emit)
        self._tasks: list[LatestOnly[Any]] = [self._trying, self._scoring, self._preparing]
        self._asked: list[Asked] = []
        self._scored: object = None

    @property
    def readers(self) -> list[Reader]:
        """A student's code is left out, since it may take any time."""
        entries = [self._models[kind] for kind in self._models.kinds]
        return [
            Reader(entry, self._datasets.classes_of(entry))
            for entry in entries
            if entry.reads_images and not isinstance(entry.run.model, External)
        ]

    @property
    def is_current(self) -> bool:
        return bool(self.scores and self.scores.is_complete and not self._scoring.is_busy)

    def prepare(self) -> None:
        """So that the first phones need not wait."""
        self._preparing.ask(partial(_prepare, self.readers))

    def ask(self, asked: Asked) -> None:
        self._asked = [*self._asked[-MOST_WAITING:], asked]

    def poll(self, collection: Collection) -> None:
        if self._asked and not self._trying.is_busy:
            asked, self._asked = self._asked, []
            self._trying.ask(partial(_answered, asked, self.readers, self.colours))
        if self.watched and not self._scoring.is_busy:
            readers = [
                each
                for each in self.readers
                if each.knows(collection.classes) and not each.entry.in_training
            ]
            if self._scored != (collection, readers):
                self._scored = collection, readers
                self._scoring.ask(partial(self._scorer.scores, collection, readers))
        advance(self._tasks, 0)

    def _send(self, replies: list[Answered]) -> None:
        for each in replies:
            self._reply(each)

    def _note_scores(self, scores: Scores) -> None:
        self.scores = scores
        if not scores.is_complete:
            self._scored = None
        self.changed.emit()

    def close(self) -> None:
        for task in self._tasks:
            task.close()
