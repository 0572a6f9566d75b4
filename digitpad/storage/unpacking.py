"""From a manifest and its parts to a project. Whatever is damaged is left out, and named."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from digitpad.data.classes import check_class_count
from digitpad.data.collection import Collection, texts
from digitpad.data.training_data import SetRecord
from digitpad.errors import InputError, UnknownKind, excerpt
from digitpad.files import check_version
from digitpad.ink import PIXELS, SIDE
from digitpad.ink.drawing import Drawing, Stroke
from digitpad.lectures import built_in
from digitpad.lectures.attachments import Attachment, carried_name
from digitpad.lectures.lecture import Lecture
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

MOST_NAMED = 3
_DAMAGE = (ValueError, TypeError, KeyError, RecursionError, OverflowError)


class Opened(NamedTuple):
    project: Project
    source: saved.Source | None = None
    missing: tuple[str, ...] = ()
    name: str = ""  # of the file or folder

    @property
    def damage_text(self) -> str:
        more = len(self.missing) - MOST_NAMED
        named = "; ".join(self.missing[:MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")
        return (
            f"{Path(self.name).name} is damaged, and is left as it is. Everything has opened "
            f"except {named}."
        )


def unpacked(read: Callable[[str], bytes], name: str) -> Opened:
    """`read` gives a part by its name. It raises KeyError for one that is missing."""
    try:
        fields = json.loads(read(saved.NAME))
        check_version(fields["version"], saved.VERSION)
        manifest = saved.Manifest.model_validate(fields)
    except InputError as error:
        raise InputError(f"{name} cannot be opened: {error}") from error
    except _DAMAGE as error:
        raise InputError(f"{name} is damaged: its list of contents cannot be read.") from error
    parts = _Parts(read)
    project = _project(manifest, parts)
    return Opened(project, manifest.source, tuple(dict.fromkeys(parts.missing)), name)


def _project(manifest: saved.Manifest, parts: "_Parts") -> Project:
    runs, sets, sweeps, adjusted, unopened, drawing = [], [], [], {}, Unopened(), None
    for saved_set in manifest.sets:
        with parts.unless_damaged(f"the set {excerpt(saved_set.name)}"):
            sets.append(parts.set(saved_set))
    for run in manifest.runs:
        with parts.unless_damaged(f"the run {excerpt(run.name)}"):
            try:
                runs.append(parts.run(run))
            except UnknownKind as error:
                unopened.parts.update({name: parts.content(name) for name in _parts_of(run)})
                unopened.kinds.add(error.kind)
                unopened.runs.append(run.model_dump())
    for sweep in manifest.sweeps:
        with parts.unless_damaged(f"the sweep of {excerpt(sweep.name)}"):
            try:
                sweeps.append(_sweep(sweep))
            except UnknownKind:
                unopened.kinds.add(sweep.kind)
                unopened.sweeps.append(sweep.model_dump())
    for kind, changes in manifest.adjusted.items():
        with parts.unless_damaged(f"the adjusted settings of {excerpt(kind)}"):
            try:
                adjusted[kind] = _adjustment(kind, changes)
            except UnknownKind:
                unopened.kinds.add(kind)
                unopened.adjusted[kind] = changes
    lectures = []
    for number, lecture in enumerate(manifest.lectures, start=1):
        with parts.unless_damaged(f"lecture {number}"):
            lectures.append(parts.lecture(lecture))
    with parts.unless_damaged("the drawing on the pad"):
        drawing = parts.drawing(manifest.drawing) if manifest.drawing else None
    return Project(
        runs=tuple(runs),
        sets=tuple(sets),
        sweeps=tuple(sweeps),
        adjusted=adjusted,
        drawing=drawing,
        view=manifest.view,
        unopened=unopened if unopened.kinds else None,
        lectures=tuple(lectures),
    )


def _parts_of(run: saved.SavedRun) -> list[str]:
    models = [model.file for model in (run.model, *run.milestones)]
    columns = [getattr(run.roll, column) for column in (*ROW_TYPES, "writers") if run.roll]
    return models + [name for name in columns if name]


def _adjustment(kind: str, changes: dict[str, Any]) -> dict[str, Any]:
    model = model_type(kind)
    model.settings_type.of(changes)
    if kind != model.kind or changes.keys() != adjustable(model).keys():
        raise ValueError("a model has invalid adjusted settings")
    return changes


def _sweep(sweep: saved.SavedSweep) -> Sweep:
    settings = model_type(sweep.kind).settings_type
    spec = settings.specs()[sweep.name]
    trials = {swept_value(trial, sweep.name): trial for trial in map(settings.of, sweep.trials)}
    if len(sweep.scores) > len(trials) or not spec.sweep:
        raise ValueError("a sweep's scores do not fit it")
    scores = [Score(*np.array(score, float).tolist()) for score in sweep.scores]
    return Sweep(sweep.kind, sweep.name, trials, sweep.data, scores, sweep.validation_count)


class _Parts:
    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._read = read
        self.missing: list[str] = []
        self.array = cache(self._array)  # runs share the rows of their set

    @contextmanager
    def unless_damaged(self, what: str) -> Iterator[None]:
        try:
            yield
        except (*_DAMAGE, FileNotFoundError):
            self.missing.append(what)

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
        has_ids = len({*saved_set.class_ids}) == len(saved_set.class_ids) == len(saved_set.classes)
        if saved_set.class_ids and not has_ids:
            raise ValueError("a set's classes do not fit it")
        if (fields["labels"] >= len(saved_set.classes)).any():
            raise ValueError("a set's labels do not fit it")
        images = self.array(saved_set.images, "u1")
        if len(images) != count * PIXELS:
            raise ValueError("a set's images do not fit it")
        for name in ("writers", "strokes"):
            part, fields[name] = fields[name], texts("", count)
            with self.unless_damaged(f"the {name} of {excerpt(saved_set.name)}"):
                if part:
                    fields[name] = self.texts(part, count)
        fields["takes_drawings"] = fields.pop("is_drawn")
        return Collection(**fields | {"images": images.reshape(count, PIXELS)})

    def texts(self, name: str, count: int) -> np.ndarray:
        values = json.loads(self.content(name))
        if len(values) != count or not all(isinstance(value, str) for value in values):
            raise ValueError("a set's writers or strokes do not fit it")
        return texts(values, count)

    def set_record(self, record: saved.SavedSetRecord) -> SetRecord:
        fields = self.rows(record)
        if record.writers:
            fields["writers"] = self.texts(record.writers, len(fields["labels"]))
        return SetRecord(**fields)

    def model(self, model: saved.SavedModel) -> Run:
        run = model_file.from_bytes(self.content(model.file), "a model in it")
        counts = model.confusion
        if counts and np.shape(counts) != (run.model.class_count,) * 2:
            raise ValueError("a confusion matrix does not fit its model")
        return replace(run, confusion=Confusion(np.array(counts, np.int64)) if counts else None)

    def run(self, run: saved.SavedRun) -> KeptRun:
        model, name = self.model(run.model), excerpt(run.name)
        set_record, milestones = None, []
        with self.unless_damaged(f"the record of which examples {name} learnt from"):
            set_record = self.set_record(run.roll) if run.roll else None
        for milestone in run.milestones:
            with self.unless_damaged(f"part of the timeline of {name}"):
                milestones.append(self.model(milestone))
        entry = Entry(model, run.origin, set_record=set_record)
        return KeptRun(entry, run.name, run.shown, run.look, run.in_use, tuple(milestones))

    def lecture(self, lecture: saved.SavedLecture) -> Lecture:
        text, files = json.loads(self.content(lecture.text)), {}
        if not isinstance(text, str) or lecture.key in built_in.KEYS:
            raise ValueError("a lecture is not one that digitpad saved")
        for name, part in lecture.files.items():
            with self.unless_damaged(f"a lecture's file {excerpt(name)}"):
                files[carried_name(name)] = Attachment(self.content(part))
        opened = Lecture(text, files, lecture.key)
        opened.check_text()
        return opened

    def drawing(self, drawing: saved.SavedDrawing) -> Drawing:
        strokes = tuple(Stroke(np.array(each.points), each.width) for each in drawing.strokes)
        picture = self.array(drawing.picture, "u1").reshape(SIDE, SIDE) if drawing.picture else None
        return Drawing(strokes, picture, drawing.from_dataset)
