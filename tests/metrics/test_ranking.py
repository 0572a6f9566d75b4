import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.calibration import calibration_curve

from digitpad.charts.threshold import ThresholdCharts
from digitpad.metrics.calibration import Calibration
from digitpad.metrics.ranking import Ranking

score = st.sampled_from([0, 0.1, 1 / 3, 0.5, 0.7, 1]) | st.floats(0, 1)  # many ties
cases = st.lists(st.tuples(st.booleans(), score), min_size=1, max_size=40).map(
    lambda pairs: (np.array([p[0] for p in pairs]), np.array([p[1] for p in pairs], float))
)


@given(cases)
def test_the_curves_and_their_areas_equal_scikit_learn(case):
    ours, is_positive = Ranking(*case), case[0]
    if not is_positive.any():
        assert np.isnan([ours.average_precision, ours.roc_area]).all()
        return
    precision, recall, thresholds = metrics.precision_recall_curve(*case)
    np.testing.assert_allclose(ours.curve.precision[1:], precision[-2::-1])
    np.testing.assert_allclose(ours.curve.recall, recall[::-1])
    np.testing.assert_array_equal(ours.thresholds[1:], thresholds[::-1])
    assert ours.average_precision == pytest.approx(metrics.average_precision_score(*case))
    if is_positive.all():
        assert np.isnan(ours.roc_area)
        return
    theirs = metrics.roc_curve(*case, drop_intermediate=False)
    np.testing.assert_allclose([ours.curve.false_positive_rate, ours.curve.recall], theirs[:2])
    assert ours.roc_area == pytest.approx(metrics.roc_auc_score(*case))


@given(cases, score)
def test_a_threshold_gives_the_table_and_the_errors_of_its_answers(case, threshold):
    ours, (is_positive, scores) = Ranking(*case), case
    called, counts = scores >= threshold, ours.at(threshold)
    table = metrics.confusion_matrix(is_positive, called, labels=[False, True])
    assert [counts.tn, counts.fp, counts.fn, counts.tp] == table.ravel().tolist()
    wrong = called & ~is_positive, ~called & is_positive
    for places, expected in zip(ours.errors_at(threshold), wrong, strict=True):
        assert sorted(places) == np.flatnonzero(expected).tolist()
        assert (np.diff(abs(scores[places] - threshold)) >= 0).all()


@given(cases, st.sampled_from([0.25, 1, 3]))
def test_no_threshold_beats_the_best(case, beta):
    def f(threshold):
        return metrics.fbeta_score(case[0], case[1] >= threshold, beta=beta, zero_division=0)

    assert f(Ranking(*case).best_threshold(beta)) == pytest.approx(max(map(f, set(case[1]))))


@given(cases)
def test_the_reliability_diagram_equals_scikit_learn(case):
    ours, (right, sure) = Calibration.of(*case), calibration_curve(*case, n_bins=10)
    used = ours.counts > 0
    np.testing.assert_allclose([ours.accuracy[used], ours.confidence[used]], [right, sure])
    assert ours.error == pytest.approx(np.average(abs(right - sure), weights=ours.counts[used]))


@given(cases, st.booleans(), score, score)
def test_the_charts_count_everyone_and_a_drag_gives_a_threshold(case, zoomed, x, y):
    charts = ThresholdCharts(Ranking(*case), "3", "mlp", zoomed)
    assert [bars.y.sum() for bars in charts.histograms.marks] == [(~case[0]).sum(), case[0].sum()]
    assert {charts.threshold_near(chart, x, y) for chart in (1, 2)} <= set(case[1])
    assert 0 <= charts.nudged(x, -1) <= charts.nudged(x, 1) <= 1
