import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics

from digitpad.metrics.confusion import Confusion
from digitpad.metrics.counts import percent

digit = st.integers(0, 9)


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.lists(st.tuples(digit, digit), min_size=1, max_size=40))
def test_everything_equals_scikit_learn(pairs):
    labels, answers = np.array(pairs).T
    ours = Confusion.of(labels, answers, 10)
    *theirs, _ = metrics.precision_recall_fscore_support(
        labels, answers, labels=range(10), zero_division=np.nan
    )
    assert np.array_equal(ours.counts, metrics.confusion_matrix(labels, answers, labels=range(10)))
    np.testing.assert_allclose(
        [ours.classes.precision, ours.classes.recall, ours.classes.f()], theirs
    )
    assert ours.accuracy == pytest.approx(metrics.accuracy_score(labels, answers))
    assert ours.macro_f1 == pytest.approx(metrics.f1_score(labels, answers, average="macro"))


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(
    st.lists(st.tuples(digit, digit), min_size=1, max_size=40),
    st.sampled_from([0.1, 0.5, 1, 2, 10]),
    st.none() | digit,
)
def test_f_beta_specificity_and_the_averages_equal_scikit_learn(pairs, beta, negative):
    labels, answers = np.array(pairs).T
    ours, options = Confusion.of(labels, answers, 10), {"beta": beta, "zero_division": np.nan}
    theirs = metrics.fbeta_score(labels, answers, labels=range(10), average=None, **options)
    np.testing.assert_allclose(ours.classes.f(beta), theirs)
    specificity = [
        metrics.recall_score(labels != d, answers != d, zero_division=np.nan) for d in range(10)
    ]
    np.testing.assert_allclose(ours.classes.specificity, specificity)
    positives = sorted({*labels, *answers} - {negative})
    for name, missing in (("micro", np.nan), ("macro", 0)) if positives else ():
        *theirs, _ = metrics.precision_recall_fscore_support(
            labels, answers, beta=beta, labels=positives, average=name, zero_division=missing
        )
        average = getattr(ours, name)(beta, negative)
        np.testing.assert_allclose([average[k] for k in ("precision", "recall", "f_beta")], theirs)
    assert ours.micro(beta)["f_beta"] == pytest.approx(ours.accuracy)
    wilson = binomtest(ours.right, ours.total).proportion_ci(method="wilson")
    assert ours.interval == pytest.approx(tuple(wilson))


def test_shares_and_missing_ratios():
    confusion = Confusion.of(np.array([4, 4, 4, 4, 4, 1]), np.array([4, 4, 4, 9, 9, 7]), 10)
    assert confusion.commonest_mistake == (4, 9)
    assert percent(confusion.row_shares[4, 9]) == "40.0%"
    assert (percent(confusion.classes.recall[9]), percent(confusion.classes.f()[9])) == (
        "n/a",
        "0.0%",
    )
