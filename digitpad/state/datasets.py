"""The user's sets of examples, and which of them each tab works on."""

from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from psygnal import Signal

from digitpad.data import mnist
from digitpad.data.classes import Classes, names_now
from digitpad.data.collection import Collection, texts
from digitpad.data.examples import Integers
from digitpad.data.joining import continued
from digitpad.data.readers.drawings import as_json
from digitpad.data.training_data import SetRecord, TrainingData
from digitpad.errors import InputError, counted, excerpt
from digitpad.ink import Pixels
from digitpad.ink.drawing import Drawing
from digitpad.ink.normalise import seen_by_models
from digitpad.models.small_sets import SetSize
from digitpad.runs.parts import has_digest
from digitpad.runs.run import Run
from digitpad.state.entry import Entry
from digitpad.state.set_changes import Earlier
from digitpad.state.undo import Change, UndoHistory

FIRST_NAME = "My handwriting"
HELD = "-held"  # ends the key of a set that awaits approval, which Undo must not put on the wall
LONGEST_NAME = 40
MOST_SETS = 50
MOST_BYTES = 2_000_000_000  # of all the sets' images


class Choices(NamedTuple):
    """Keys of sets. One that is gone stands for MNIST."""

    shown: str = mnist.KEY
    training: str = mnist.KEY
    is_mixed: bool = False
    evaluating: str = mnist.KEY
    writer: str = ""


def one_example(drawing: Drawing, seen: Pixels, label: int, writer: str = "") -> Collection:
    """Strokes are kept if they alone give what the models see, and otherwise the pixels."""
    strokes = ""
    if drawing.picture is None and np.array_equal(seen, seen_by_models(drawing)):
        short = tuple(replace(s, points=s.points.round(2)) for s in drawing.strokes)
        seen, strokes = seen_by_models(Drawing(short)), as_json(short)
    columns = {"writers": texts(writer, 1), "strokes": texts(strokes, 1)}
    return Collection.of("", seen, np.array([label]), **columns)


@lru_cache(maxsize=8)  # work that follows the pen starts again if it is given another object
def _empty_set(classes: Classes) -> Collection:
    return replace(Collection.empty("No set"), classes=classes)


class Datasets:
    changed = Signal()
    removed = Signal(Collection)

    def __init__(self, history: UndoHistory) -> None:
        self.own: tuple[Collection, ...] = ()
        self.choices = Choices()
        self._history = history

    def get(self, key: str) -> Collection | None:
        return next((each for each in self.own if each.key == key), None)

    def __getitem__(self, key: str) -> Collection:
        return mnist.collection() if (own := self.get(key)) is None else own

    @property
    def names(self) -> dict[str, str]:
        return {mnist.KEY: mnist.NAME} | {each.key: each.name for each in self.own}

    @property
    def shown(self) -> Collection:
        return self[self.choices.shown]

    @property
    def training_data(self) -> TrainingData:
        own = self.get(self.choices.training)
        return TrainingData(
            own, own is not None and own.classes.are_digits and self.choices.is_mixed
        )

    @property
    def training_size(self) -> SetSize | None:
        """None for MNIST, alone or with a set mixed in."""
        data = self.training_data
        return None if data.own is None or data.is_mixed else SetSize.of_set(data.own)

    def choose(self, **choices: object) -> None:
        self.choices = self.choices._replace(**choices)  # type: ignore[arg-type]
        self.changed.emit()

    def training_set_of(self, entry: Entry) -> Collection:
        """If that is not here or has nothing left: MNIST for digits, and else an empty set."""
        record, classes = entry.set_record, entry.run.history.classes
        own = self.get(record.key) if record and not record.is_mixed else None
        if own and len(entry.parts_of(own).training):
            return own
        return mnist.collection() if classes.are_digits else _empty_set(classes)

    def classes_of(self, entry: Entry) -> Classes:
        """As its set now names them."""
        record, classes = entry.set_record, entry.run.history.classes
        if record is None or record.is_mixed or (own := self.get(record.key)) is None:
            return classes
        return names_now(classes, record.class_ids, own.classes, own.class_ids)

    def set_record_for(self, run: Run) -> SetRecord | None:
        """For a model from a file: of the set that has just the examples that it learnt from."""
        seed, history = run.model.settings.seed, run.history
        for own in self.own if history.data_text != mnist.NAME else ():
            if len(own) > 1 and has_digest(own.for_training(seed), history):
                return TrainingData(own, bool(history.mixed_in)).set_record
        return None

    def _free_name(self, name: str, key: str) -> str:
        taken = {each.lower() for other, each in self.names.items() if other != key}
        name = excerpt(name, LONGEST_NAME) or "Unnamed"
        options = (f"{name} {n}" if n > 1 else name for n in count(1))
        return next(option for option in options if option.lower() not in taken)

    def put(self, collection: Collection, what: str, rows: Integers | None = None) -> Collection:
        """A new set, or a new state of one. `what` names the change, for undoing it.

        If the change only adds or only deletes examples, `rows` has their places, in rising order.
        """
        collection = self._checked(collection)
        self._history.record(self._replace(collection.key, collection, len(self.own), what, rows))
        self.changed.emit()
        return collection

    def append(self, grown: Collection) -> None:
        """A set with examples at its end that others have sent. Undo never takes those away."""
        grown = self._checked(grown)
        self.own = tuple(({each.key: each for each in self.own} | {grown.key: grown}).values())
        self.changed.emit()

    def _checked(self, collection: Collection) -> Collection:
        collection.check_has_two_classes()
        collection = replace(collection, name=self._free_name(collection.name, collection.key))
        sets = ({each.key: each for each in self.own} | {collection.key: collection}).values()
        if len(sets) > MOST_SETS or sum(each.images.nbytes for each in sets) > MOST_BYTES:
            raise InputError(
                f"A project can hold at most {MOST_SETS} sets and {MOST_BYTES / 1e9:g} GB of "
                "images; remove a set first."
            )
        return collection

    def remove(self, key: str) -> None:
        self._history.record(self._replace(key, None, 0, f"removing {self[key].name}", None))
        self.changed.emit()

    def delete_examples(self, collection: Collection, rows: Integers) -> None:
        rows = np.unique(rows)
        what = f"deleting {counted(len(rows), collection.classes.noun)}"
        self.put(collection.only(np.delete(np.arange(len(collection)), rows)), what, rows)

    def _replace(
        self, key: str, new: Collection | None, place: int, what: str, rows: Integers | None
    ) -> Change:
        """None stands for no such set. `place` is where it goes if it is not yet in the list."""
        old, sets = self.get(key), list(self.own)
        if old is not None:
            place = sets.index(old)
            del sets[place]
        if new is not None:
            sets.insert(place, new)
        elif old is not None and rows is None:  # Undo and Redo can remove a whole set too
            self.removed.emit(old)
        self.own = tuple(sets)
        earlier = None if old is None else Earlier.of(old, new, rows)

        size = 0 if new is None else len(new)

        def revert() -> Change:
            now, appended = self.get(key), None
            if now is not None and len(now) > size:
                now, appended = now.only(slice(size)), now.only(slice(size, None))
            restored = earlier.restored_from(now) if earlier else None
            if appended is not None:
                restored = appended if restored is None else continued(restored, appended)
            inverse = self._replace(key, restored, place, what, rows)
            stays = restored is None or key.endswith(HELD)
            self.choose(shown=self.choices.shown if stays else key)
            return inverse

        return Change("sets", what, revert, earlier.size if earlier else 0)

    def replace_all(self, sets: tuple[Collection, ...], choices: Choices) -> None:
        self.own, self.choices = sets, choices
        self.changed.emit()

    @property
    def collecting(self) -> Collection:
        """Where a drawing goes: the set on show if that takes any, else the first that does."""
        drawn = [each for each in self.own if each.takes_drawings]
        drawn.sort(key=lambda each: each.key != self.choices.shown)
        return drawn[0] if drawn else Collection.empty(FIRST_NAME)

    def collect(self, drawing: Drawing, seen: Pixels, label: int) -> Collection:
        target, one = self.collecting, one_example(drawing, seen, label, self.choices.writer)
        return self.put(target.plus(one), "saving a drawing", np.array([len(target)]))
