"""The algorithms against scikit-learn, scipy, torch and the syllabus's worked example."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy import special
from scipy.spatial.distance import cdist
from sklearn.metrics import confusion_matrix, fbeta_score
from sklearn.neighbors import KNeighborsClassifier
from torch.nn.functional import cross_entropy

from digitpad.algorithms import knn, metrics, mlp, perceptron, softmax

SCORES = np.array([-1.24, -4.30, -0.68, 3.62, -5.61, -1.94, -5.56, -6.86, -0.08, -3.69])
PER_CENT = [0.74, 0.03, 1.29, 95.1, 0.01, 0.37, 0.01, 0.00, 2.35, 0.06]

generators = st.integers(0, 10**6).map(np.random.default_rng)
norms = st.sampled_from([1, 2, 3, np.inf])


def read_only(*arrays):
    """A function that changes its input then raises."""
    for array in arrays:
        array.flags.writeable = False
    return arrays


def test_the_worked_perceptron_example():
    W, x = read_only(np.column_stack([SCORES, np.zeros(10)]), np.array([1, 0.5]))
    assert perceptron.predict(W, x) == 3
    assert np.array_equal(perceptron.update(W, x, 3), W)
    W = W.copy()
    W[8, 0] = 3.87
    change = perceptron.update(*read_only(W, x), 3) - W
    np.testing.assert_allclose(change, np.outer([0, 0, 0, 1, 0, 0, 0, 0, -1, 0], x))


def test_the_perceptron_gives_a_tie_to_the_smaller_class_and_takes_uint8():
    W, x = np.zeros((3, 2), int), np.array([200, 7], np.uint8)
    assert perceptron.update(W, x, 2).tolist() == [[-200, -7], [0, 0], [200, 7]]


@given(generators)
def test_the_perceptron_converges_on_separable_examples(rng):
    y = rng.integers(4, size=30)
    X = np.eye(4)[y] + rng.uniform(-0.4, 0.4, (30, 4))
    W = perceptron.train(*read_only(X, y), classes=4)
    assert np.array_equal((X @ W.T).argmax(axis=1), y)


def test_the_worked_softmax_example():
    per_cent = 100 * softmax.softmax(SCORES[None])[0]
    assert [round(p, 1 if p > 10 else 2) for p in per_cent.tolist()] == PER_CENT
    step = -softmax.gradient(SCORES[:, None], np.ones((1, 1)), np.array([3]))
    assert (round(step[3, 0], 3), round(step[8, 0], 4)) == (0.049, -0.0235)


def test_softmax_takes_uint8():
    A = np.array([[0, 3, 5]], np.uint8)
    np.testing.assert_allclose(softmax.softmax(A), special.softmax([[0.0, 3.0, 5.0]]))


@given(generators, st.sampled_from([0.1, 1, 10_000]), st.integers(1, 6), st.integers(2, 12))
def test_softmax_regression_equals_torch_at_any_scale(rng, scale, count, classes):
    W, X, y = read_only(
        rng.normal(0, scale, (classes, 5)),
        rng.integers(256, size=(count, 5), dtype=np.uint8),
        rng.integers(classes, size=count),
    )
    weights = torch.tensor(W, requires_grad=True)
    scores = torch.tensor(X).double() @ weights.T
    loss = cross_entropy(scores, torch.tensor(y))
    loss.backward()
    probabilities = softmax.softmax(*read_only(X @ W.T))
    np.testing.assert_allclose(probabilities, scores.softmax(dim=1).detach(), atol=1e-9)
    assert softmax.loss(W, X, y) == pytest.approx(loss.item())
    np.testing.assert_allclose(softmax.gradient(W, X, y), weights.grad, atol=1e-9)


@given(generators, st.sampled_from([1, 1000]), st.sampled_from([0, 0.5]), st.integers(1, 6))
def test_backpropagation_equals_autograd(rng, scale, dropout, count):
    arrays = read_only(*(rng.normal(0, scale, shape) for shape in [(7, 5), 7, (3, 7), 3]))
    X, y, mask = read_only(
        rng.normal(size=(count, 5)),
        rng.integers(3, size=count),
        mlp.dropout_mask((count, 7), dropout, rng),
    )
    W1, b1, W2, b2 = (torch.tensor(array, requires_grad=True) for array in arrays)
    scores = ((torch.tensor(X) @ W1.T + b1).relu() * torch.tensor(mask)) @ W2.T + b2
    expected = torch.autograd.grad(cross_entropy(scores, torch.tensor(y)), [W1, b1, W2, b2])
    options = {"mask": mask} if dropout else {}
    probabilities = mlp.forward(*arrays, X, **options)
    np.testing.assert_allclose(probabilities, scores.softmax(dim=1).detach(), atol=1e-9)
    for ours, theirs in zip(mlp.gradients(*arrays, X, y, **options), expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-9)


def test_dropout_drops_that_share_and_keeps_the_mean():
    mask = mlp.dropout_mask((300, 300), 0.8, np.random.default_rng(0))
    assert (mask == 0).mean() == pytest.approx(0.8, abs=0.01)
    assert mask.mean() == pytest.approx(1, abs=0.03)


@given(generators, norms)
def test_distances_between_uint8_images_equal_scipys(rng, p):
    X, x = read_only(*(rng.integers(256, size=shape, dtype=np.uint8) for shape in [(6, 9), 9]))
    np.testing.assert_allclose(knn.distances(X, x, p), cdist(X, [x], "minkowski", p=p)[:, 0])


@given(generators, norms, st.integers(1, 20), st.sampled_from(["uniform", "inverse", "softmax"]))
def test_votes_equal_scikit_learns(rng, p, k, weights):
    X, labels = read_only(rng.normal(size=(20, 4)), rng.permutation(20) % 10)
    theirs = {"uniform": "uniform", "inverse": "distance", "softmax": lambda d: np.exp(-d)}
    peer = KNeighborsClassifier(k, p=p, weights=theirs[weights], algorithm="kd_tree").fit(X, labels)
    for x in (rng.normal(size=4), X[3]):
        ours = knn.vote(*read_only(knn.distances(X, x, p)), labels, k, weights)
        np.testing.assert_allclose(ours, peer.predict_proba([x])[0], atol=1e-9)


def test_equal_distances_go_to_the_earlier_example_and_equal_votes_to_the_smaller_class():
    distances = np.tile([2.0, 1.0], 50)
    assert knn.nearest(distances, 3).tolist() == [1, 3, 5]
    assert knn.vote(np.array([1.0, 2.0]), np.array([8, 2]), 2, "uniform").argmax() == 2


def test_neighbours_at_distance_zero_share_all_the_weight():
    shares = knn.vote(np.array([0, 1e-9, 0]), np.array([4, 1, 7]), 3, "inverse")
    assert shares[[4, 1, 7]].tolist() == [0.5, 0, 0.5]


@pytest.mark.parametrize("distances", [np.array([5000.0, 5001.0]), np.array([3, 4], np.uint8)])
def test_softmax_votes_depend_only_on_the_differences_between_distances(distances):
    shares = knn.vote(distances, np.array([0, 1]), 2, "softmax", classes=2)
    np.testing.assert_allclose(shares, special.softmax([0, -1]))


@given(generators, st.sampled_from([0, 0.5, 1, 2]), st.integers(1, 40))
def test_f_scores_equal_scikit_learns(rng, beta, count):
    y = rng.integers(10, size=count, dtype=np.uint8)
    answers = np.where(rng.random(count) < 0.5, y, rng.integers(10, size=count))
    C = metrics.confusion(*read_only(y, answers))
    assert np.array_equal(C, confusion_matrix(y, answers, labels=range(10)))
    for average in ("micro", "macro"):
        expected = fbeta_score(y, answers, beta=beta, average=average, zero_division=0)
        assert metrics.f_score(*read_only(C), beta, average) == pytest.approx(expected)


def test_an_unknown_option_is_refused():
    with pytest.raises(ValueError, match="'distance'"):
        knn.vote(np.ones(1), np.zeros(1, int), 1, "distance")
    with pytest.raises(ValueError, match="'weighted'"):
        metrics.f_score(np.eye(2), 1, "weighted")
