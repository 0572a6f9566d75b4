"""One model on one part of a set, as far as it has read."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from digitpad.data.classes import Classes
from digitpad.data.collection import Collection
from digitpad.data.examples import Floats, Integers
from digitpad.ink import Pixels
from digitpad.metrics.results import Comparison, Results
from digitpad.models.findings import findings_key, scores_from
from digitpad.runs.matching import answer_names, joint_classes, matched_answers, matched_results
from digitpad.runs.parts import Part
from digitpad.state.entry import Entry


class Request(NamedTuple):
    entry: Entry
    collection: Collection
    part: Part | None  # None is all of it
    classes: Classes  # the model's

    @property
    def labels(self) -> Classes:
        """The set's classes, followed by any that only the model has."""
        return joint_classes(self.collection.classes, self.classes)

    @property
    def answers(self) -> Classes:
        """What the model calls each of those."""
        return answer_names(self.classes, self.labels)

    @property
    def rows(self) -> Integers:
        if self.part is None:
            return np.arange(len(self.collection))
        return getattr(self.entry.parts_of(self.collection), self.part)

    def has_findings_of(self, other: "Request") -> bool:
        mine, theirs = self.entry, other.entry
        same_key = findings_key(mine.run.model) == findings_key(theirs.run.model)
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
        return scores_from(self.entry.run.model, self.findings)

    @cached_property
    def answers(self) -> Integers:
        """Quicker than `results`."""
        return matched_answers(self._scores(), self.request.classes, self.request.labels)

    @cached_property
    def results(self) -> Results:
        return self._results_among(self.request.labels)

    def _results_among(self, classes: Classes) -> Results:
        model, labels = self.entry.run.model, self.request.collection.labels[self.rows]
        return matched_results(model, self._scores(), labels, self.request.classes, classes)

    def classes_with(self, other: "Evaluation") -> Classes:
        """The classes in which `against` counts."""
        return joint_classes(
            self.request.collection.classes, self.request.classes, other.request.classes
        )

    def against(self, other: "Evaluation") -> tuple[Integers, Comparison]:
        """On the rows that both have read. With other seeds or sizes, their parts differ."""
        rows, mine, theirs = np.intersect1d(self.rows, other.rows, True, return_indices=True)
        classes = self.classes_with(other)
        first, second = (
            each.results if each.request.labels == classes else each._results_among(classes)
            for each in (self, other)
        )
        return rows, Comparison(first[mine], second[theirs])
