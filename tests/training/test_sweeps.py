import math

import pytest
from sklearn.neighbors import KNeighborsClassifier

from digitpad.errors import InputError
from digitpad.models.registry import KINDS
from digitpad.state.sweeper import trials_for
from digitpad.training.loop import parts_for
from digitpad.training.sweeps import sweep
from tests.helpers import trained


def swept(kind, data, name, values, preset="quick"):
    trials = [*trials_for(KINDS[kind].preset(preset), name, values, 60_000).values()]
    return [score for score in sweep(KINDS[kind], trials, data) if score]


def test_k_with_and_without_each_example_as_its_own_neighbour(small):
    train, validation = parts_for(KINDS["knn"].preset("quick"), small)
    for k, score in zip((1, 4, 50, 70), swept("knn", small, "k", "70, 1 4,50"), strict=True):
        peer = KNeighborsClassifier(k).fit(train.images / 255, train.labels)
        assert score.train == peer.score(train.images / 255, train.labels)
        assert score.validation == peer.score(validation.images / 255, validation.labels)
        assert score.left_out == (peer.predict(None) == train.labels).mean()


def test_each_value_scores_as_its_own_run_does_and_divergence_is_passed_over(small):
    slow, wild = swept("mlp", small, "learning_rate", "0.1 100000", "lecture")
    last = trained("mlp", small, "lecture").history.curve[-1]
    assert (slow.train, slow.validation) == (last.train.accuracy, last.validation.accuracy)
    assert math.isnan(wild.validation)


@pytest.mark.parametrize("kind", KINDS)
def test_every_offered_sweep_is_valid(kind):
    settings = KINDS[kind].preset("quick")
    for name, spec in settings.specs().items():
        if spec.sweep:
            assert len(trials_for(settings, name, spec.sweep, 60_000)) == len(spec.sweep.split())


@pytest.mark.parametrize(
    "changes, values, cause",
    [
        ({}, "3", "2 to 20"),
        ({}, "3 x", "k cannot be 'x'"),
        ({"validation": 0}, "1 2", "needs"),
        ({}, "1, 3, 3.0", "3.0 is in the list twice"),
    ],
)
def test_a_bad_sweep_is_refused(changes, values, cause):
    with pytest.raises(InputError, match=cause):
        trials_for(KINDS["knn"].preset("quick", changes), "k", values, 60_000)
