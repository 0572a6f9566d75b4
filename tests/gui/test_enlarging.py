"""Plots on the full screen, and what their legends say."""

import time

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from digitpad.gui.widgets.enlarged import EnlargeButton, EnlargedPlot
from digitpad.gui.widgets.export import FORMS, picture_of
from tests.gui.driver import LEFT, click, drag, name_of, pixels_of, press, start_training, submenu


def enlarged(window):
    return next((each for each in window.findChildren(EnlargedPlot) if each.isVisible()), None)


def hover(plot):
    QApplication.sendEvent(plot, QEnterEvent(*[QPointF(5, 5)] * 3))
    return plot.findChild(EnlargeButton)


@pytest.fixture
def evaluate(window, until):
    def show(mode):
        window.workspace.models.select("softmax")  # the quickest to evaluate
        window.tabs.open("evaluate")
        click(window.evaluate.modes.buttons[mode])
        until(lambda: not window.workspace.evaluator.unread)
        return window.evaluate.view

    return show


def test_a_click_enlarges_curves_that_go_on_growing_and_name_their_settings(window, until):
    start_training(window, "softmax", train_size=200, learning_rate=0.5)
    until(lambda: window.workspace.models.listed_run and not window.workspace.trainer.active)
    start_training(window, "softmax", train_size=200, learning_rate=0.01, epochs=1000)
    source = window.train.plots.right.view
    until(lambda: len(source.chart.named) == 3)
    click(source.viewport())
    large = enlarged(window)
    assert large.geometry() == window.screen().geometry()
    assert large.title.text().startswith("Accuracy on validation examples")
    names = [line.name for line in large.plot.chart.named]
    assert names[0].startswith("Softmax 1: learning rate 0.5, epochs ")
    assert names[1] == "Softmax 2: learning rate 0.01, epochs 1000"
    for form in ("svg", "csv"):
        assert all(name in FORMS[form](source).decode() for name in names)
    count = len(large.plot.chart.named[-1].x)
    until(lambda: len(large.plot.chart.named[-1].x) > count)
    assert source.chart.named[-1].name == "Softmax 2"


def test_each_way_of_closing_closes_nothing_else(window, until):
    window.tabs.open("train")
    press(window, Qt.Key.Key_F11)
    source = window.train.plots.left.view
    for key in (Qt.Key.Key_Escape, Qt.Key.Key_PageDown, Qt.Key.Key_PageUp, None):
        click(source.viewport())
        large = enlarged(window)
        until(large.isActiveWindow)
        if key:
            press(large, key)
        else:
            click(large.close_button)
        until(window.isActiveWindow)
        assert not enlarged(window)
        assert (window.presenting.action.isChecked(), window.tabs.name) == (True, "train")
    click(source.viewport())
    click(enlarged(window).plot.viewport())
    assert enlarged(window)  # that was a double click
    time.sleep(QApplication.doubleClickInterval() / 1000)
    click(enlarged(window).plot.viewport())
    assert not enlarged(window)
    QTest.mousePress(source.viewport(), LEFT)
    QTest.mouseRelease(source.viewport(), LEFT, pos=QPoint(-20, -20))
    assert not enlarged(window)

    window.train.views["weights"].gallery.enlarge()
    window.tabs.open("predict")
    until(lambda: not enlarged(window))
    window.tabs.open("train")
    click(source.viewport())
    window.appearance.choose(theme="dark")
    until(lambda: not window.findChildren(EnlargedPlot))


def test_the_corner_button_enlarges_what_a_click_already_acts_on(window, evaluate, until):
    page = evaluate("threshold")
    source = page.views[0]
    until(lambda: source.moving)
    click(source.viewport())
    assert not enlarged(window)
    assert name_of(hover(source)) == "Enlarge"
    click(hover(source))
    plot, before = enlarged(window).plot, page.threshold
    drag(plot.viewport(), plot.rect().center(), QPoint(plot.width() // 4, 200))
    assert enlarged(window) and page.threshold < before
    until(lambda: plot.moving is source.moving)
    before = page.threshold
    QTest.keyClick(plot, Qt.Key.Key_Right)
    assert page.threshold > before

    hover(page.table).click()  # it takes the place of the other
    assert enlarged(window).title.text() == "2×2 table"
    before = pixels_of(enlarged(window).plot)
    assert len(np.unique(before)) > 10
    click(source.viewport(), QPoint(source.width() - 30, 100))
    until(lambda: (pixels_of(enlarged(window).plot) != before).any())
    enlarged(window).close()

    QTest.qWait(20)  # the new threshold's text may change the layout
    button, hovered = hover(page.table), picture_of(page.table)
    assert button.isVisible()
    QApplication.sendEvent(page.table, QEvent(QEvent.Type.Leave))
    assert not button.isVisible()
    assert picture_of(page.table) == hovered

    window.tabs.exports.aboutToShow.emit()
    submenu(window.tabs.exports.actions()[0]).actions()[0].trigger()
    assert enlarged(window)
