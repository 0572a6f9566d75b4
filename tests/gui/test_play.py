import time
from itertools import product

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QWidget

from digitpad.__main__ import main
from digitpad.gui.play import window as play_window
from digitpad.models.answers import Answer
from digitpad.state.play import visit
from digitpad.state.play.answers import Answers
from digitpad.state.play.game import ROUNDS, Game
from digitpad.storage.project import taken_from
from tests.benchmarks.speed.window import wait
from tests.gui.driver import CTRL, LEFT, click, press
from tests.gui.tour import cut_off
from tests.helpers import SEVEN
from tests.shapes import lines_of, write_shapes

SHIFT = Qt.KeyboardModifier.ShiftModifier


def sketch(surface, lines):
    canvas = surface.findChild(QWidget, "canvas")
    for line in lines:
        points = [QPoint(round(x * canvas.width()), round(y * canvas.height())) for x, y in line]
        QTest.mousePress(canvas, LEFT, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(canvas, point)
        QTest.mouseRelease(canvas, LEFT, pos=points[-1])
    wait(30, lambda: surface.play.is_current)
    assert not [*cut_off(surface)]


def verdict_of(surface):
    wait(60, lambda: surface.play.is_current and surface.play.training.share is None)
    return surface.findChild(QLabel, "verdict").text()


def teach(surface, names, each=5):
    rng = np.random.default_rng(0)
    click(surface.modes["teach"])
    for name in names:
        if name in surface.naming.suggestions:
            click(surface.naming.suggestions[name])
        else:
            QTest.keyClicks(surface.naming.field, name)
            QTest.keyClick(surface.naming.field, Qt.Key.Key_Return)
    assert not [*cut_off(surface)]
    click(surface.naming.go)
    for name in names * each:
        assert surface.drawing.request.text() == f"Draw: {name}"
        sketch(surface, lines_of(name, rng))
        click(surface.drawing.done)


@pytest.fixture
def launched(qapp, quick_start, monkeypatch):
    """Runs the program, with the scene in its one visible window in place of the event loop."""

    def launch(arguments, scene):
        outcome = []

        def run():
            [surface] = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
            wait(5, surface.isActiveWindow)
            outcome.append(scene(surface))
            return 0

        monkeypatch.setattr(QApplication, "exec", run)
        assert main(arguments) == 0
        return outcome[0]

    return launch


@pytest.fixture
def surface(window, qtbot, monkeypatch):
    """As on a 1280×720 projector, though the offscreen platform's screen is smaller."""
    monkeypatch.setattr(play_window, "PROJECTOR", window.screen().size().toTuple())
    press(window, "p", CTRL | SHIFT)
    window.play.showNormal()
    window.play.resize(1280, 720)
    qtbot.waitUntil(window.play.isActiveWindow)
    return window.play


def test_from_a_fresh_launch_three_classes_of_five_take_only_their_names(launched):
    def scene(surface):
        assert surface.isFullScreen()
        sketch(surface, [SEVEN])
        said = [verdict_of(surface)]
        teach(surface, ["fish", "house", "arrow"])
        verdict_of(surface)
        for name in ("house", "arrow", "fish"):
            click(surface.reading.clear)
            sketch(surface, lines_of(name, np.random.default_rng(9)))
            said.append(verdict_of(surface))
        click(surface.reading.clear)
        sketch(surface, lines_of("zed", np.random.default_rng(9)))
        assert "does not look like any of these" in surface.reading.heading.text()
        wrong = verdict_of(surface)
        button = next(each for each in surface.reading.choices if each.text() != wrong)
        click(button)
        assert verdict_of(surface) == button.text()
        assert "I think" in surface.reading.heading.text()
        return said

    assert launched(["--play"], scene) == ["7", "house", "arrow", "fish"]


def test_it_can_begin_with_a_set_and_refuses_a_bad_file(launched, tmp_path, capsys, monkeypatch):
    def scene(surface):
        sketch(surface, lines_of("star", np.random.default_rng(9)))
        with monkeypatch.context() as quickly:  # a drawing outlasts the wait for its model
            quickly.setattr(visit, "CLEAR_SECONDS", 0.5)
            quickly.setattr(surface.play.training, "share", 0.5)
            time.sleep(0.6)
            surface.play.poll()
        return verdict_of(surface)

    assert launched(["--play", str(write_shapes(tmp_path / "a.jsonl"))], scene) == "star"
    assert main(["--play", str(tmp_path / "missing.jsonl")]) == 2
    assert "missing.jsonl" in capsys.readouterr().err


def test_a_visitor_cannot_reach_the_project_and_the_teacher_can_keep_a_set(window, surface, qtbot):
    before = taken_from(window.workspace)
    teach(surface, ["fish", "star"], each=1)
    for key in ("o", "s", "i", "d", "q", "z", "v", "3"):
        press(surface, key, CTRL)
    for key in (Qt.Key.Key_Escape, Qt.Key.Key_F11, Qt.Key.Key_F1, Qt.Key.Key_Delete):
        press(surface, key)
    shown = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    assert (shown, surface.acceptDrops(), window.findChildren(QDialog)) == ([surface], False, [])
    assert taken_from(window.workspace) == before
    press(surface, "p", CTRL | SHIFT)
    assert surface.leaving.boxes[0].text() == "fish, star (2 drawings)"
    assert not [*cut_off(surface)]
    click(surface.leaving.leave)
    assert (window.isVisible(), window.play, window.tabs.name) == (True, None, "data")
    [kept] = window.workspace.datasets.own
    assert (kept.classes.names, all(kept.strokes)) == (("fish", "star"), True)
    assert window.data.view.request.text() == "Draw: fish"


def test_closing_play_ends_the_program_and_keeps_the_last_set(window, surface):
    teach(surface, ["fish", "star"], each=1)
    QApplication.sendEvent(surface.windowHandle(), QCloseEvent())  # as the system does
    assert (window.isVisible(), window.workspace.worker.pid) == (False, None)
    assert [each.name for each in window.workspace.datasets.own] == ["fish, star"]


def test_it_clears_itself_and_holds_only_so_much(surface, monkeypatch, until):
    play = surface.play
    sketch(surface, [SEVEN])
    with monkeypatch.context() as quickly:
        quickly.setattr(visit, "CLEAR_SECONDS", 0.05)
        until(lambda: play.pad.drawing.is_blank)
    monkeypatch.setattr(visit, "MOST_REMEMBERED", 2)
    for names in (["fish", "star"], ["moon", "star"], ["house", "fish"]):
        teach(surface, names, each=1)
        with monkeypatch.context() as quickly:
            quickly.setattr(visit, "VISIT_SECONDS", 0.05)
            until(lambda: play.stage == "read")
        assert (play.teaching.names, play.classes.are_digits) == ([], True)
    assert [each.name for each in play.taught.values()] == ["moon, star", "house, fish"]


def test_the_buttons_of_a_taught_model_fit_a_projector(surface, until):
    teach(surface, ["fish", "star"], each=2)
    click(surface.drawing.enough)
    until(surface.reading.forget.isVisible)
    assert not [*cut_off(surface)]


def test_a_visitor_can_walk_away_from_any_page(surface):
    for first, second in product(surface.modes.values(), repeat=2):
        click(first)
        click(second)
        surface.play.start_again()
        assert surface.reading.isVisible()


def test_a_game_of_fool_it(surface):
    click(surface.modes["fool"])
    page, game, total = surface.fooling, surface.play.game, 0
    for _ in range(ROUNDS):
        assert page.request.text() == f"Draw: {game.target}"
        sketch(surface, [SEVEN])
        said = [tile.answer.text() for tile in page.tiles.values()]
        assert said.count("7") >= 4
        total += 5 - said.count(str(game.target)) if str(game.target) in said else 0
        click(page.next)
    assert (page.request.text().split()[0], page.next.text()) == (str(total), "Play again")


@pytest.mark.parametrize(
    ("wrong", "is_unfamiliar", "points"),
    [(0, False, 0), (2, False, 2), (5, False, 0), (2, True, 0)],
)
def test_a_point_for_each_fooled_model_while_one_is_right(wrong, is_unfamiliar, points):
    game = Game(2, np.random.default_rng(0))
    labels = [1 - game.target] * wrong + [game.target] * (5 - wrong)
    by_kind = {str(n): Answer(label, None, None, "") for n, label in enumerate(labels)}
    game.end_round(Answers(by_kind, is_unfamiliar))
    assert game.points == [points]
