import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from digitpad.metrics.confusion import Confusion, percent

digit = st.integers(0, 9)


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.lists(st.tuples(digit, digit), min_size=1, max_size=40))
def test_everything_equals_scikit_learn(pairs):
    labels, answers = np.array(pairs).T
    ours = Confusion.of(labels, answers)
    *theirs, _ = metrics.precision_recall_fscore_support(
        labels, answers, labels=range(10), zero_division=np.nan
    )
    assert np.array_equal(ours.counts, metrics.confusion_matrix(labels, answers, labels=range(10)))
    np.testing.assert_allclose([ours.precision, ours.recall, ours.f1], theirs)
    assert ours.accuracy == pytest.approx(metrics.accuracy_score(labels, answers))
    assert ours.macro_f1 == pytest.approx(metrics.f1_score(labels, answers, average="macro"))


def test_shares_and_missing_ratios():
    confusion = Confusion.of(np.array([4, 4, 4, 4, 4, 1]), np.array([4, 4, 4, 9, 9, 7]))
    assert confusion.commonest_mistake == (4, 9)
    assert percent(confusion.row_shares[4, 9]) == "40.0%"
    assert (percent(confusion.recall[9]), percent(confusion.f1[9])) == ("n/a", "0.0%")
