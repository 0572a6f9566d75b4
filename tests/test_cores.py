import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from digitpad.cores import in_parts


@given(st.integers(1, 200), st.integers(1, 50))
def test_parts_cover_everything_once_in_order_even_inside_other_parts(count, most):
    def copied(items):
        assert len(items) <= most
        return np.concatenate(in_parts(lambda part: items[part], len(items), 3))

    items = np.arange(count)
    assert np.array_equal(np.concatenate(in_parts(lambda s: copied(items[s]), count, most)), items)
