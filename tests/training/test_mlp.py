import numpy as np
import pytest
import torch
from torch.nn import functional

from digitpad.data.examples import as_vectors, one_hot
from digitpad.models.activations import ACTIVATIONS
from digitpad.models.answers import loss_of
from digitpad.models.formulas import nearest_distribution
from digitpad.models.losses import LOSSES
from digitpad.models.mlp import Mlp
from digitpad.training.mlp import Learner

PEERS = {
    "cross-entropy": functional.cross_entropy,
    "binary-cross-entropy": lambda a, y: 10 * functional.binary_cross_entropy(a.sigmoid(), y),
    "squared-error": lambda a, y: 5 * functional.mse_loss(a, y),
}


def learner_for(small, **changes):
    settings = Mlp.preset("lecture", {"hidden": "16,12", "dropout": 0} | changes)
    return Learner(settings, small.train, np.random.default_rng(0))


def batch(small):
    part = small.train[:50]
    return part, torch.tensor(as_vectors(part.images)), torch.tensor(one_hot(part.labels))


@pytest.mark.parametrize("activation", [*ACTIVATIONS, "tanh,relu"])
@pytest.mark.parametrize("loss", LOSSES)
def test_numpy_and_torch_agree(small, activation, loss):
    learner, (part, x, y) = learner_for(small, activation=activation, loss=loss), batch(small)
    learner.learn(np.arange(100), small.train.images[:100])
    model = learner.model()
    scores = model.scores(part.images)
    np.testing.assert_allclose(scores, learner.scores(x).detach(), atol=1e-5)
    expected = pytest.approx(PEERS[loss](torch.tensor(scores), y).item(), rel=1e-4)
    assert loss_of(model, scores, part.labels) == expected
    assert learner.objective(x, y).item() == expected
    probabilities = model.probabilities(scores)
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, atol=1e-5)
    assert np.array_equal(probabilities.argmax(axis=1), scores.argmax(axis=1))


def test_the_layers_under_a_step_do_not_learn(small):
    learner = learner_for(small, activation="step,relu")
    before = learner.model().arrays
    learner.learn(np.arange(100), small.train.images[:100])
    moved = {
        name for name, array in learner.model().arrays.items() if (array != before[name]).any()
    }
    assert moved == {"W2", "b2", "W3", "b3"}


def test_l2_adds_the_squared_weights_and_leaves_biases_out(small):
    learner, (part, x, y) = learner_for(small, l2=0.01), batch(small)
    learner.parameters["b1"].data += 1
    model = learner.model()
    penalty = 0.01 * sum((model.arrays[name] ** 2).sum() for name in ("W1", "W2", "W3"))
    expected = loss_of(model, model.scores(part.images), part.labels) + penalty
    assert learner.objective(x, y).item() == pytest.approx(expected, rel=1e-5)


def test_thinned_networks_average_to_the_one_that_answers(small):
    learner, (part, x, _) = learner_for(small, hidden=32, dropout=0.3), batch(small)
    thinned = learner.scores(x[:1].repeat(20_000, 1)).detach().numpy()
    assert thinned.std(axis=0).min() > 0.02
    np.testing.assert_allclose(
        thinned.mean(axis=0), learner.model().scores(part.images)[0], atol=0.01
    )


def test_a_batch_that_goes_through_in_parts_takes_the_same_step(small, monkeypatch):
    whole, in_parts = learner_for(small, l2=0.01), learner_for(small, l2=0.01)
    whole.learn(np.arange(100), small.train.images[:100])
    monkeypatch.setattr("digitpad.training.descent._AT_ONCE", 30)
    in_parts.learn(np.arange(100), small.train.images[:100])
    np.testing.assert_allclose(in_parts.arrays()["W1"], whole.arrays()["W1"], atol=1e-6)


def test_the_nearest_distribution():
    np.testing.assert_allclose(nearest_distribution(np.array([0.2, 0.5, 0.3])), [0.2, 0.5, 0.3])
    np.testing.assert_allclose(nearest_distribution(np.array([0.9, -0.4, 0.3])), [0.8, 0, 0.2])
