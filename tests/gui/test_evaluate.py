import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from sklearn.metrics import confusion_matrix
from sklearn.neighbors import KNeighborsClassifier

from digitpad.data import mnist
from digitpad.state.entry import Entry
from tests.gui.driver import CTRL, click, pixels_of, press
from tests.helpers import trained


def test_a_cell_shows_its_digits_and_a_mistake_stays_that_mistake_on_the_pad(
    window, until, verdict
):
    tab, test, evaluator = window.evaluate, mnist.test_part(), window.workspace.evaluator
    press(window, "4", CTRL)
    click(tab.picker.buttons["softmax"])
    until(lambda: evaluator.current and evaluator.current.complete)
    answers = window.workspace.models["softmax"].run.model.scores(test.images).argmax(axis=1)

    click(tab.view.matrix.viewport(), tab.view.matrix.cell_box(7, 2).center().toPoint())
    rows = np.flatnonzero((test.labels == 7) & (answers == 2))
    assert np.array_equal(tab.view.digits.rows - 60_000, rows)
    assert (pixels_of(tab.view.digits)[:, :120].max(axis=2) < 40).sum() > 3000
    click(tab.view.digits.viewport(), QPoint(90, 30))
    assert verdict() == "2"
    assert np.array_equal(window.workspace.predictions.seen.ravel(), test.images[rows[1]])

    QTest.keyClick(tab.view.matrix, Qt.Key.Key_Right)
    assert "labelled 7 and classified as 3" in tab.view.caption.text()
    counts = pixels_of(tab.view.matrix)
    click(tab.view.units.buttons["shares"])
    assert not np.array_equal(pixels_of(tab.view.matrix), counts)


def test_a_slow_model_fills_in_and_another_models_matrix_is_never_shown(window, until):
    tab, evaluator = window.evaluate, window.workspace.evaluator
    press(window, "4", CTRL)
    until(lambda: tab.view.matrix.confusion)
    click(tab.picker.buttons["knn"])
    assert tab.view.matrix.confusion is None
    until(lambda: evaluator.current)
    assert "of the first" in tab.detail.text()
    click(tab.stop)
    so_far = tab.view.matrix.confusion.total
    click(tab.picker.buttons["softmax"])  # the worker has had its turn once this is done
    until(lambda: evaluator.current and evaluator.current.complete)
    click(tab.picker.buttons["knn"])
    assert (tab.view.matrix.confusion.total, tab.stop.text()) == (so_far, "Resume")
    click(tab.stop)
    until(lambda: tab.view.matrix.confusion.total == 10_000)
    assert not tab.stop.isVisible()
    last = window.workspace.models["knn"].run.model.scores(mnist.test_part().images[-200:])
    assert np.array_equal(evaluator.current.results.answers[-200:], last.argmax(axis=1))


def test_k_and_the_weights_change_the_whole_matrix_at_once(window, until, verdict, small):
    tab, workspace, test = window.evaluate, window.workspace, mnist.test_part()
    original = Entry(trained("knn", small, validation=0), "small")
    workspace.use(original)
    window.tabs.setCurrentWidget(tab)
    adjustments, evaluator = tab.adjustments["knn"], workspace.evaluator

    def as_scikit_learn_has_it(**settings):
        peer = KNeighborsClassifier(**settings).fit(small.train.images / 255, small.train.labels)
        counts = confusion_matrix(test.labels, peer.predict(test.images / 255))
        return np.array_equal(tab.view.matrix.confusion.counts, counts)

    until(lambda: evaluator.current and evaluator.current.complete)
    QTest.keyClick(adjustments.controls["k"], Qt.Key.Key_End)
    assert as_scikit_learn_has_it(n_neighbors=50)
    click(adjustments.controls["weights"].buttons["inverse"])
    assert as_scikit_learn_has_it(n_neighbors=50, weights="distance")

    row = evaluator.current.results.in_cell(*tab.view.matrix.confusion.commonest_mistake)[0]
    workspace.pad.show_example(mnist.collection(), 60_000 + row)
    assert verdict() == str(evaluator.current.results.answers[row])
    assert workspace.models.current.run.validation_text == "no validation set"

    click(adjustments.controls["p"].buttons["1"])
    assert tab.view.matrix.confusion is None
    click(adjustments.reset)
    assert workspace.models.current is original
    assert as_scikit_learn_has_it(n_neighbors=3)


def test_two_views_that_want_different_evaluations_both_get_them(window, until):
    workspace, evaluator = window.workspace, window.workspace.evaluator
    mnist_set = evaluator.request.collection
    requests = {
        kind: evaluator.request_for(workspace.models[kind], mnist_set, "test")
        for kind in ("perceptron", "softmax")
    }
    for kind, request in requests.items():
        evaluator.watch(kind, lambda request=request: [request])
    until(lambda: not evaluator.unread)
    for kind, request in requests.items():
        scores = workspace.models[kind].run.model.scores(mnist.test_part().images)
        assert np.array_equal(evaluator.of(request).results.answers, scores.argmax(axis=1))
    evaluator.unwatch("perceptron")
    assert evaluator.wanted() == [requests["softmax"]]
