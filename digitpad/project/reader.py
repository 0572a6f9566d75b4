"""Every model's answer to what is on the pad."""

from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from digitpad.ink import SIDE, Pixels
from digitpad.ink.normalise import seen_by_models
from digitpad.models.base import Answer, AnyModel
from digitpad.models.registry import KINDS
from digitpad.project.event import Event
from digitpad.project.pad import Pad
from digitpad.project.shelf import Shelf


class Reader:
    """Each model reads on its own thread, and only ever the newest drawing.

    So a slow one, such as a k-NN that is building its index, holds up neither pen nor the others.
    """

    def __init__(self, pad: Pad, shelf: Shelf) -> None:
        self.changed: Event[[]] = Event()
        self.seen: Pixels = np.zeros((SIDE, SIDE), np.uint8)
        self.answers: dict[str, Answer] = {}
        self._pad, self._shelf = pad, shelf
        self._threads = ThreadPoolExecutor(len(KINDS))
        self._reading: dict[str, Future[Answer | None]] = {}
        self._outdated = set(KINDS)
        self._pad_changed = False
        self._discard: set[str] = set()  # readings begun before the pad was last blank
        pad.changed.connect(self._note_pad)
        shelf.changed.connect(self._outdated.add)
        shelf.selection_changed.connect(self.changed.emit)

    def _note_pad(self) -> None:
        self._pad_changed = True

    @property
    def is_current(self) -> bool:
        return not (self._pad_changed or self._outdated or self._reading)

    def poll(self) -> None:
        changed, self._pad_changed = self._pad_changed, False
        if changed:
            self.seen = seen_by_models(self._pad.drawing, self._pad.normalise)
            self._outdated.update(KINDS)
            if not self.seen.any():
                self.answers.clear()
                self._discard.update(self._reading)
        for kind in [kind for kind, reading in self._reading.items() if reading.done()]:
            answer = self._reading.pop(kind).result()
            if answer and kind not in self._discard:
                self.answers[kind], changed = answer, True
            self._discard.discard(kind)
        for kind in self._outdated - self._reading.keys():
            self._outdated.remove(kind)
            self._reading[kind] = self._threads.submit(
                _read, self._shelf[kind].run.model, self.seen
            )
        if changed:
            self.changed.emit()

    def votes(self) -> dict[int, list[str]]:
        """The kinds that give each answer, the commonest answer first."""
        votes: dict[int, list[str]] = {}
        for kind in KINDS:
            if kind in self.answers:
                votes.setdefault(self.answers[kind].digit, []).append(kind)
        return dict(sorted(votes.items(), key=lambda vote: -len(vote[1])))

    def dissenters(self) -> set[str]:
        """The kinds outside the largest group. In a tie, that is the selected model's."""
        groups = self.votes().values()
        majority = max(groups, key=lambda g: (len(g), self._shelf.selected in g), default=[])
        return self.answers.keys() - majority

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


def _read(model: AnyModel, image: Pixels) -> Answer | None:
    model.prepare()  # even for a blank pad, so that the first stroke is answered at once
    return model.answer(image)
