import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors
from torch.nn import functional

from digitpad.explain.paths import strongest_links, strongest_units
from digitpad.explain.unit_statistics import unit_statistics
from digitpad.models.answers import answer_to
from digitpad.models.mlp import Mlp
from digitpad.models.registry import KINDS
from tests.helpers import trained


def random_mlp(seed, **changes):
    settings = Mlp.preset("quick", changes)
    return Mlp(settings, Mlp.untrained(settings, np.random.default_rng(seed)))


@pytest.mark.parametrize("kind", KINDS)
def test_the_inside_has_the_models_own_answer(small, kind):
    model = trained(kind, small, deskew=True, train_size=300).model
    for image in small.test.images[:5]:
        inside, answer = model.inside(image), answer_to(model, image)
        assert inside.digit == answer.digit
        np.testing.assert_allclose(inside.probabilities, answer.probabilities, atol=1e-5)


@pytest.mark.parametrize("kind", ["perceptron", "softmax"])
@pytest.mark.parametrize("scale", [1, 1e4])
def test_evidence_sums_to_the_score_and_exponentials_to_the_probabilities(small, kind, scale):
    model, image = trained(kind, small, blur=True).model, small.test.images[0]
    model = type(model)(model.settings, model.arrays | {"W": model.arrays["W"] * np.float32(scale)})
    inside, answer = model.inside(image), answer_to(model, image)
    np.testing.assert_allclose(inside.terms.sum(1) + inside.b, answer.scores, atol=1e-4 * scale)
    shares = inside.exponentials / inside.exponentials.sum()
    np.testing.assert_allclose(shares, answer.probabilities, atol=1e-5)


@pytest.mark.parametrize("weights", ["uniform", "inverse", "softmax"])
@pytest.mark.parametrize("p", [1, 2, 3])
def test_neighbours_are_scikit_learns_and_their_votes_sum_to_the_probabilities(small, weights, p):
    model = trained("knn", small, k=7, p=p, weights=weights, validation=0).model
    x, image = small.train.images / 255, small.test.images[8]
    inside = model.inside(image)
    [distances], [rows] = NearestNeighbors(n_neighbors=7, p=p).fit(x).kneighbors([image / 255])
    assert np.array_equal(inside.images, small.train.images[rows])
    np.testing.assert_allclose(inside.distances, distances)
    np.testing.assert_allclose(np.linalg.norm(inside.x - inside.compared, p, 1), distances, 1e-5)
    totals = np.bincount(inside.labels, inside.votes, 10)
    np.testing.assert_allclose(totals, answer_to(model, image).probabilities)
    [place] = PCA(2, svd_solver="arpack", random_state=0).fit(x).transform([image / 255])
    np.testing.assert_allclose(abs(inside.own_place), abs(place), atol=1e-3)


def test_feature_maps_are_torchs_convolutions(small):
    inside = (model := trained("cnn", small, train_size=200).model).inside(small.test.images[0])
    h = torch.tensor(inside.x).view(1, 28, 28)
    for layer, (W, maps) in enumerate(zip(inside.filters, inside.maps, strict=True), start=1):
        b = torch.tensor(model.arrays[f"b{layer}"])
        h = functional.conv2d(h, torch.tensor(W), b, padding="same").relu()
        np.testing.assert_allclose(maps, h, atol=1e-5)
        h = functional.max_pool2d(h, 2)


def test_a_unit_switched_off_is_a_unit_with_no_weights_out(small):
    model, image = random_mlp(0, hidden="20,10", activation="sigmoid"), small.test.images[0]
    cut = {name: array.copy() for name, array in model.arrays.items()}
    cut["W2"][:, 4] = cut["W3"][:, 7] = 0
    inside = model.inside(image).switched_off(frozenset({(0, 4), (1, 7)}))
    np.testing.assert_allclose(
        inside.z[-1], answer_to(Mlp(model.settings, cut), image).scores, 1e-5
    )


def test_the_census_finds_dead_units_and_favourite_digits(small):
    model, images, rows = random_mlp(0, hidden="6,5"), small.train.images, np.arange(100, 1000)
    model.arrays["b1"][:] = [0, 0, -100, 0, 0, 0]
    *_, statistics = unit_statistics(model, images, rows)
    h = np.maximum(images[rows] / 255 @ model.arrays["W1"].T + model.arrays["b1"], 0)
    assert np.flatnonzero(statistics.dead[0]).tolist() == [2]
    assert statistics.favourites[0][0].tolist() == rows[np.argsort(-h[:, 0])[:8]].tolist()
    assert [f.shape for f in statistics.favourites] == [(6, 8), (5, 8)]


@given(st.lists(st.integers(1, 40), min_size=1, max_size=6), st.integers(0, 99))
def test_paths_join_shown_units_with_their_true_terms(small, hidden, seed):
    inside = random_mlp(seed, hidden=hidden, activation="tanh").inside(small.test.images[seed])
    shown = strongest_units(inside, 8)
    assert [*map(len, shown)] == [min(8, width) for width in hidden]
    assert abs(inside.weights[-1][inside.digit] * inside.h[-1]).argmax() in shown[-1]
    for layer, links in enumerate(strongest_links(inside, shown, 16)):
        for source, target, term in links:
            assert source in shown[layer]
            assert term == inside.weights[layer + 1][target, source] * inside.h[layer][source]
    assert inside.digit in [link.target for link in links]
