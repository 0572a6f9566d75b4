"""One model on one part of a set, as far as it has read."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from digitpad.data.classes import Classes
from digitpad.data.collection import Collection
from digitpad.data.examples import Floats, Integers
from digitpad.ink import Pixels
from digitpad.metrics.results import Comparison, Results
from digitpad.runs.parts import Part
from digitpad.state.entry import Entry


class Request(NamedTuple):
    entry: Entry
    collection: Collection
    part: Part | None  # None is all of it
    classes: Classes  # the model's

    @property
    def order(self) -> list[int]:
        """The model's label for each of the set's, since their names may be in other orders."""
        return [*self.classes.order_for(self.collection.classes)]

    @property
    def answers(self) -> Classes:
        return replace(self.classes, names=tuple(self.classes[label] for label in self.order))

    @property
    def rows(self) -> Integers:
        if self.part is None:
            return np.arange(len(self.collection))
        return getattr(self.entry.parts_of(self.collection), self.part)

    def has_findings_of(self, other: "Request") -> bool:
        mine, theirs = self.entry, other.entry
        same_key = mine.run.model.findings_key == theirs.run.model.findings_key
        return self[1:] == other[1:] and mine.original is theirs.original and same_key

    def leads_to(self, other: "Request") -> bool:
        return self[1:] == other[1:] and self.entry.leads_to(other.entry)


@dataclass(frozen=True, eq=False)
class Evaluation:
    request: Request
    findings: np.ndarray  # for the first so many rows

    @property
    def entry(self) -> Entry:
        return self.request.entry

    @property
    def images(self) -> Pixels:
        """Those that `rows` points into."""
        return self.request.collection.images

    @cached_property
    def rows(self) -> Integers:
        return self.request.rows[: len(self.findings)]

    @cached_property
    def complete(self) -> bool:
        return len(self.findings) == len(self.request.rows)

    def _scores(self) -> Floats:
        return self.entry.run.model.scores_from(self.findings)[:, self.request.order]

    @cached_property
    def answers(self) -> Integers:
        """Quicker than `results`."""
        return self._scores().argmax(axis=1)

    @cached_property
    def results(self) -> Results:
        model, labels = self.entry.run.model, self.request.collection.labels
        return model.results(self._scores(), labels[self.rows])

    def against(self, other: "Evaluation") -> tuple[Integers, Comparison]:
        """On the rows that both have read. With other seeds or sizes, their parts differ."""
        rows, mine, theirs = np.intersect1d(self.rows, other.rows, True, return_indices=True)
        return rows, Comparison(self.results[mine], other.results[theirs])
