"""The comparison of the paper's dropout with torch's is a real one."""

import pytest
import torch

from digitpad.lessons import dropout, paper_dropout
from digitpad.training import torch_dropout


def gaps(chance=0.8, depth=2, seed=0):
    *_, found = dropout.against_torch(chance, depth, seed)
    return found


@pytest.mark.parametrize("depth", [1, 2])
@pytest.mark.parametrize("chance", dropout.LESSON.controls["chance"].values)
def test_the_two_agree_in_training_and_in_testing(chance, depth):
    in_training, at_test_time = gaps(chance, depth)
    assert max(in_training, at_test_time) < 1e-5


def test_it_notices_a_scaling_by_the_chance_of_dropping(monkeypatch):
    right = paper_dropout.scores_at_test_time
    monkeypatch.setattr(paper_dropout, "scores_at_test_time", lambda L, X, p: right(L, X, 1 - p))
    in_training, at_test_time = gaps()
    assert in_training < 1e-5 < 0.05 < at_test_time


def test_it_notices_weights_that_are_not_scaled(monkeypatch):
    monkeypatch.setattr(paper_dropout, "weights_for_torch", lambda layers, p: layers)
    assert min(gaps()) > 0.05


def test_it_notices_if_torch_is_given_the_chance_of_keeping(monkeypatch):
    right = torch.nn.Dropout.__init__
    monkeypatch.setattr(torch.nn.Dropout, "__init__", lambda self, p: right(self, 1 - p))
    in_training, at_test_time = gaps()
    assert at_test_time < 1e-5 < 0.05 < in_training


def test_torchs_masks_follow_the_seed_and_leave_its_generator_as_it_was(small):
    layers, X = paper_dropout.random_layers([784, 8, 10], 0), small.test.images.astype("f")
    before = torch.get_rng_state()
    first, again, other = (
        torch_dropout.scores_and_masks(layers, X, 0.5, True, seed)[1][0].tolist()
        for seed in (0, 0, 1)
    )
    assert first == again != other
    assert torch.equal(torch.get_rng_state(), before)
