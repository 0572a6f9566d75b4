import numpy as np

from digitpad.ink.drawing import Drawing, Stroke
from digitpad.ink.normalise import seen_by_models
from digitpad.ink.raster import cells_of

BAR = Stroke(np.array([[2.0, 14], [26, 14]]))


def test_the_eraser_cuts_a_stroke_in_two():
    cut = Drawing((BAR,)).erased(np.array([[14.0, 0], [14, 28]]), 1.5)
    assert len(cut.strokes) == 2
    assert not cells_of(cut)[:, 13:15].any()
    assert cells_of(cut)[14, [4, 24]].tolist() == [255, 255]


def test_erased_ink_has_no_part_in_normalising():
    stray = Stroke(np.array([[1.0, 1], [3, 2]]))
    cleaned = Drawing((BAR, stray)).erased(stray.points, 1)
    assert np.array_equal(seen_by_models(cleaned), seen_by_models(Drawing((BAR,))))
    assert cleaned.erased(BAR.points, 1).is_blank


def test_an_eraser_that_misses_leaves_a_dataset_digit_untouched():
    image = np.zeros((28, 28), np.uint8)
    image[20, 5] = 99
    digit = Drawing.of_digit(image)
    assert digit.erased(np.array([[20.5, 5.5]]), 1) is digit
    assert digit.erased(np.array([[5.5, 20.5]]), 1).is_blank
    assert image[20, 5] == 99


def test_painting_fills_just_the_cells_passed_through():
    cells = cells_of(Drawing().painted(np.array([[2.5, 7.5], [5.5, 7.5]]), 255))
    assert np.argwhere(cells).tolist() == [[7, 2], [7, 3], [7, 4], [7, 5]]
