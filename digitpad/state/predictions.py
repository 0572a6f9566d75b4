"""Every model's answer to what is on the pad."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from psygnal import Signal

from digitpad.data.classes import Classes
from digitpad.explain.familiarity import unfamiliar_to
from digitpad.explain.several_digits import digits_to_offer
from digitpad.ink import SIDE, Pixels
from digitpad.ink.drawing import Stroke
from digitpad.ink.number import Digit, text_of
from digitpad.models.abilities import Indexed
from digitpad.models.answers import Answer, answer_to
from digitpad.models.base import AnyModel
from digitpad.models.registry import FILE_KINDS, KINDS
from digitpad.runs.run import History
from digitpad.state.active_models import ActiveModels
from digitpad.state.latest_only import LatestOnly, advance
from digitpad.state.pad import MOST_STROKES, Pad

PATIENCE = 0.010  # seconds for which a frame waits for the answers


def _number(model: AnyModel, digits: list[Digit]) -> str:
    return text_of(digits, [answer.digit for d in digits if (answer := answer_to(model, d.image))])


def _judged(history: History, seen: Pixels, strokes: tuple[Stroke, ...]) -> tuple[bool, int]:
    """Whether it is unlike the classes, and how many digits it would be as a number."""
    is_unfamiliar = bool(unfamiliar_to(history, seen.reshape(1, -1))[0])
    return is_unfamiliar, digits_to_offer(strokes, is_familiar=not is_unfamiliar)


class LivePredictions:
    """Each model reads on its own thread, and only ever the newest drawing.

    So a slow one, such as a k-NN that is building its index, holds up neither pen nor the others.
    """

    changed = Signal()
    failed = Signal(str)

    def __init__(self, pad: Pad, models: ActiveModels, classes: Callable[[str], Classes]) -> None:
        self.seen: Pixels = np.zeros((SIDE, SIDE), np.uint8)
        self.answers: dict[str, Answer] = {}
        self.failures: dict[str, str] = {}  # for each kind that raised instead of answering: why
        self.number = ""  # the selected model's reading of all the digits, if there are several
        self._unfamiliar, self._digits_offered = False, 0
        self._pad, self._models, self._classes = pad, models, classes
        self._answering = {
            kind: LatestOnly[Any](
                partial(self._note_answer, kind), partial(self._note_failure, kind)
            )
            for kind in (*KINDS, *FILE_KINDS)
        }
        self._judging = LatestOnly[tuple[bool, int]](self._note_judgement, self.failed.emit)
        # If the selected model fails on a number, it fails on the digit too, and that is shown.
        self._spelling = LatestOnly[str](self._note_number, lambda _: self._note_number(""))
        self._normalising = LatestOnly[Pixels](self._read, self.failed.emit)
        self._tasks = [self._normalising, *self._answering.values(), self._judging, self._spelling]
        self._asked: dict[str, AnyModel] = {}
        self._judged_by = self._to_judge_by()
        self._pad_changed = True
        pad.changed.connect(self._note_pad)
        pad.released.connect(self._note_pad)
        models.changed.connect(self._note_model)
        models.kinds_changed.connect(self._forget_closed_files)
        models.selection_changed.connect(self._ask_number)
        models.selection_changed.connect(self.changed.emit)

    @property
    def is_current(self) -> bool:
        is_behind = self._pad_changed or self._judged_by != self._to_judge_by()
        return not (is_behind or any(task.is_busy for task in self._tasks))

    @property
    def unfamiliar(self) -> bool:
        return self._unfamiliar and not self._digits_offered

    @property
    def digits_offered(self) -> int:
        """How many digits seem to be on a pad that is read as one; 0 unless there are several."""
        return self._digits_offered

    def said(self, kind: str) -> str:
        """The name of its answer, if it has one."""
        return self._classes(kind)[self.answers[kind].digit] if kind in self.answers else ""

    def poll(self) -> None:
        pad_changed, self._pad_changed = self._pad_changed, False
        if pad_changed:
            self._read_pad()
        elif self._judged_by != self._to_judge_by():  # another model, or its set was renamed
            self._unfamiliar, self._digits_offered = False, 0
            self._judge()
        if advance(self._tasks, PATIENCE if pad_changed else 0) or pad_changed:
            self.changed.emit()

    def _read_pad(self) -> None:
        pad = self._pad
        if pad.has_much_ink:  # the pen must not wait for it
            self._normalising.ask(pad.seeing(), urgent=not pad.is_pressed)
        else:
            self._normalising.forget()
            self._read(pad.seen)

    def _read(self, seen: Pixels) -> None:
        self.seen = seen
        self._digits_offered = 0
        if not seen.any():
            self.answers, self.failures, self._unfamiliar = {}, {}, False
            for task in self._tasks:
                task.forget()
        for kind in self._models.kinds:
            entry = self._models[kind]
            # Each snapshot of such a model needs a new index, which would take the pen's core.
            is_costly = entry.in_training and isinstance(entry.run.model, Indexed)
            self._ask(kind, urgent=not (is_costly and self._pad.is_pressed))
        self._judge()
        self._ask_number()

    def _judge(self) -> None:
        self._judging.forget()  # an offer must not be made for an earlier drawing
        classes, _ = self._judged_by = self._to_judge_by()
        if self._pad.is_pressed:  # half a digit rarely looks like one
            self._unfamiliar = False
            return
        history = self._models.current.run.history.model_copy(update={"classes": classes})
        strokes = self._strokes_to_split() if classes.are_digits else ()
        self._judging.ask(partial(_judged, history, self.seen, strokes))

    def _to_judge_by(self) -> tuple[Classes, str]:
        return self._classes(self._models.selected), self._models.current.run.history.known

    def _strokes_to_split(self) -> tuple[Stroke, ...]:
        """None if Number is ticked already, or would leave some of the ink out."""
        drawing = self._pad.drawing
        has_picture = drawing.picture is not None and drawing.picture.any()
        if self._pad.as_number or has_picture or len(drawing.strokes) > MOST_STROKES:
            return ()
        return drawing.strokes

    def _note_judgement(self, judgement: tuple[bool, int]) -> None:
        self._unfamiliar, self._digits_offered = judgement

    def _note_pad(self) -> None:
        self._pad_changed = True

    def _forget(self, kind: str) -> None:
        self._answering[kind].forget()
        self.answers.pop(kind, None)
        self.failures.pop(kind, None)

    def _forget_closed_files(self) -> None:
        for kind in {*FILE_KINDS} - {*self._models.kinds}:
            self._forget(kind)
        self.changed.emit()

    def _note_model(self, kind: str) -> None:
        entry, answer = self._models[kind], self.answers.get(kind)
        if not entry.reads_images:
            self._forget(kind)
            self.changed.emit()
        if answer and len(answer.scores) != entry.run.model.class_count:
            self.answers.pop(kind, None)  # the new model has no names for the old one's classes
            self.changed.emit()
        if entry.run.model is not self._asked.get(kind):
            self._ask(kind, urgent=not entry.in_training)  # training needs the cores more
            self._ask_number()

    def _ask(self, kind: str, urgent: bool = True) -> None:
        entry = self._models[kind]
        model = self._asked[kind] = entry.run.model
        if not entry.reads_images:
            return
        if self.seen.any():
            self._answering[kind].ask(partial(answer_to, model, self.seen), urgent)
        elif isinstance(model, Indexed) and not entry.in_training:  # to be ready for the pen
            self._answering[kind].ask(model.prepare)

    def _ask_number(self) -> None:
        if self._models.current.reads_images and (digits := self._pad.digits):
            self._spelling.ask(partial(_number, self._models.current.run.model, digits))
        else:
            self._spelling.forget()
            self.number = ""

    def _note_answer(self, kind: str, answer: Answer | None) -> None:
        self.failures.pop(kind, None)
        if answer and len(answer.scores) == self._models[kind].run.model.class_count:
            self.answers[kind] = answer

    def _note_failure(self, kind: str, why: str) -> None:
        self.answers.pop(kind, None)
        if self.failures.get(kind) != why:
            self.failures[kind] = why
            self.failed.emit(f"{self._models.title(kind)} could not classify the drawing. {why}")

    def _note_number(self, number: str) -> None:
        self.number = number

    @property
    def readers(self) -> list[str]:
        """Every kind but the students' files that have no model just now."""
        models = self._models
        return [kind for kind in models.kinds if kind in KINDS or models[kind].reads_images]

    @property
    def comparable(self) -> list[str]:
        """The kinds that could agree with the selected one, since they share some class."""
        own = self._classes(self._models.selected)
        return [
            kind
            for kind in self.readers
            if (other := self._classes(kind)) is own or not set(own).isdisjoint(other)
        ]

    def votes(self) -> dict[str, list[str]]:
        """The comparable kinds that give each answer, the commonest answer first."""
        votes: dict[str, list[str]] = {}
        for kind in self.comparable:
            if kind in self.answers:
                votes.setdefault(self.said(kind), []).append(kind)
        return dict(sorted(votes.items(), key=lambda vote: -len(vote[1])))

    def dissenters(self) -> set[str]:
        """The kinds outside the largest group. In a tie, that is the selected model's."""
        groups = self.votes().values()
        majority = max(groups, key=lambda g: (len(g), self._models.selected in g), default=[])
        return {kind for group in groups for kind in group} - set(majority)

    def close(self) -> None:
        for task in self._tasks:
            task.close()
