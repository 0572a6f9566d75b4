"""A copied command that would not repeat its run comes with the cause, and what to do."""

from dataclasses import replace

import numpy as np
import pytest

from digitpad.data.classes import Classes
from digitpad.data.training_data import TrainingData
from digitpad.errors import InputError
from digitpad.jobs import tasks
from digitpad.jobs.messages import Piece
from digitpad.models.registry import KINDS
from digitpad.state.copying import tell_of_copy
from digitpad.state.datasets import Datasets
from digitpad.state.entry import Entry
from digitpad.state.undo import UndoHistory
from tests.helpers import kaggle_csv, read_set

EDITS = {
    "nothing": lambda own: own,
    "tag": lambda own: own.with_values("writers", np.arange(len(own)), "Ada"),
    "rename": lambda own: replace(own, name="other"),
    "transpose": lambda own: own.transposed(),
    "transpose twice": lambda own: own.transposed().transposed(),
    "not digits": lambda own: replace(own, classes=Classes(are_digits=False)),
    "name classes": lambda own: replace(own, classes=Classes(tuple("1234567890"))),
    "relabel": lambda own: own.with_values("labels", np.array([0]), 1),
    "delete": lambda own: own.only(slice(1, None)),
    "add": lambda own: own.plus(own),
    "remove": lambda own: None,
}


class AtOnce:
    def submit(self, task, arguments, listener):
        try:
            for value in task(*arguments):
                if isinstance(value, Piece):
                    listener.piece(value.value)
        except InputError as error:
            listener.failed(str(error))


@pytest.fixture
def path(tmp_path, small):
    (path := tmp_path / "a.csv").write_text(kaggle_csv(small.test[:30]))
    return path


def trained_on(own, is_mixed=False):
    data = TrainingData(own, is_mixed)
    *_, run = tasks.train("knn", KINDS["knn"].preset("lecture", {"train_size": 10}), data)
    return Entry(run, "trained", set_record=data.set_record)


def status(entry, own):
    datasets, told = Datasets(UndoHistory()), []
    if own is not None:
        datasets.put(own, "adding")
    tell_of_copy(entry, "Copied.", datasets, AtOnce(), told.append)
    assert told[-1].endswith("Copied.")
    return told[-1]


@pytest.mark.parametrize(
    ("before", "after", "start"),
    [
        *((edit, "nothing", "Copied.") for edit in ("tag", "transpose", "not digits")),
        *(("nothing", edit, "Copied.") for edit in ("tag", "rename", "transpose twice")),
        ("name classes", "nothing", "The classes were changed after a.csv was imported"),
        ("relabel", "nothing", "The set was made or changed in this window"),
        (
            "relabel",
            "delete",
            "The set has changed since this run, so the copied code cannot repeat it",
        ),
        ("relabel", "remove", "The set was removed and has no file"),
        (
            "nothing",
            "delete",
            "The set has changed since this run, and the copied code reads the original",
        ),
        ("nothing", "name classes", "The set has changed since this run"),
        ("nothing", "remove", "The set was removed, but the copied code repeats this run"),
    ],
)
def test_edits_in_the_window(path, before, after, start):
    own = EDITS[before](read_set(path))
    assert status(trained_on(own), EDITS[after](own)).startswith(start)


@pytest.mark.parametrize("is_mixed", [False, True])
@pytest.mark.parametrize("is_old", [False, True])
def test_a_file_that_has_changed_or_gone(path, is_mixed, is_old):
    own = read_set(path)
    entry = trained_on(own, is_mixed)
    if is_old:
        own = replace(own, ids=np.arange(len(own)))
        entry = replace(entry, set_record=replace(entry.set_record, ids=own.ids))
    assert status(entry, own) == "Copied."
    path.write_text(path.read_text().replace(",254,", ",253,"))
    assert status(entry, own).startswith("a.csv no longer contains the examples")
    assert "Save as > Drawings file" in status(entry, own)
    path.unlink()
    assert status(entry, None).startswith(f"The copied code will not run: {path} cannot be read")
    assert "Restore that file" in status(entry, None)


def test_renamed_classes_of_a_set_that_was_mixed_in(path):
    own = EDITS["name classes"](read_set(path))
    assert status(trained_on(own, is_mixed=True), own).startswith("The classes were changed")


@pytest.mark.parametrize("transpose", [False, True])
def test_a_set_keeps_its_arguments_just_while_they_give_its_examples(path, transpose):
    original = read_set(path, transpose=transpose)
    for name in EDITS.keys() - {"remove"}:
        own = EDITS[name](original)
        assert bool(own.arguments) == (name not in ("relabel", "delete", "add"))
        if own.arguments:
            found = read_set(path, transpose="--transpose" in own.arguments)
            assert np.array_equal(found.images, own.images)
            assert np.array_equal(found.labels, own.labels)
