import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from digitpad.models.search.trees import TREES, search


@pytest.mark.parametrize("tree", TREES)
@given(st.integers(0, 999), st.integers(1, 120), st.sampled_from([1, 2, 3, 20]), st.integers(1, 12))
def test_a_tree_finds_what_brute_force_does_even_among_ties(tree, seed, count, dimensions, k):
    rng = np.random.default_rng(seed)
    points, x = np.split(rng.integers(0, 6, (count + 1, dimensions)).astype(float), [count])
    root = TREES[tree](points)
    found = search(root, points, x[0], k)
    assert found.rows == cdist(x, points)[0].argsort(kind="stable")[:k].tolist()
    assert min(k, count) <= found.measured <= count
    assert sorted(row for leaf in root.leaves() for row in leaf.rows) == [*range(count)]
    assert all(leaf.shape.distance(points[r]) < 1e-9 for leaf in root.leaves() for r in leaf.rows)
