import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from digitpad.api.model import run_of
from digitpad.ink.drawing import Stroke
from digitpad.ink.number import digits_in, text_of
from digitpad.models.answers import answer_to
from tests.ink.test_pictures import X, Y, read
from tests.photos import ink, photo, written

SHADOW = 0.7 + 0.3 * np.tanh((X + 0.4 * Y - 320) / 40)

line = st.text("0123456789", min_size=1, max_size=5)


@given(st.lists(line, min_size=1, max_size=3), st.floats(0.9, 1.6), st.floats(-0.1, 0.1))
def test_strokes_split_into_the_digits_that_were_written(lines, pitch, slope):
    strokes = [Stroke(points) for points in written("\n".join(lines), pitch, slope)]
    digits = digits_in(strokes[::-1])
    assert text_of(digits, [0] * len(digits)) == "\n".join("0" * len(line) for line in lines)


@pytest.mark.parametrize("text", ["2026", "157\n8403", "96\n11\n58"])
def test_a_small_faint_number_on_a_shadowed_page(text):
    page = photo(0.4 * ink(text, height=40, pen=2, pitch=0.95, slope=0.06), light=SHADOW)
    digits, model = read(page).digits, run_of("cnn").model
    assert text_of(digits, [answer_to(model, digit.image).digit for digit in digits]) == text


def test_digits_that_touch_are_cut_apart():
    wide = np.repeat(ink("00", height=80, pen=4, at=(40, 100), pitch=0.6)[:, :240], 3, axis=1)[
        :, ::2
    ]
    assert len(read(photo(wide)).digits) == 2
