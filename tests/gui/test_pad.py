import sys
import threading

import numpy as np
import psutil
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QInputDevice, QPointingDevice, QTabletEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from digitpad.data import mnist
from digitpad.gui import theme
from digitpad.gui.pad.ink_layer import InkLayer
from digitpad.ink import raster
from digitpad.ink.normalise import seen_by_models
from digitpad.ink.number import digits_in
from digitpad.ink.raster import cells_of
from tests.gui.driver import CTRL, LEFT, click, count_colour, draw, on_canvas, pixels_of, press
from tests.helpers import SEVEN

SMALL_SEVEN = [(0.03 + x / 3.5, 0.68 + y / 3.5) for x, y in SEVEN]


def test_the_bars_move_with_the_pen_and_the_models_agree(window, verdict):
    assert verdict() == ""
    draw(window, SEVEN[:3], release=False)
    verdict()
    half_way = window.workspace.predictions.answers["softmax"].probabilities[7]
    for point in SEVEN[3:]:
        QTest.mouseMove(window.pad.canvas, on_canvas(window, *point))
    assert (verdict(), window.predict.banner.text()) == ("7", "5 of 5 models say 7")
    assert window.workspace.predictions.answers["softmax"].probabilities[7] > half_way
    assert count_colour(window.pad.canvas, theme.STROKE) > 1000
    cards = window.predict.cards
    drawn = {kind: count_colour(card, theme.model_colour(kind)) for kind, card in cards.items()}
    press(window, Qt.Key.Key_Delete)
    assert (verdict(), window.workspace.predictions.answers) == ("", {})
    assert all(
        drawn[k] > count_colour(card, theme.model_colour(k)) + 600 for k, card in cards.items()
    )


def test_waiting_mouse_moves_are_merged_everywhere_but_on_the_pad(window):
    def merges_moves_over(widget):
        QTest.mouseMove(window.windowHandle(), widget.mapTo(window, widget.rect().center()))
        return QApplication.testAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents)

    draw(window, SEVEN)  # this also releases a button that an earlier test held
    assert not merges_moves_over(window.pad.canvas)
    assert merges_moves_over(window.predict)


def test_normalising_is_what_reads_a_small_digit_in_a_corner(window, verdict):
    draw(window, SMALL_SEVEN)
    assert verdict() == "7"
    click(
        window.pad.normalise, window.pad.normalise.rect().topLeft() + on_canvas(window, 0.03, 0.03)
    )
    verdict()
    assert np.array_equal(window.workspace.predictions.seen, cells_of(window.workspace.pad.drawing))
    assert window.workspace.predictions.votes().get(7, []) != list(window.predict.cards)


def test_undo_and_redo_go_by_gesture_and_cover_clearing(window, verdict):
    draw(window, SEVEN[2:])
    draw(window, SEVEN[:3])
    press(window, Qt.Key.Key_Delete)
    seen = []
    for key in "zzzyy":
        press(window, key, CTRL)
        seen.append(verdict())
    assert seen == ["7", "1", "", "1", "7"]


def test_tools(window, verdict):
    pad = window.workspace.pad
    window.pad.pen_width.setValue(40)
    draw(window, [(0.5, 0.5)])
    assert (verdict().isdigit(), pad.drawing.strokes[0].width) == (True, 4)
    press(window, "e")
    draw(window, [(0.1, 0.5), (0.9, 0.5)])
    assert verdict() == ""
    press(window, "c")
    draw(window, [(3.5 / 28, 9.5 / 28)])
    assert np.argwhere(cells_of(pad.drawing)).tolist() == [[9, 3]]
    draw(window, [(3.5 / 28, 9.5 / 28)], Qt.MouseButton.RightButton)
    assert pad.drawing.is_blank
    draw(window, [(0.9, 0.9), (1.5, 3.0)])
    assert cells_of(pad.drawing)[27, 27] == 255


def test_a_random_test_digit_is_read_untouched(window, verdict):
    press(window, "r")
    verdict()
    row = int(window.workspace.pad.origin.split()[1].rstrip(","))
    assert np.array_equal(window.workspace.predictions.seen.ravel(), mnist.test_part().images[row])


def test_disagreement_is_marked(window, verdict):
    images = mnist.test_part().images[:1500]
    models = [window.workspace.models[kind].run.model for kind in window.predict.cards]
    p, s, m, k, c = (model.scores(images).argmax(axis=1) for model in models)
    row = np.flatnonzero((p != s) & (s == m) & (m == k) & (k == c))[0]
    window.workspace.pad.show_example(mnist.collection(), 60_000 + row)
    assert verdict() == str(m[row])
    assert f"{p[row]} from Perceptron" in window.predict.banner.text()
    marked = [
        kind for kind, card in window.predict.cards.items() if count_colour(card, theme.STROKE)
    ]
    assert marked == ["perceptron"]
    click(window.pad.rows["perceptron"])
    assert verdict() == str(p[row])


def test_a_finger_draws(window, verdict):
    device = QTest.createTouchDevice()
    points = [window.pad.canvas.mapTo(window, on_canvas(window, *point)) for point in SEVEN]
    for step, point in zip(
        ["press", "move", "move", "move", "move", "release"], [*points, points[-1]], strict=True
    ):
        touch = QTest.touchEvent(window.windowHandle(), device, False)
        getattr(touch, step)(0, point, window.windowHandle())
        touch.commit()
    assert verdict() == "7"


def test_a_stylus_draws_and_its_other_end_erases(window, verdict):
    def trace(pointer):
        device = QPointingDevice(
            "stylus",
            1,
            QInputDevice.DeviceType.Stylus,
            pointer,
            QInputDevice.Capability.Position,
            1,
            1,
        )
        kinds = [QEvent.Type.TabletPress, *[QEvent.Type.TabletMove] * 3, QEvent.Type.TabletRelease]
        for kind, point in zip(kinds, SEVEN, strict=True):
            at, no_keys = QPointF(on_canvas(window, *point)), Qt.KeyboardModifier.NoModifier
            event = QTabletEvent(kind, device, at, at, 1, 0, 0, 0, 0, 0, no_keys, LEFT, LEFT)
            QApplication.sendEvent(window.pad.canvas, event)
        return verdict()

    assert trace(QPointingDevice.PointerType.Pen) == "7"
    assert trace(QPointingDevice.PointerType.Eraser) == ""


def test_a_move_of_the_pen_costs_the_same_however_much_ink_there_is(window, verdict, monkeypatch):
    rng, pad, canvas = np.random.default_rng(0), window.workspace.pad, window.pad.canvas
    for _ in range(30):
        draw(window, rng.random((4, 2)))
    draw(window, rng.random((300, 2)), release=False)
    verdict()
    canvas.grab()
    work, join, lines = [], raster.joined, InkLayer._draw

    def counting_join(points):
        if threading.current_thread() is threading.main_thread():
            work.append(len(points))
        return join(points)

    monkeypatch.setattr(raster, "joined", counting_join)
    monkeypatch.setattr(
        InkLayer, "_draw", lambda s, new: [work.extend(map(len, new)), lines(s, new)]
    )
    QTest.mouseMove(canvas, on_canvas(window, 0.5, 0.5))
    verdict()
    grown = pixels_of(canvas)
    assert work == [2, 2]
    assert np.array_equal(window.workspace.predictions.seen, seen_by_models(pad.drawing))
    QTest.mouseRelease(canvas, LEFT, pos=on_canvas(window, 0.5, 0.5))
    for key in "zy":
        press(window, key, CTRL)
        afresh = pixels_of(canvas)
    assert abs(grown - afresh).mean() < 1


def test_the_digits_in_much_ink_are_found_away_from_the_pen(window, verdict, monkeypatch):
    rng, pad = np.random.default_rng(0), window.workspace.pad
    pad.set_as_number(True)
    for _ in range(10):
        draw(window, rng.random((4, 2)))
    verdict()
    threads = set()

    def noting_the_thread(strokes):
        threads.add(threading.current_thread())
        return digits_in(strokes)

    monkeypatch.setattr("digitpad.state.pad.digits_in", noting_the_thread)
    draw(window, rng.random((4, 2)))
    window.pad.canvas.grab()
    verdict()
    assert threads and threading.main_thread() not in threads
    expected = digits_in(pad.drawing.strokes)
    assert [digit.box for digit in pad.digits] == [digit.box for digit in expected]
    assert np.array_equal(window.workspace.predictions.seen, expected[-1].image)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS cannot keep a process off a core")
def test_the_worker_leaves_a_core_just_while_the_pen_is_down(window, until):
    window.workspace.worker.start()
    own, worker = psutil.Process(), psutil.Process(window.workspace.worker.pid)
    draw(window, SEVEN, release=False)
    window.workspace.poll()
    assert len(worker.cpu_affinity()) == max(1, len(own.cpu_affinity()) - 1)
    QTest.mouseRelease(window.pad.canvas, LEFT)
    window.workspace.poll()
    assert (worker.cpu_affinity(), worker.nice()) == (own.cpu_affinity(), own.nice())
