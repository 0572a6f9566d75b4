import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from digitpad.data.examples import Examples, split


def numbered(labels):
    return Examples(
        np.zeros((len(labels), 784), np.uint8), np.array(labels), np.arange(len(labels))
    )


@given(st.lists(st.integers(0, 9), min_size=2, max_size=80), st.integers(0, 99), st.data())
def test_parts_have_their_sizes_and_nothing_in_common(labels, seed, data):
    second = data.draw(st.integers(0, len(labels) - 1))
    first = data.draw(st.integers(1, len(labels) - second))
    a, b = split(numbered(labels), first, second, seed)
    assert (len(a), len(b), len({*a.mnist_rows, *b.mnist_rows})) == (first, second, first + second)
    assert np.array_equal(split(numbered(labels), 1, second, seed)[1].mnist_rows, b.mnist_rows)


def test_a_set_sorted_by_class_keeps_its_shares():
    a, b = split(numbered([3] * 80 + [8] * 20), 50, 10, seed=1)
    assert ((a.labels == 8).sum(), (b.labels == 8).sum()) == (10, 2)
