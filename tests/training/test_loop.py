import pytest

from digitpad.data import mnist
from digitpad.data.examples import split
from digitpad.models.answers import loss_of
from digitpad.models.registry import KINDS
from digitpad.models.settings import EpochSettings
from digitpad.training import loop
from digitpad.training.record import Diverged
from tests.helpers import same_arrays, trained


@pytest.mark.parametrize("kind, least", [("perceptron", 0.915), ("softmax", 0.923), ("mlp", 0.978)])
def test_quick_on_all_of_mnist(kind, least):
    data = mnist.dataset()
    model = trained(kind, data).model
    assert (model.scores(data.test.images).argmax(axis=1) == data.test.labels).mean() >= least


@pytest.mark.parametrize("kind", KINDS)
def test_the_last_point_is_the_model_on_the_validation_set(kind, small):
    run = trained(kind, small)
    validation = split(small.train, 900, 100, seed=0)[1]
    scores, last = run.model.scores(validation.images), run.history.curve[-1].validation
    assert last.accuracy == (scores.argmax(axis=1) == validation.labels).mean()
    assert last.loss == pytest.approx(loss_of(run.model, scores, validation.labels), rel=1e-4)


def test_preprocessing_once_gives_the_model_of_preprocessing_every_epoch(small, monkeypatch):
    once = trained("softmax", small, deskew=True, epochs=3)
    monkeypatch.setattr(EpochSettings, "repeats_preprocessing", False)
    assert same_arrays(once.model, trained("softmax", small, deskew=True, epochs=3).model)


def test_without_validation_it_says_so(small):
    run = trained("perceptron", small, validation=0)
    assert {point.validation for point in run.history.curve} == {None}
    assert (run.history.train_count, run.validation_text) == (1000, "no validation set")


def test_snapshots_and_other_runs_between_them_change_nothing(small, monkeypatch):
    settings = KINDS["mlp"].preset("lecture", {"epochs": 2})
    alone = trained("mlp", small, "lecture", epochs=2)
    monkeypatch.setattr(loop, "SNAPSHOT_SECONDS", 0)
    pairs = list(zip(*(loop.train(KINDS["mlp"], settings, small) for _ in "ab"), strict=True))
    assert all(same_arrays(run.model, alone.model) for run in pairs[-1])
    assert not same_arrays(pairs[0][0].model, alone.model)
    assert (pairs[0][0].seconds_left > 0, pairs[-1][0].seconds_left) == (True, 0)


@pytest.mark.parametrize(
    "kind, changes", [("mlp", {}), ("softmax", {"l2": 1, "schedule": "constant"})]
)
def test_divergence_is_reported(small, kind, changes):
    with pytest.raises(Diverged, match="learning_rate"):
        trained(kind, small, "lecture", learning_rate=1000, **changes)


@pytest.mark.parametrize("rate", [3, 1000])
def test_a_network_wrecked_without_overflow_has_diverged_too(rate):
    with pytest.raises(Diverged):
        trained("mlp", mnist.dataset(), learning_rate=rate, epochs=1)


def test_the_outcome_owns_up_to_guessing_and_to_a_sample(small):
    assert "guessing" in trained("mlp", small, learning_rate=1e-9).outcome_text
    outcome = trained("knn", small, p="inf", validation=200).outcome_text
    assert "% of 160 on validation" in outcome
    assert outcome.endswith("sampled from 200.")
