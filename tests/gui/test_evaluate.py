import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from digitpad.data import mnist
from tests.gui.driver import CTRL, click, pixels_of, press


def test_a_cell_shows_its_digits_and_a_mistake_stays_that_mistake_on_the_pad(
    window, until, verdict
):
    tab, test, evaluator = window.evaluate, mnist.test_part(), window.workspace.evaluator
    press(window, "2", CTRL)
    click(tab.picker.buttons["softmax"])
    until(lambda: evaluator.current and evaluator.current.complete)
    answers = window.workspace.shelf["softmax"].run.model.scores(test.images).argmax(axis=1)

    click(tab.matrix, tab.matrix.cell_box(7, 2).center().toPoint())
    rows = np.flatnonzero((test.labels == 7) & (answers == 2))
    assert np.array_equal(tab.digits.rows, rows)
    assert (pixels_of(tab.digits)[:, :120].max(axis=2) < 40).sum() > 3000
    click(tab.digits.viewport(), QPoint(90, 30))
    assert verdict() == "2"
    assert np.array_equal(window.workspace.reader.seen.ravel(), test.images[rows[1]])

    QTest.keyClick(tab.matrix, Qt.Key.Key_Right)
    assert "labelled 7 and read as 3" in tab.caption.text()
    counts = pixels_of(tab.matrix)
    click(tab.units.buttons["shares"])
    assert not np.array_equal(pixels_of(tab.matrix), counts)


def test_a_slow_model_fills_in_and_another_models_matrix_is_never_shown(window, until):
    tab, evaluator = window.evaluate, window.workspace.evaluator
    press(window, "2", CTRL)
    until(lambda: tab.matrix.confusion)
    click(tab.picker.buttons["knn"])
    assert tab.matrix.confusion is None
    until(lambda: evaluator.current)
    assert "of the first" in tab.detail.text()
    until(lambda: tab.matrix.confusion.total == 10_000)
