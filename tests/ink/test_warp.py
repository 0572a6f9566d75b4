import numpy as np
import pytest
import torch
from torch.nn import functional

from digitpad.ink.drawing import Stroke
from digitpad.ink.raster import rasterise
from digitpad.ink.warp import as_squares, blurred, preprocessed, warped


def test_warping_equals_torchs_bilinear_sampling(small):
    squares = as_squares(small.test.images[:5] + np.uint8(1))
    x, y = np.random.default_rng(0).uniform(-20, 20, (2, 5, 28, 28)).astype(np.float32)
    grid = torch.tensor(np.stack([x, y], axis=-1) + 14) / 13.5 - 1
    expected = functional.grid_sample(torch.tensor(squares[:, None]), grid, align_corners=True)
    np.testing.assert_allclose(warped(squares, x, y), expected[:, 0], atol=0.01)


def test_blurring_is_the_binomial_filter(small):
    squares, taps = as_squares(small.test.images[:5]), torch.tensor([0.25, 0.5, 0.25])
    expected = functional.conv2d(
        torch.tensor(squares[:, None]), taps.outer(taps)[None, None], padding=1
    )
    np.testing.assert_allclose(blurred(squares), expected[:, 0], atol=1e-3)


@pytest.mark.parametrize("lean", [-6, 0, 4])
def test_deskewing_stands_a_leaning_line_up_in_the_middle(lean):
    image = rasterise([Stroke(np.array([[12.0 + lean, 4], [12 - lean, 22]]))])
    rows = preprocessed(image.reshape(1, -1), deskew=True, blur=False).reshape(28, 28)[8:21]
    assert rows @ np.arange(28) / rows.sum(axis=1) == pytest.approx(14, abs=0.25)


def test_deskewing_copes_with_blank_and_with_a_dash():
    images = np.zeros((2, 28, 28), np.uint8)
    images[1, 14, 5:24] = 255
    assert np.array_equal(preprocessed(images.reshape(2, -1), True, False), images.reshape(2, -1))


@pytest.mark.parametrize("columns", [7, 13, 21])
def test_even_width_is_the_geometric_mean_of_the_old_width_and_the_usual(columns):
    def width(image):
        return np.cov(np.arange(28), aweights=image.reshape(28, 28).sum(axis=0), bias=True) ** 0.5

    image = np.zeros((28, 28), np.uint8)
    image[4:24, 3 : 3 + columns] = 255
    evened = preprocessed(image.reshape(1, -1), deskew=False, blur=False, even_width=True)
    assert width(evened) == pytest.approx((width(image) * 4) ** 0.5, rel=0.05)
