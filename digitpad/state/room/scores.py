"""How the models do on the room's drawings. Each model reads each drawing only once."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from digitpad.data.classes import Classes
from digitpad.data.collection import Collection
from digitpad.ink import Pixels
from digitpad.models.answers import answer_from
from digitpad.state.entry import Entry

AT_ONCE = 60  # drawings for each model, so that the first figures come soon
MOST_FOOLING = 120
UNREAD = -1


class Reader(NamedTuple):
    entry: Entry
    classes: Classes

    def knows(self, classes: Classes) -> bool:
        if self.classes.are_digits or classes.are_digits:
            return self.classes.are_digits == classes.are_digits
        return not set(self.classes).isdisjoint(classes)

    def answers_to(self, images: Pixels) -> list[tuple[str, str]]:
        """For each image: the class's name, and how strongly the model means it."""
        model = self.entry.run.model
        answers = [answer_from(model, scores) for scores in model.scores(images)]
        return [(self.classes[each.digit], each.support) for each in answers]


class Score(NamedTuple):
    right: int
    total: int  # of the drawings that it has read, and was not trained on


class Fooling(NamedTuple):
    row: int
    said: str  # the commonest wrong answer
    wrong: int  # of the models
    asked: int


@dataclass(frozen=True, eq=False)
class Scores:
    collection: Collection
    by_kind: dict[str, Score]
    fooling: list[Fooling]  # those that fooled the most models come first, and then the newest
    is_complete: bool


class Scorer:
    """For one thread."""

    def __init__(self) -> None:
        self._answers: dict[Entry, dict[int, int]] = {}  # by the image's fingerprint

    def scores(self, collection: Collection, readers: list[Reader]) -> Scores:
        self._answers = {each.entry: self._answers.get(each.entry, {}) for each in readers}
        by_kind, is_complete = {}, True
        asked, said = np.zeros(len(collection), int), []
        wrong = np.zeros((len(readers), len(collection)), bool)
        for place, reader in enumerate(readers):
            rows = reader.entry.parts_of(collection).test
            answers = np.full(len(collection), UNREAD)
            answers[rows] = self._read(reader.entry, collection, rows)
            is_read = answers != UNREAD
            right = (
                answers == np.array(reader.classes.order_for(collection.classes))[collection.labels]
            )
            wrong[place] = is_read & ~right
            by_kind[reader.entry.kind] = Score(int((is_read & right).sum()), int(is_read.sum()))
            is_complete &= bool(is_read[rows].all())
            asked += is_read
            said.append(answers)
        counts, fooling = wrong.sum(axis=0), []
        order = np.argsort(counts, kind="stable")[::-1][:MOST_FOOLING]
        for row in order[counts[order] > 0].tolist():
            names = Counter(readers[n].classes[said[n][row]] for n in np.flatnonzero(wrong[:, row]))
            fooling.append(
                Fooling(row, names.most_common(1)[0][0], int(counts[row]), int(asked[row]))
            )
        return Scores(collection, by_kind, fooling, is_complete)

    def _read(self, entry: Entry, collection: Collection, rows: np.ndarray) -> np.ndarray:
        known, ids = self._answers[entry], collection.ids[rows]
        answers = np.array([known.get(each, UNREAD) for each in ids.tolist()], int)
        if len(new := np.flatnonzero(answers == UNREAD)[:AT_ONCE]):
            answers[new] = entry.run.model.scores(collection.images[rows[new]]).argmax(axis=1)
            known.update(zip(ids[new].tolist(), answers[new].tolist(), strict=True))
        return answers
