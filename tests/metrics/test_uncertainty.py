import pytest
from scipy.stats import binomtest

from digitpad.metrics.uncertainty import accuracy_text, interval_text, with_interval


@pytest.mark.parametrize("right, total", [(1, 1), (0, 1), (28, 30), (998, 999), (4900, 5000)])
def test_an_interval_is_never_narrower_than_wilsons(right, total):
    low, high = binomtest(right, total).proportion_ci(method="wilson")
    start, end = map(float, interval_text(right / total, total).rstrip("%").split("–"))
    assert -1e-6 < 100 * low - start < 1
    assert -1e-6 < end - 100 * high < 1


def test_only_a_small_set_has_its_count_and_interval():
    assert with_interval(1, 1) == "100% of 1 (20–100%)"
    assert with_interval(0.98, 1000) == "98.0%"
    assert with_interval(float("nan"), 0) == "n/a"


def test_a_mistake_is_never_rounded_away():
    assert (accuracy_text(4999 / 5000), accuracy_text(0.996, 0)) == ("99.9%", "99%")
