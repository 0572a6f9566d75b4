"""Stopping, going on and changing the rate; label noise; and what a point records."""

import numpy as np
import pytest

from digitpad.data.examples import as_vectors, one_hot, with_wrong_labels
from digitpad.models.arrays import size_in_bytes
from digitpad.models.registry import KINDS
from digitpad.runs import model_file
from digitpad.training import curve, loop
from tests.helpers import same_arrays, trained


@pytest.mark.parametrize("kind", ["perceptron", "softmax", "mlp", "cnn"])
def test_going_on_from_the_weights_equals_one_run_with_the_same_settings(kind, small):
    first = trained(kind, small, stop_after=500, train_size=700)
    assert (first.history.outcome, 500 <= first.history.seen <= 700) == ("unfinished", True)
    changes = {"train_size": 700, "resumed_at": first.history.seen}
    settings = KINDS[kind].preset("quick", changes)
    *_, further = loop.Training(KINDS[kind], settings, small, first).runs()
    whole = trained(kind, small, **changes)
    assert same_arrays(further.model, whole.model)
    assert further.history.updates == whole.history.updates > first.history.updates
    assert further.history.curve[: len(first.history.curve)] == first.history.curve
    assert further.history.curve[-1].train.accuracy > first.history.curve[-1].train.accuracy


@pytest.mark.parametrize("kind", ["softmax", "mlp"])
def test_a_rate_that_is_changed_takes_effect_there_and_is_in_the_settings(kind, small, monkeypatch):
    monkeypatch.setattr(loop, "SNAPSHOT_SECONDS", 0)
    settings = KINDS[kind].preset("lecture", {"epochs": 2, "batch_size": 100})
    training = loop.Training(KINDS[kind], settings, small)
    runs = training.runs()
    before = next(run for run in runs if run.history.seen == 300)
    training.set_rate(1e-9)
    *_, after = runs
    assert (after.model.settings.rate_at, after.model.settings.rate_to) == ((300,), (1e-9,))
    for name, array in before.model.arrays.items():
        np.testing.assert_allclose(after.model.arrays[name], array, atol=1e-6)


def test_label_noise_changes_just_that_share(small):
    noisy = with_wrong_labels(small.train, 0.3, seed=1)
    assert (noisy.labels != small.train.labels).sum() == 300
    assert set(noisy.labels) == set(range(10))


def test_k_nn_learns_wrong_labels_by_heart_and_saves_them(small, tmp_path):
    run = trained("knn", small, k=1, label_noise=0.5)
    last = run.history.curve[-1]
    assert (last.train.accuracy, 0.3 < last.validation.accuracy < 0.6) == (1, True)
    model_file.save(run, tmp_path / "noisy")
    opened = model_file.load(tmp_path / "noisy").model
    assert np.array_equal(opened.scores(small.test.images), run.model.scores(small.test.images))


def test_a_point_has_the_norm_the_gradient_and_the_updates(small):
    options = {"batch_size": "all", "validation": 0, "schedule": "constant"}
    before, after = (trained("softmax", small, "lecture", epochs=n, **options) for n in (3, 4))
    y_hat = before.model.probabilities(before.model.scores(small.train.images))
    gradient = (y_hat - one_hot(small.train.labels)).T @ as_vectors(small.train.images) / 1000
    last = after.history.curve[-1]
    assert last.gradients == pytest.approx([np.linalg.norm(gradient)], rel=1e-4)
    assert last.weight_norm == pytest.approx(np.linalg.norm(after.model.arrays["W"]))
    assert last.updates == 4


def test_dead_units_are_counted_by_layer(small):
    mlp, cnn = trained("mlp", small, hidden="8,4").model, trained("cnn", small).model
    mlp.arrays["b1"][:], mlp.arrays["b2"][:] = [-99] * 2 + [99] * 6, -1e6
    cnn.arrays["b1"][:] = [-99] + [99] * 7
    assert curve.dead_shares(mlp, small.train.images) == [0.25, 1]
    assert curve.dead_shares(cnn, small.train.images)[0] == 0.125


@pytest.mark.parametrize("hidden", ["16", "256,256", "2048"])
def test_milestones_are_bounded_and_densest_at_the_start(hidden):
    settings = KINDS["mlp"].preset("quick", {"hidden": hidden})
    model = KINDS["mlp"](settings, KINDS["mlp"].untrained(settings, np.random.default_rng(0)))
    steps = curve.milestones(curve.checkpoints(200, 100), model)
    assert 0 < len(steps) * size_in_bytes(model.arrays) <= curve.MILESTONE_BYTES
    assert len(steps) <= 2 * sum(step <= 2000 for step in steps)
