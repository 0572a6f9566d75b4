import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest

from digitpad.gui import theme
from digitpad.gui.widgets.chart import ChartView
from digitpad.gui.widgets.formula import typeset
from digitpad.lessons import lagrange, max_entropy, moment_matching
from digitpad.lessons.course import LESSONS
from digitpad.models.specs import as_text
from tests.gui.driver import click, count_colour, drag, draw, point_of, press
from tests.helpers import SEVEN


@pytest.fixture
def figures(window, until):
    def finished(name=None):
        if name:
            window.open_lesson(LESSONS[name], {})
        player = window.workspace.lesson_player
        until(lambda: window.workspace.predictions.is_current)
        window.workspace.poll()
        until(lambda: player.is_finished)
        return player.takeaway.figures

    return finished


def charts_of(window):
    return [view for view in window.lessons.view.scene_view.shown if isinstance(view, ChartView)]


def test_the_takeaway_waits_until_it_is_asked_for(window, figures):
    assert figures("softmax")["probabilities"][3] == pytest.approx(0.951, abs=5e-4)
    takeaway = window.lessons.view.takeaway
    assert not takeaway.isVisible()
    press(window, "t")
    assert takeaway.isVisible()
    assert "95.1%" in takeaway.text()


def test_dragging_changes_the_takeaway_and_reset_restores_it(window, figures):
    before, scores = figures("softmax"), charts_of(window)[0]
    assert count_colour(charts_of(window)[1], theme.model_colour("softmax")) > 2000
    drag(scores.viewport(), point_of(scores, 8, 0), point_of(scores, 8, 6))
    assert figures()["probabilities"].argmax() == 8
    click(window.lessons.view.controls.widgets["two"].buttons[as_text(True)])
    assert len(figures()["probabilities"]) == 2
    click(window.lessons.view.reset)
    assert np.array_equal(figures()["probabilities"], before["probabilities"])
    figures("lagrange")
    steps = next(view for view in window.lessons.view.scene_view.shown if hasattr(view, "line_box"))
    click(steps, steps.line_box(3).center().toPoint())
    figures()
    assert steps.derivation.step == window.lessons.view.controls.widgets["step"].value == 4


def test_a_lesson_follows_the_pad_and_opens_in_train(window, figures):
    assert figures("linear")["answer"] == 3
    assert "sample digit" in window.lessons.view.state.text()
    draw(window, SEVEN)
    assert figures()["answer"] == 7
    learnt = window.workspace.lesson_player.scene.result[0].trains[1]
    click(window.lessons.view.to_train)
    assert window.tabs.name == "train"
    assert window.train.sidebar.forms["softmax"].settings == learnt


def test_leaving_cancels_the_work_and_coming_back_begins_it_again(window, until, figures):
    jobs = window.workspace.worker._listeners
    window.open_lesson(LESSONS["layers"], {})
    until(lambda: jobs)
    earlier = set(jobs)
    press(window, Qt.Key.Key_PageUp)
    assert earlier.isdisjoint(jobs)
    window.open_lesson(LESSONS["threshold"], {})
    until(lambda: jobs)
    window.tabs.open("predict")
    assert not jobs
    press(window, Qt.Key.Key_PageDown)
    assert figures()["roc_area"] > 0.9


def test_presenting_enlarges_the_lesson_and_hides_what_it_does_not_need(window, figures):
    figures("pixels")
    size = window.lessons.view.intro.font().pixelSize()
    press(window, Qt.Key.Key_F11)
    window.showNormal()  # the offscreen platform's screen is small
    window.resize(1280, 720)
    QTest.qWait(20)
    assert window.lessons.view.intro.font().pixelSize() > size
    assert charts_of(window)[0].zoom > 1
    assert (window.pad.isVisible(), window.tabs.tabBar().isVisible()) == (True, False)
    figures("softmax")
    assert not window.pad.isVisible()
    press(window, Qt.Key.Key_Escape)
    assert all(
        part.isVisible() for part in (window.lessons.outline, window.tabs.tabBar(), window.status)
    )


@pytest.mark.parametrize("presenting", [False, True])
def test_every_lessons_words_and_controls_fit_on_one_screen(window, presenting):
    window.presenting.action.setChecked(presenting)
    window.showNormal()
    window.resize(1280, 720)
    for lesson in LESSONS.values():
        window.open_lesson(lesson, {})
        QTest.qWait(1)
        view, title = window.lessons.view, window.lessons.title
        assert view.intro.heightForWidth(view.intro.width()) <= view.intro.height(), lesson.name
        assert view.prompt.heightForWidth(view.prompt.width()) <= view.prompt.height(), lesson.name
        assert view.scene_view.height() > 350, lesson.name
        assert QFontMetrics(title.font()).horizontalAdvance(title.text()) <= title.width()
        assert view.minimumSizeHint().width() <= view.width(), lesson.name
        assert (window.width(), window.height()) == (1280, 720)


def test_every_formula_is_typeset_as_one_line(qapp):
    steps = [latex for file in (lagrange, max_entropy, moment_matching) for latex, _ in file.LINES]
    for latex in steps + [lesson.formula for lesson in LESSONS.values()]:
        assert 30 < typeset(latex, "black", 2).height() < 200, latex
