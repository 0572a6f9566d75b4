import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from digitpad.data import mnist
from digitpad.ink.drawing import Drawing, Stroke
from digitpad.ink.normalise import centre_of_mass, normalise_image, seen_by_models
from digitpad.ink.raster import cells_of, rasterise
from tests.helpers import SEVEN

point = st.tuples(st.integers(0, 100), st.integers(0, 100))
scribbles = st.lists(st.lists(point, min_size=1, max_size=6), min_size=1, max_size=3)


def drawing(lines, scale=1.0, shift=0.0):
    return Drawing(tuple(Stroke(np.array(line, float) * scale + shift) for line in lines))


@given(scribbles, st.floats(1e-3, 1e4), st.floats(-1e3, 1e3))
def test_size_and_place_change_nothing(lines, scale, shift):
    moved = seen_by_models(drawing(lines, scale, shift)).astype(int)
    assert abs(moved - seen_by_models(drawing(lines))).max() <= 1


def test_ink_fills_20_cells_and_is_centred_like_mnist():
    seen = seen_by_models(drawing([SEVEN], 5))
    digits = mnist.train_part().images[:2000].reshape(-1, 28, 28)
    assert (seen > 127).any(axis=1).sum() == 20
    assert centre_of_mass(seen) == pytest.approx(
        np.mean([*map(centre_of_mass, digits)], 0), abs=0.1
    )


@pytest.mark.parametrize("width", [1.0, 2.4, 5.0])
def test_a_stroke_of_two_points_is_joined_and_as_wide_as_its_pen(width):
    cells = rasterise([Stroke(np.array([[3, 10.3], [25, 10.3]]), width)])
    assert cells[:, 5:23].sum(axis=0) / 255 == pytest.approx(width, abs=0.05)


@pytest.mark.parametrize(
    "line", [[(3, 3)], [(3, 3), (3, 3)], [(1, 5), (9, 5)], [(0, 0), (1e-320, 0)]]
)
def test_a_dot_or_a_dash_is_centred(line):
    assert centre_of_mass(seen_by_models(drawing([line]))) == pytest.approx([14.5, 14.5], abs=0.1)


def test_painting_an_inked_cell_keeps_the_pens_width():
    small = drawing([SEVEN], 10, 0.5)
    before = seen_by_models(small).astype(int)
    after = seen_by_models(small.painted(small.strokes[0].points[3:4], 255))
    assert abs(after - before).sum() < 0.15 * before.sum()


def test_a_stroke_over_a_dataset_digit_leaves_its_size():
    image = mnist.train_part().images[0].reshape(28, 28)
    crossed = Drawing.of_digit(image).with_stroke(Stroke(np.array([[12.0, 14], [16, 14]])))
    assert np.corrcoef(seen_by_models(crossed).ravel(), cells_of(crossed).ravel())[0, 1] > 0.95


def test_blank_stays_blank():
    assert not seen_by_models(Drawing()).any()
    assert not seen_by_models(Drawing(picture=np.zeros((28, 28), np.uint8))).any()


def test_switched_off_the_models_see_the_pad():
    small = drawing([SEVEN], 9)
    assert np.array_equal(seen_by_models(small, normalise=False), cells_of(small))


def test_a_dataset_digit_is_normalised_only_once_touched():
    image = np.zeros((28, 28), np.uint8)
    image[1:6, 1:3] = 200
    untouched = Drawing.of_digit(image)
    assert np.array_equal(seen_by_models(untouched), image)
    assert seen_by_models(untouched.painted(np.array([[1.5, 6.5]]), 255)).any(axis=1).sum() == 20


def test_normalising_leaves_nearly_all_of_mnist_as_it_is():
    digits = mnist.train_part().images[:500].reshape(-1, 28, 28)
    assert np.mean([np.array_equal(normalise_image(digit), digit) for digit in digits]) > 0.95
