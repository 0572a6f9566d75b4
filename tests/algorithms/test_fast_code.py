"""The models against the algorithms.

tests/models does the same for the perceptron's learner and for k-NN's index on awkward points.
"""

import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from digitpad.algorithms import knn, metrics, mlp, perceptron, softmax
from digitpad.data.examples import Examples, one_hot
from digitpad.metrics.confusion import Confusion
from digitpad.models.knn import Knn, KnnSettings
from digitpad.models.mlp import Mlp
from digitpad.models.perceptron import Perceptron
from digitpad.models.softmax import Softmax, gradients
from digitpad.models.stored_examples import as_arrays
from digitpad.training import learners

LAYERS = ["W1", "b1", "W2", "b2"]
generators = st.integers(0, 10**6).map(np.random.default_rng)


def test_the_perceptrons_steps_and_learner(small):
    settings = Perceptron.preset("lecture")
    model = Perceptron(settings, Perceptron.untrained(settings, None))
    learner = Perceptron.learner(settings, small.train, None)
    W = np.zeros((10, 784))
    for image, label in zip(small.train.images[:100], small.train.labels, strict=False):
        model = model.after(model.step(image, label, eta=1))
        W = perceptron.update(W, image / 255, label)
    learner.learn(np.arange(100), small.train.images[:100])
    np.testing.assert_allclose(model.arrays["W"], W, atol=1e-5)
    np.testing.assert_allclose(learner.model().arrays["W"], W, atol=1e-5)


@given(generators, st.integers(1, 8), st.integers(2, 26))
def test_the_softmax_gradient_with_its_bias_as_one_more_weight(rng, count, classes):
    W, X = rng.normal(size=(classes, 6)), rng.normal(size=(count, 6))
    X[:, -1] = 1
    y = rng.integers(classes, size=count)
    fast = gradients(W[:, :-1], W[:, -1], X[:, :-1], one_hot(y, classes), l2=0)
    np.testing.assert_allclose(np.column_stack(fast), softmax.gradient(W, X, y), atol=1e-9)


def test_the_softmax_learner_and_step(small):
    images, labels = small.train.images, small.train.labels
    learner = Softmax.learner(Softmax.preset("lecture"), small.train, np.random.default_rng(0))
    model = learner.model()
    W = model.arrays["W"]
    for t, rows in enumerate(np.arange(20).reshape(20, 1), start=1):
        learner.learn(rows, images[rows])
        model = model.after(model.step(images[rows[0]], labels[rows[0]], eta=1 / t))
        W = W - softmax.gradient(W, images[rows] / 255, labels[rows]) / t
    np.testing.assert_allclose(learner.model().arrays["W"], W, atol=1e-4)
    np.testing.assert_allclose(model.arrays["W"], W, atol=1e-4)


def test_the_mlps_answers_and_step(small):
    settings = Mlp.preset("lecture", {"hidden": [12]})
    model = Mlp(settings, Mlp.untrained(settings, np.random.default_rng(0)))
    for image, label in zip(small.train.images[:5], small.train.labels, strict=False):
        before, X = [model.arrays[name] for name in LAYERS], image[None] / 255
        probabilities = model.probabilities(model.scores(image))
        np.testing.assert_allclose(probabilities, mlp.forward(*before, X), atol=1e-5)
        model = model.after(model.step(image, label, eta=0.1))
        expected = mlp.gradients(*before, X, np.array([label]))
        for name, array, gradient in zip(LAYERS, before, expected, strict=True):
            np.testing.assert_allclose(model.arrays[name], array - 0.1 * gradient, atol=1e-5)


@pytest.mark.parametrize("dropout", [0, 0.3, 0.8])
def test_the_mlps_torch_learner(small, dropout):
    settings = Mlp.preset("lecture", {"hidden": [12], "dropout": dropout})
    learner = learners.start(Mlp, settings, small.train, np.random.default_rng(0))
    arrays = [learner.model().arrays[name] for name in LAYERS]
    same_draws = copy.deepcopy(learner.rng)
    for rows in np.arange(80).reshape(5, 16):
        learner.learn(rows, small.train.images[rows])
        mask = (same_draws.random((16, 12), np.float32) < 1 - dropout) / (1 - dropout)
        X, y = small.train.images[rows] / 255, small.train.labels[rows]
        steps = zip(arrays, mlp.gradients(*arrays, X, y, mask), strict=True)
        arrays = [array - settings.learning_rate * gradient for array, gradient in steps]
    for name, expected in zip(LAYERS, arrays, strict=True):
        np.testing.assert_allclose(learner.model().arrays[name], expected, atol=1e-5)


@given(
    generators,
    st.integers(1, 35),
    st.sampled_from([1, 2, 3, "inf"]),
    st.sampled_from(["uniform", "inverse", "softmax"]),
)
def test_knns_search_and_vote_among_ties_and_copies(rng, k, p, weights):
    pool = np.where(rng.random((12, 784)) < 0.005, 255, 0).astype(np.uint8)
    stored = Examples(pool[rng.integers(10, size=30)], rng.integers(10, size=30))
    model = Knn(KnnSettings(k=k, p=p, weights=weights), as_arrays(stored, np.ones(30, bool)))
    expected = [
        knn.vote(knn.distances(stored.images / 255, x, float(p)), stored.labels, k, weights)
        for x in pool / 255
    ]
    np.testing.assert_allclose(model.scores(pool), expected, atol=1e-9)


@given(generators, st.sampled_from([0, 0.5, 1, 2]), st.integers(1, 40), st.integers(2, 26))
def test_the_confusion_matrix_and_its_averages(rng, beta, count, classes):
    y = rng.integers(classes, size=count)
    answers = np.where(rng.random(count) < 0.5, y, rng.integers(classes, size=count))
    fast, C = Confusion.of(y, answers, classes), metrics.confusion(y, answers, classes)
    assert np.array_equal(fast.counts, C)
    assert fast.micro(beta)["f_beta"] == pytest.approx(metrics.f_score(C, beta, "micro"))
    assert fast.macro(beta)["f_beta"] == pytest.approx(metrics.f_score(C, beta, "macro"))
