"""An image that a model learnt from is never counted as unseen, whatever edits were made."""

from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from digitpad import evaluate
from digitpad.__main__ import main
from digitpad.data import mnist
from digitpad.data.fingerprints import fingerprints_of
from digitpad.data.training_data import TrainingData
from digitpad.errors import InputError
from digitpad.jobs import tasks
from digitpad.models.registry import KINDS
from digitpad.state.datasets import Datasets
from digitpad.state.entry import Entry
from digitpad.state.run_list import RunList
from digitpad.state.trainer import Trainer
from digitpad.state.undo import UndoHistory
from tests.helpers import as_collection, kaggle_csv

FILE = as_collection(mnist.test_part()[:40])
EDITS = {
    "transpose": lambda own: own.transposed(),
    "delete half": lambda own: own.only(slice(None, None, 2)),
    "delete all": lambda own: own.only(slice(0)),
    "import again": lambda own: own.plus(as_collection(FILE.examples)),
    "import transposed": lambda own: own.plus(as_collection(FILE.transposed().examples)),
    "relabel": lambda own: own.with_values("labels", np.arange(len(own)), 3),
    "new set": lambda own: as_collection(own.examples),
}
SERIAL = replace(FILE, ids=np.arange(len(FILE)))  # as the first release saved it


def entry_for(own, kind="knn"):
    data = TrainingData(own)
    *_, run = tasks.train(kind, KINDS[kind].preset("lecture", {"validation": 0}), data)
    return Entry(run, "trained", set_record=data.set_record)


@pytest.fixture(scope="module")
def entries():
    return {own: entry_for(own) for own in (FILE, SERIAL, FILE.plus(FILE))}


def assert_parts_are_true(entry, own):
    """k-NN keeps the images that it learnt from, so it can be asked."""
    stored = entry.run.model.arrays["images"].reshape(-1, 28, 28)
    learnt = {image.tobytes() for image in (*stored, *stored.transpose(0, 2, 1))}
    unseen = [row for row, image in enumerate(own.images) if image.tobytes() not in learnt]
    assert entry.parts_of(own).test.tolist() == unseen


@given(st.integers(0, 2), st.lists(st.sampled_from([*EDITS]), max_size=4))
def test_just_the_unseen_images_are_for_testing(entries, which, edits):
    own, entry = [*entries.items()][which]
    for edit in edits:
        own = EDITS[edit](own)
    assert_parts_are_true(entry, own)


@pytest.mark.parametrize("edit", ["transpose", "import again", "import transposed", "relabel"])
def test_a_run_from_the_first_release_knows_its_images_too(entries, edit):
    entry = entries[SERIAL]
    entry = replace(entry, set_record=replace(entry.set_record, ids=SERIAL.ids))
    assert entry.set_record.matches(SERIAL)
    assert not entry.set_record.matches(EDITS[edit](SERIAL))
    assert_parts_are_true(entry, EDITS[edit](SERIAL))


def test_training_further_needs_the_same_images():
    datasets, worker = Datasets(UndoHistory()), Mock()
    listed = RunList(lambda listed: False, UndoHistory()).put(entry_for(FILE, "perceptron"))
    trainer = Trainer(worker, Mock(), datasets)
    swapped = as_collection(replace(FILE.examples, images=FILE.images[::-1]), key=FILE.key)
    for changed in (FILE.transposed(), swapped, EDITS["relabel"](FILE)):
        datasets.put(changed, "editing")
        with pytest.raises(InputError, match="dataset has changed"):
            trainer.train_further(listed)
    datasets.put(FILE.transposed().transposed(), "editing")
    trainer.train_further(listed)
    assert worker.submit.call_count == 1


def test_fingerprints_tell_images_apart_and_stay_as_projects_saved_them():
    ids = fingerprints_of(mnist.test_part().images)
    assert len({*ids.tolist()}) == 10_000
    assert ids[0] == 4611946204441937211


def test_the_commands_own_up_to_copies_in_a_file(tmp_path, capsys):
    own = FILE.plus(FILE.only(slice(20)))
    (path := tmp_path / "a.csv").write_text(kaggle_csv(own.examples))
    dataset, model = own.for_training(seed=0), str(tmp_path / "model")
    learnt = {*map(bytes, dataset.train.images)}
    copies = sum(bytes(image) in learnt for image in dataset.test.images)
    assert main(["train", "knn", "--data", str(path), "--set=refit=no", "--out", model]) == 0
    assert f"{copies} of the test images are also in the training part" in capsys.readouterr().out
    assert evaluate(model, path, part="held-back").count == len(dataset.test) - copies
