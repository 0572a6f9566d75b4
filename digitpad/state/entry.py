"""A run, and where it comes from."""

from dataclasses import dataclass

from digitpad.data.collection import Collection
from digitpad.data.training_data import SetRecord
from digitpad.homework.answer_list import AnswerList
from digitpad.runs.parts import Parts, parts_of
from digitpad.runs.run import Run
from digitpad.runs.untrained import Untrained


@dataclass(frozen=True, eq=False)
class Entry:
    run: Run
    origin: str  # may be a user's file name
    in_training: bool = False
    job: int | None = None  # the training that it comes from
    is_past: bool = False  # a milestone of another entry's run
    adjusted_from: "Entry | None" = None
    set_record: SetRecord | None = None  # of the user's set that it learnt from

    @property
    def kind(self) -> str:
        return self.run.model.kind

    @property
    def original(self) -> "Entry":
        return self.adjusted_from or self

    @property
    def reads_images(self) -> bool:
        return not isinstance(self.run.model, Untrained | AnswerList)

    def parts_of(self, collection: Collection) -> Parts:
        if isinstance(self.run.model, AnswerList):
            rows = self.run.model.rows_in(collection)
            return Parts(rows[:0], rows[:0], rows)
        return parts_of(self.run, self.set_record, collection)

    def leads_to(self, other: "Entry") -> bool:
        """Whether this is `other`, or a snapshot on the way to it."""
        return self is other or (self.in_training and self.job == other.job)
