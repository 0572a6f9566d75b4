import numpy as np
import pytest
import torch
from sklearn.metrics import log_loss

from digitpad.algorithms import perceptron
from digitpad.data.examples import Examples, as_vectors, one_hot
from digitpad.models import formulas
from digitpad.models.optimisers import scheduled
from digitpad.models.perceptron import Perceptron
from digitpad.models.softmax import Softmax, gradients
from tests.helpers import trained

SCORES = np.array([-1.24, -4.30, -0.68, 3.62, -5.61, -1.94, -5.56, -6.86, -0.08, -3.69])
PER_CENT = [0.74, 0.03, 1.29, 95.1, 0.01, 0.37, 0.01, 0.00, 2.35, 0.06]


def test_the_worked_softmax_example():
    ours = formulas.softmax(SCORES) * 100
    assert [round(p, 1 if p > 10 else 2) for p in ours.tolist()] == PER_CENT
    dW, _ = gradients(SCORES[:, None], np.zeros(10), np.ones((1, 1)), one_hot([3]), l2=0)
    assert (round(-dW[3, 0], 3), round(-dW[8, 0], 4)) == (0.049, -0.0235)
    np.testing.assert_allclose(formulas.softmax(SCORES + 1e4) * 100, ours)


def test_the_worked_perceptron_example():
    x = np.zeros((1, 784), np.uint8)
    x[0, 0] = 255
    learner = Perceptron.learner(Perceptron.preset("lecture"), Examples(x, np.array([3])), None)
    learner.W[:, 0] = 255 * np.where(np.arange(10) == 8, 3.87, SCORES)
    before = learner.model().arrays["W"]
    learner.learn(np.array([0]), x)
    change = learner.model().arrays["W"] - before
    np.testing.assert_allclose(change[:, 0], [0, 0, 0, 1, 0, 0, 0, 0, -1, 0], atol=1e-6)
    W = perceptron.update(before, as_vectors(x)[0], 3)
    np.testing.assert_allclose(W - before, change, atol=1e-6)


@pytest.mark.parametrize("averaged", [False, True])
@pytest.mark.parametrize("bias", [False, True])
def test_the_perceptron_equals_the_textbook_loop(small, averaged, bias):
    rows = np.random.default_rng(0).integers(300, size=700)
    W, total = np.zeros((10, 785)), np.zeros((10, 785))
    for row in rows:
        x, y = np.append(small.train.images[row] / 255, bias), small.train.labels[row]
        W = perceptron.update(W, x, y)
        total += W
    settings = Perceptron.preset("lecture", {"averaged": averaged, "bias": bias})
    learner = Perceptron.learner(settings, small.train, None)
    for part in np.split(rows, [1, 100, 333]):
        learner.learn(part, small.train.images[part])
    arrays = learner.model().arrays
    expected = total / len(rows) if averaged else W
    np.testing.assert_allclose(np.column_stack([arrays["W"], arrays["b"]]), expected, atol=1e-5)


def test_the_perceptron_stops_after_a_pass_with_no_update(small):
    history = trained("perceptron", small, "lecture", train_size=100, epochs=500).history
    assert (history.outcome, history.curve[-1].train.accuracy) == ("converged", 1)
    assert history.epoch < 50


def test_no_temperature_fits_better_than_the_fitted_one(small):
    model = trained("perceptron", small).model.calibrated(small.test)
    scores = model.scores(small.test.images).astype(float) / model.arrays["temperature"]
    losses = [log_loss(small.test.labels, formulas.softmax(scores * by)) for by in (0.98, 1, 1.02)]
    assert np.argmin(losses) == 1


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize("schedule", ["constant", "1/t"])
def test_softmax_steps_equal_autograd_with_torch_optimisers(small, optimizer, schedule):
    changes = {"optimizer": optimizer, "schedule": schedule, "l2": 0.03, "learning_rate": 0.01}
    learner = Softmax.learner(
        Softmax.preset("quick", changes), small.train, np.random.default_rng(0)
    )
    W, b = (torch.tensor(array, requires_grad=True) for array in (learner.W, learner.b))
    momentum = 0.9 * (optimizer == "momentum")
    rule = (
        torch.optim.Adam([W, b])
        if optimizer == "adam"
        else torch.optim.SGD([W, b], momentum=momentum)
    )
    for t, rows in enumerate(np.arange(160).reshape(5, 32), start=1):
        learner.learn(rows, small.train.images[rows])
        x, y = (
            torch.tensor(as_vectors(small.train.images[rows])),
            torch.tensor(small.train.labels[rows]),
        )
        rule.param_groups[0]["lr"] = 0.01 / t if schedule == "1/t" else 0.01
        rule.zero_grad()
        (torch.nn.functional.cross_entropy(x @ W.T + b, y) + 0.03 * (W**2).sum()).backward()
        rule.step()
    np.testing.assert_allclose(learner.W, W.detach(), atol=2e-5)
    np.testing.assert_allclose(learner.b, b.detach(), atol=2e-5)


def test_one_cycle_rises_to_the_rate_and_falls_to_nothing():
    settings = Softmax.preset("quick", {"learning_rate": 2})
    rates = [
        scheduled(settings.learning_rate, settings.schedule, t, 1000)
        for t in (1, 100, 200, 600, 1000)
    ]
    assert rates == pytest.approx([0, 1, 2, 1, 0], abs=0.01)


@pytest.mark.parametrize("kind", ["perceptron", "softmax"])
def test_the_lecture_models_have_no_bias(kind, small):
    assert not trained(kind, small, "lecture").model.arrays["b"].any()
