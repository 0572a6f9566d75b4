import numpy as np
import pytest

from digitpad.explain.several_digits import digits_to_offer
from digitpad.ink.drawing import Stroke
from tests.photos import DOODLES, doodle, written


def offered(text):
    return digits_to_offer([Stroke(10 * line) for line in written(text)], is_familiar=False)


@pytest.mark.parametrize("text", ["12", "45", "78", "2026"])
def test_digits_side_by_side_are_offered_as_a_number(text):
    assert offered(text) == len(text)


def test_single_digits_and_doodles_are_not():
    rng = np.random.default_rng(0)
    assert not any(map(offered, "0123456789"))
    assert not any(digits_to_offer(doodle(name, rng).strokes, False) for name in DOODLES)
