"""From a project to its manifest and parts."""

import hashlib
import json
import math
import weakref
from collections.abc import Callable
from dataclasses import astuple
from functools import partial
from typing import Any

import numpy as np

from digitpad.data.collection import Collection
from digitpad.data.training_data import SetRecord
from digitpad.ink.drawing import Drawing
from digitpad.lectures.lecture import Lecture
from digitpad.runs import model_file
from digitpad.runs.run import Run
from digitpad.state.sweeper import Sweep
from digitpad.storage.manifest import VERSION, Manifest, Source
from digitpad.storage.project import KeptRun, Project

Content = Callable[[], bytes | memoryview]
Fields = dict[str, Any]
ROW_TYPES = {"ids": "<i8", "labels": "u1", "is_test": "?"}

_names: dict[int, str] = {}  # of the parts of living objects, which never change


def packed(project: Project, source: Source | None = None) -> tuple[bytes, dict[str, Content]]:
    packer = _Packer()
    manifest: Fields = {
        "version": VERSION,
        "runs": [packer.run(each) for each in project.runs],
        "sets": [packer.set(each) for each in project.sets],
        "sweeps": [_sweep(each) for each in project.sweeps],
        "adjusted": project.adjusted,
        "drawing": project.drawing and packer.drawing(project.drawing),
        "view": project.view,
        "lectures": [packer.lecture(each) for each in project.lectures],
        "source": source,
    }
    if unopened := project.unopened:
        manifest["runs"] += unopened.runs
        manifest["sweeps"] += unopened.sweeps
        manifest["adjusted"] = unopened.adjusted | project.adjusted
        for name, content in unopened.parts.items():
            packer.parts[name] = partial(bytes, content)
    # Not pydantic's JSON, which refuses a file name that is not valid text.
    return json.dumps(Manifest.model_validate(manifest).model_dump()).encode(), packer.parts


def _sweep(sweep: Sweep) -> Fields:
    scores = [[None if math.isnan(x) else x for x in astuple(score)] for score in sweep.scores]
    trials = [settings.model_dump() for settings in sweep.trials.values()]
    return vars(sweep) | {"trials": trials, "scores": scores}


class _Packer:
    def __init__(self) -> None:
        self.parts: dict[str, Content] = {}

    def part(self, owner: object, suffix: str, content: Content) -> str:
        if id(owner) not in _names:
            _names[id(owner)] = hashlib.sha256(content()).hexdigest() + suffix
            weakref.finalize(owner, _names.pop, id(owner))
        self.parts[_names[id(owner)]] = content
        return _names[id(owner)]

    def array(self, values: np.ndarray, kind: str = "u1") -> str:
        return self.part(
            values, ".bin", lambda: np.ascontiguousarray(values, kind).ravel().view("u1").data
        )

    def texts(self, values: np.ndarray) -> str | None:
        if not values.any():
            return None
        return self.part(values, ".json", lambda: json.dumps(values.tolist()).encode())

    def rows(self, owner: Collection | SetRecord) -> Fields:
        arrays = {name: self.array(getattr(owner, name), kind) for name, kind in ROW_TYPES.items()}
        return vars(owner) | arrays

    def set(self, collection: Collection) -> Fields:
        notes = {name: self.texts(getattr(collection, name)) for name in ("writers", "strokes")}
        rest = {"images": self.array(collection.images), "is_drawn": collection.takes_drawings}
        return self.rows(collection) | notes | rest

    def set_record(self, record: SetRecord) -> Fields:
        writers = None if record.writers is None else self.texts(record.writers)
        return self.rows(record) | {"writers": writers}

    def model(self, run: Run) -> Fields:
        file = self.part(run, model_file.SUFFIX, partial(model_file.as_bytes, run))
        return {"file": file, "confusion": run.confusion and run.confusion.counts.tolist()}

    def run(self, kept: KeptRun) -> Fields:
        return kept._asdict() | {
            "model": self.model(kept.entry.run),
            "origin": kept.entry.origin,
            "roll": kept.entry.set_record and self.set_record(kept.entry.set_record),
            "milestones": [self.model(each) for each in kept.milestones],
        }

    def lecture(self, lecture: Lecture) -> Fields:
        text = self.part(lecture, ".json", lambda: json.dumps(lecture.text).encode())
        files = {
            name: self.part(file, ".bin", partial(bytes, file.content))
            for name, file in lecture.files.items()
        }
        return {"key": lecture.key, "text": text, "files": files}

    def drawing(self, drawing: Drawing) -> Fields:
        return {
            "strokes": [{"points": s.points.tolist(), "width": s.width} for s in drawing.strokes],
            "picture": None if drawing.picture is None else self.array(drawing.picture),
            "from_dataset": drawing.from_dataset,
        }
