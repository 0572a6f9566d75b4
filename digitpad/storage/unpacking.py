"""From a manifest and its parts to a project. All of it is checked before any is used."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from digitpad.data.classes import check_class_count
from digitpad.data.collection import Collection, texts
from digitpad.data.training_data import SetRecord
from digitpad.errors import InputError, UnknownKind
from digitpad.files import check_version
from digitpad.ink import PIXELS, SIDE
from digitpad.ink.drawing import Drawing, Stroke
from digitpad.metrics.confusion import Confusion
from digitpad.models.findings import adjustable
from digitpad.models.registry import model_type
from digitpad.runs import model_file
from digitpad.runs.run import Run
from digitpad.state.entry import Entry
from digitpad.state.sweeper import Sweep, swept_value
from digitpad.storage import manifest as saved
from digitpad.storage.packing import ROW_TYPES
from digitpad.storage.project import KeptRun, Project, Unopened
from digitpad.training.sweeps import Score


def unpacked(read: Callable[[str], bytes], name: str) -> tuple[Project, saved.Source | None]:
    """`read` gives a part by its name. It raises KeyError for one that is missing."""
    try:
        fields = json.loads(read(saved.NAME))
        check_version(fields["version"], saved.VERSION)
        manifest = saved.Manifest.model_validate(fields)
        return _project(manifest, _Parts(read)), manifest.source
    except InputError as error:
        raise InputError(f"{name} cannot be opened: {error}") from error
    except (ValueError, TypeError, KeyError, RecursionError, OverflowError) as error:
        cause = error if type(error) is ValueError else "a part is missing or cannot be read"
        raise InputError(f"{name} is damaged: {cause}.") from error


def _project(manifest: saved.Manifest, parts: "_Parts") -> Project:
    runs, sweeps, adjusted, unopened = [], [], {}, Unopened()
    for run in manifest.runs:
        try:
            runs.append(parts.run(run))
        except UnknownKind as error:
            unopened.kinds.add(error.kind)
            unopened.runs.append(run.model_dump())
            unopened.parts.update({name: parts.content(name) for name in _parts_of(run)})
    for sweep in manifest.sweeps:
        try:
            sweeps.append(_sweep(sweep))
        except UnknownKind:
            unopened.kinds.add(sweep.kind)
            unopened.sweeps.append(sweep.model_dump())
    for kind, changes in manifest.adjusted.items():
        try:
            adjusted[kind] = _adjustment(kind, changes)
        except UnknownKind:
            unopened.kinds.add(kind)
            unopened.adjusted[kind] = changes
    return Project(
        runs=tuple(runs),
        sets=tuple(parts.set(each) for each in manifest.sets),
        sweeps=tuple(sweeps),
        adjusted=adjusted,
        drawing=parts.drawing(manifest.drawing) if manifest.drawing else None,
        view=manifest.view,
        unopened=unopened if unopened.kinds else None,
    )


def _parts_of(run: saved.SavedRun) -> list[str]:
    models = [model.file for model in (run.model, *run.milestones)]
    return models + [getattr(run.roll, column) for column in ROW_TYPES if run.roll]


def _adjustment(kind: str, changes: dict[str, Any]) -> dict[str, Any]:
    model = model_type(kind)
    model.settings_type.of(changes)
    if kind != model.kind or changes.keys() != adjustable(model).keys():
        raise ValueError("a model is adjusted in a way that it cannot be")
    return changes


def _sweep(sweep: saved.SavedSweep) -> Sweep:
    settings = model_type(sweep.kind).settings_type
    spec = settings.specs()[sweep.name]
    trials = {swept_value(trial, sweep.name): trial for trial in map(settings.of, sweep.trials)}
    if len(sweep.scores) > len(trials) or not spec.sweep:
        raise ValueError("a sweep's scores do not fit it")
    scores = [Score(*np.array(score, float).tolist()) for score in sweep.scores]
    return Sweep(sweep.kind, sweep.name, trials, sweep.data, scores)


class _Parts:
    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._read = read
        self.array = cache(self._array)  # runs share the rows of their set

    def _array(self, name: str, kind: str) -> Any:
        return np.frombuffer(self.content(name), kind)

    def content(self, name: str) -> bytes:
        content = self._read(name)
        if not name.startswith(hashlib.sha256(content).hexdigest()):
            raise ValueError("a part does not match its checksum")
        return content

    def rows(self, rows: saved.Rows) -> dict[str, Any]:
        arrays = {name: self.array(getattr(rows, name), kind) for name, kind in ROW_TYPES.items()}
        if len({*map(len, arrays.values())}) > 1:
            raise ValueError("a set's labels do not fit it")
        return dict(rows) | arrays | {"labels": arrays["labels"].astype(np.int64)}

    def set(self, saved_set: saved.SavedSet) -> Collection:
        fields = self.rows(saved_set)
        count = len(fields["labels"])
        check_class_count(len(saved_set.classes))
        if (fields["labels"] >= len(saved_set.classes)).any():
            raise ValueError("a set's labels do not fit it")
        for name in ("writers", "strokes"):
            values = json.loads(self.content(fields[name])) if fields[name] else [""] * count
            if len(values) != count or {*map(type, values)} - {str}:
                raise ValueError(f"a set's {name} do not fit it")
            fields[name] = texts(values, count)
        images = self.array(saved_set.images, "u1")
        if len(images) != count * PIXELS:
            raise ValueError("a set's images do not fit it")
        return Collection(**fields | {"images": images.reshape(count, PIXELS)})

    def model(self, model: saved.SavedModel) -> Run:
        run = model_file.from_bytes(self.content(model.file), "a model in it")
        counts = model.confusion
        if counts and np.shape(counts) != (run.model.class_count,) * 2:
            raise ValueError("a confusion matrix does not fit its model")
        return replace(run, confusion=Confusion(np.array(counts, np.int64)) if counts else None)

    def run(self, run: saved.SavedRun) -> KeptRun:
        set_record = SetRecord(**self.rows(run.roll)) if run.roll else None
        entry = Entry(self.model(run.model), run.origin, set_record=set_record)
        milestones = tuple(map(self.model, run.milestones))
        return KeptRun(entry, run.name, run.shown, run.look, run.in_use, milestones)

    def drawing(self, drawing: saved.SavedDrawing) -> Drawing:
        strokes = tuple(Stroke(np.array(each.points), each.width) for each in drawing.strokes)
        picture = self.array(drawing.picture, "u1").reshape(SIDE, SIDE) if drawing.picture else None
        return Drawing(strokes, picture, drawing.from_dataset)
