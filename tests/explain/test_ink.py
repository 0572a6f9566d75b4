import numpy as np
import pytest

from digitpad.explain.change import smallest_change
from digitpad.explain.cover import cover_each_patch
from digitpad.models.answers import answer_to
from digitpad.models.registry import KINDS
from tests.helpers import trained


def finished(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


@pytest.fixture(scope="module", params=KINDS)
def model(request, small):
    return trained(request.param, small, deskew=request.param == "mlp").model


def test_each_patch_has_the_answer_of_the_image_with_that_patch_covered(model, small):
    covered = finished(cover_each_patch(model, small.test.images[0]))
    assert covered.importance.any()
    for (row, column), answer in zip(covered.centres, covered.answers, strict=True):
        image = small.test.images[0].reshape(28, 28).copy()
        image[max(0, row - 2) : row + 3, max(0, column - 2) : column + 3] = 0
        assert answer_to(model, image).digit == answer


def test_only_the_ink_that_a_model_looks_at_matters(small):
    softmax, W = KINDS["softmax"], np.zeros((10, 784), np.float32)
    W[5, 14 * 28 + 14] = 3
    model = softmax(softmax.preset("quick"), {"W": W, "b": np.zeros(10, np.float32)})
    covered = finished(cover_each_patch(model, np.full(784, 255, np.uint8)))
    assert (covered.digit, covered.lead, covered.importance[14, 14]) == (5, 3, 3)
    assert not covered.importance[:10].any()


@pytest.mark.parametrize("row, wanted", [(0, 3), (1, 7), (2, 0), (3, 6)])
def test_the_change_turns_the_answer_and_is_smaller_than_any_such_digit(model, small, row, wanted):
    image = small.test.images[row]
    change = finished(smallest_change(model, image, wanted, small.train))
    assert answer_to(model, change.after).digit == wanted
    whole = abs(small.train.images[small.train.labels == wanted] / 255 - image / 255).sum(axis=1)
    assert 0 < abs(change.difference).sum() < 0.85 * whole.min()


def test_no_change_is_needed_for_the_present_answer_and_none_is_made_up(small):
    softmax, image = KINDS["softmax"], small.test.images[0]
    blank = softmax(settings := softmax.preset("quick"), softmax.untrained(settings, None))
    assert not finished(smallest_change(blank, image, 0, small.train)).difference.any()
    assert finished(smallest_change(blank, image, 4, small.train)).after is None


def test_the_answer_always_leads_even_when_the_nearest_neighbour_is_outvoted(small):
    model = trained("knn", small, k=15).model
    inside = next(i for i in map(model.inside, small.test.images) if i.labels[0] != i.digit)
    assert finished(cover_each_patch(model, (inside.x * 255).round().astype("B"))).lead >= 0
