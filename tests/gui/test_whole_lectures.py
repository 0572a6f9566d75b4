"""Both built-in lectures, given on a 1280×720 projector with Page Down alone."""

import json
import re
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton

from digitpad.__main__ import main
from digitpad.gui.printing import is_finished
from digitpad.gui.widgets.chart import ChartView
from digitpad.lectures.built_in import NAMES, built_in
from digitpad.lessons.course import LESSONS
from tests.gui.driver import press
from tests.gui.tour import cut_off
from tests.lessons.finished import keep_results_of


def test_the_lectures_are_whole(capsys):
    assert main(["lecture", "--json"]) == 0
    assert [json.loads(line)["name"] for line in capsys.readouterr().out.splitlines()] == [*NAMES]
    taught = set()
    for lecture in map(built_in, NAMES):
        kinds = [step.kind for step in lecture.steps]
        assert (lecture.problem, len(kinds) >= 25, kinds.count("question") >= 3) == ("", True, True)
        minutes = [float(re.match(r"([\d.]+) min", step.notes)[1]) for step in lecture.steps]
        assert sum(minutes) == 80
        taught |= {step.content.lesson.name for step in lecture.steps if step.kind == "lesson"}
    assert taught == LESSONS.keys()


def check_legible(window):
    step, tab = window.workspace.lecture_player.step, window.lessons
    assert not [*cut_off(window)], step.title
    if step.kind == "lesson":
        assert not window.workspace.lesson_player.problem
        texts = [*tab.findChildren(QLabel), *tab.findChildren(QPushButton)]
        sizes = {each.text(): each.font().pixelSize() for each in texts if each.isVisible()}
        assert not {text for text, size in sizes.items() if text and size < 24}
        for chart in filter(ChartView.isVisible, tab.findChildren(ChartView)):
            assert chart.getAxis("left").style["tickFont"].pixelSize() >= 18, step.title
    elif step.kind != "view":
        assert tab.slides.slide.slide.size >= 24, step.title
        assert tab.slides.slide.page.width() >= 1276


def has_finished(window):
    """Redrawing every point of a lesson's curves would take a core from the other tests."""
    if is_finished(window):
        return True
    if window.workspace.lecture_player.step.kind == "lesson":
        time.sleep(0.1)
    return False


@pytest.mark.looks_ahead
@pytest.mark.parametrize("name", NAMES)
def test_page_down_alone_gives_the_lecture(window, qtbot, name):
    player, shown = window.workspace.lecture_player, set()
    player.open(name)
    press(window, Qt.Key.Key_PageDown)
    press(window, Qt.Key.Key_F11)
    window.showNormal()  # the offscreen platform's screen is small
    window.resize(1280, 720)
    while True:
        qtbot.waitUntil(lambda: has_finished(window), timeout=90_000)
        check_legible(window)
        if player.step.kind == "lesson":
            keep_results_of(window.workspace.lesson_player)
        if player.step.kind == "lesson" and player.revealed:
            takeaway = window.lessons.view.takeaway
            assert takeaway.isVisible()
            assert takeaway.text() == window.workspace.lesson_player.takeaway.text
        assert window.tabs.name == getattr(player.step.content, "tab", "lessons")
        shown.add((player.index, player.revealed))
        if player.is_at_the_end:
            break
        press(window, Qt.Key.Key_PageDown)
    everything = {(n, at) for n, step in enumerate(player.steps) for at in range(step.pauses + 1)}
    assert shown == everything
    assert (window.width(), window.height()) == (1280, 720)
