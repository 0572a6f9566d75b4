"""Every model's answer to what is on the pad."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

import numpy as np

from digitpad.ink import SIDE, Pixels
from digitpad.ink.number import Digit, text_of
from digitpad.models.base import Answer, AnyModel
from digitpad.models.familiarity import unfamiliar
from digitpad.models.registry import KINDS
from digitpad.project.event import Event
from digitpad.project.pad import Pad
from digitpad.project.shelf import Shelf

_FAMILIAR, _NUMBER = "is it familiar?", "which number?"
_QUESTIONS = (*KINDS, _FAMILIAR, _NUMBER)


class Reader:
    """Each model reads on its own thread, and only ever the newest drawing.

    So a slow one, such as a k-NN that is building its index, holds up neither pen nor the others.
    """

    def __init__(self, pad: Pad, shelf: Shelf) -> None:
        self.changed: Event[[]] = Event()
        self.seen: Pixels = np.zeros((SIDE, SIDE), np.uint8)
        self.answers: dict[str, Answer] = {}
        self.number = ""  # the selected model's reading of all the digits, if there are several
        self.unfamiliar = False
        self._pad, self._shelf = pad, shelf
        self._threads = ThreadPoolExecutor(len(_QUESTIONS))
        self._asked: dict[str, Future[Callable[[], None]]] = {}
        self._outdated = set(_QUESTIONS)
        self._pad_changed = False
        self._discard: set[str] = set()  # questions asked before the pad was last blank
        pad.changed.connect(self._note_pad)
        shelf.changed.connect(lambda kind: self._outdated.update([kind, _NUMBER]))
        shelf.selection_changed.connect(lambda: self._outdated.add(_NUMBER))
        shelf.selection_changed.connect(self.changed.emit)

    def _note_pad(self) -> None:
        self._pad_changed = True

    @property
    def is_current(self) -> bool:
        return not (self._pad_changed or self._outdated or self._asked)

    def poll(self) -> None:
        changed, self._pad_changed = self._pad_changed, False
        if changed:
            self.seen = self._pad.seen
            self._outdated.update(_QUESTIONS)
            if not self.seen.any():
                self.answers, self.number, self.unfamiliar = {}, "", False
                self._discard.update(self._asked)
        for question in [question for question, reply in self._asked.items() if reply.done()]:
            note_reply = self._asked.pop(question).result()
            if question not in self._discard:
                note_reply()
                changed = True
            self._discard.discard(question)
        for question in self._outdated - self._asked.keys():
            self._outdated.remove(question)
            model = self._shelf[question if question in KINDS else self._shelf.selected].run.model
            arguments = question, model, self.seen, self._pad.digits
            self._asked[question] = self._threads.submit(self._reply, *arguments)
        if changed:
            self.changed.emit()

    def _reply(
        self, question: str, model: AnyModel, image: Pixels, digits: list[Digit]
    ) -> Callable[[], None]:
        """Works on a thread. What it returns changes the state, back on the window's."""
        if question == _FAMILIAR:
            return partial(setattr, self, "unfamiliar", bool(unfamiliar(image.reshape(1, -1))[0]))
        if question == _NUMBER:
            answers = [answer.digit for d in digits if (answer := model.answer(d.image))]
            return partial(setattr, self, "number", text_of(digits, answers))
        model.prepare()  # even for a blank pad, so that the first stroke is answered at once
        answer = model.answer(image)
        return lambda: self.answers.update({question: answer} if answer else {})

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
