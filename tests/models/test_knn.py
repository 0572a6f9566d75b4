import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

from digitpad.algorithms import knn
from digitpad.data import mnist
from digitpad.models import stored_examples
from digitpad.models.knn import vote
from digitpad.models.search.index import Index
from digitpad.runs import model_file
from tests.helpers import trained


def brute_force(points, queries, k, p):
    return [knn.nearest(knn.distances(points, x, p), k) for x in queries]


@pytest.mark.parametrize(
    "n, k, p, weights, per_cent",
    [
        (100, 1, 2, "uniform", 73.6),
        (100, 3, 2, "uniform", 66.8),
        (1000, 1, 2, "uniform", 90.4),
        (1000, 5, 1, "uniform", 87.0),
        (1000, 5, 2, "uniform", 88.4),
        (1000, 5, 3, "uniform", 89.4),
        (5000, 1, 2, "uniform", 94.4),
        (5000, 9, 2, "uniform", 92.8),
        (5000, 9, 2, "inverse", 93.0),
        (5000, 9, 2, "softmax", 94.0),
    ],
)
def test_the_table_of_strakas_npfl129_exercise(n, k, p, weights, per_cent):
    first = mnist.train_part()[: n + 500]
    x = MinMaxScaler().fit_transform(first.images)
    points, queries, labels, truth = train_test_split(
        x, first.labels, test_size=500, random_state=42
    )
    rows, distances = Index(points).search(queries, k, p)
    answers = vote(labels[rows], distances, weights, 10).argmax(axis=1)
    assert 100 * (answers == truth).mean() == pytest.approx(per_cent)


@pytest.mark.parametrize("p", [1, 2, 3])
@pytest.mark.parametrize(
    "weights, theirs",
    [("uniform", "uniform"), ("inverse", "distance"), ("softmax", lambda d: np.exp(-d))],
)
def test_votes_equal_scikit_learns(small, p, weights, theirs):
    model = trained("knn", small, k=4, p=p, weights=weights, validation=0).model
    peer = KNeighborsClassifier(4, p=p, weights=theirs).fit(
        small.train.images / 255, small.train.labels
    )
    queries = small.test.images[:25]
    np.testing.assert_allclose(model.scores(queries), peer.predict_proba(queries / 255), atol=1e-6)


@given(
    st.integers(0, 10**6),
    st.sampled_from([1, 2, 3, math.inf]),
    st.sampled_from(["digits", "noise", "few levels", "nearly equal", "flat", "floats"]),
    st.integers(1, 400),
)
def test_the_index_finds_exactly_what_brute_force_finds(seed, p, sort, n):
    rng = np.random.default_rng(seed)
    shape = (n + 4, 784 if sort == "digits" else rng.choice([2, 50, 784]))
    pool = {
        "digits": lambda: mnist.test_part().images[rng.integers(10_000, size=n + 4)],
        "noise": lambda: rng.integers(256, size=shape, dtype=np.uint8),
        "few levels": lambda: (rng.random(shape) < 0.02).astype(np.uint8) * 255,
        "nearly equal": lambda: rng.integers(254, 256, size=shape, dtype=np.uint8),
        "flat": lambda: rng.integers(0, 250, (n + 4, 1), np.uint8) + rng.integers(0, 3, shape, "B"),
        "floats": lambda: rng.normal(3, 10, shape),
    }[sort]()
    pool[0] = 0
    points, queries, k = (
        pool[rng.integers(n, size=n)],
        pool[[0, 1, -2, -1]],
        rng.integers(1, min(n, 20) + 1),
    )
    rows, distances = Index(points).search(queries, k, p)
    assert np.array_equal(rows, brute_force(points, queries, k, p))
    every = np.linalg.norm(points[None].astype(float) - queries[:, None], ord=p, axis=2)
    np.testing.assert_allclose(distances, np.sort(every)[:, :k])


@pytest.mark.parametrize("p", [1, 2, 3, math.inf])
def test_the_index_is_exact_among_many_digits_and_for_many_neighbours(p, monkeypatch):
    points, queries = mnist.train_part().images[:4000], mnist.test_part().images[:12]
    monkeypatch.setattr("digitpad.models.search.index._BOUNDS_AT_ONCE", 20_000)
    monkeypatch.setattr("digitpad.models.search.index._FEWEST_QUERIES", 1)
    rows, distances = Index(points).search(queries, 50, p)
    assert np.array_equal(rows, brute_force(points, queries, 50, p))
    assert np.array_equal(Index(points).search(queries, 3, p)[1], distances[:, :3])


def test_ties_go_to_the_earlier_example_and_the_smaller_digit():
    points = np.array([[9], [3], [7], [3], [7]], np.uint8)
    assert Index(points).search(np.array([[5]], np.uint8), 3, 2)[0].tolist() == [[1, 2, 3]]
    assert vote(np.array([[8, 2]]), np.array([[1.0, 2.0]]), "uniform", 10).argmax() == 2


def test_neighbours_at_distance_zero_take_all_the_weight():
    shares = vote(np.array([[4, 7, 1]]), np.array([[0, 0, 1e-9]]), "inverse", 10)[0]
    assert shares[[4, 7, 1]].tolist() == [0.5, 0.5, 0]


def test_the_ready_made_model_answers_exactly_without_building_its_index(small, monkeypatch):
    path = model_file.ready_made_path("knn")
    noise = np.random.default_rng(0).integers(256, size=(2, 784), dtype=np.uint8)
    queries = np.vstack([small.test.images[:10], small.train.images[:3], noise, noise[:1] * 0])
    indexed = model_file.load(path).model
    expected = indexed.findings(np.vstack([queries, queries]))[: len(queries)]
    monkeypatch.setattr(stored_examples, "Index", None)
    model = model_file.load(path).model
    model.prepare()
    assert np.array_equal(model.findings(queries), expected)
    assert np.array_equal(model.scores(queries), indexed.scores_from(expected))
    other = type(model)(model.settings.changed(blur=False), model.arrays)
    with pytest.raises(TypeError):  # the sketches are not of its points, so it needs an index
        other.prepare()
