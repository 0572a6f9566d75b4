"""Scenes in the real window, some with a pen moving at 60 Hz. A frame is a repaint of the pad."""

import json
import math
import sys
import time
import traceback
from itertools import cycle

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from digitpad.__main__ import main
from digitpad.models.registry import KINDS
from tests.benchmarks.speed.peak import peak_megabytes
from tests.gui.driver import LEFT, click, draw, on_canvas, set_up_training

MOVES_A_DRAWING = 120
WARM_UP_SECONDS = 6
HEAVY = {"mlp": {"hidden": "2048,2048"}, "knn": {"p": "inf"}}


def wait(seconds=600, until=lambda: False):
    end, loop, check = time.perf_counter() + seconds, QEventLoop(), QTimer(interval=10)
    check.timeout.connect(lambda: (until() or time.perf_counter() > end) and loop.quit())
    check.start()
    loop.exec()


def send(widget, kind, point):
    """QTest would run the event loop inside the pen's timer, and so hold up the next move."""
    place, keys = widget.mapToGlobal(point), Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(widget, QMouseEvent(kind, point, place, LEFT, LEFT, keys))


class Pen(QObject):
    """Draws figures of eight, and notes each frame and how long each move waits for its answers."""

    def __init__(self, window):
        super().__init__()
        self.window, self.moves, self.lifts = window, 0, True
        self.frames, self.unanswered, self.waits = [], [], []
        window.pad.canvas.installEventFilter(self)
        window.workspace.predictions.changed.connect(self.read)
        self.timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.move)
        self.timer.start()

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.frames.append(time.perf_counter())
        return False

    def read(self):
        predictions = self.window.workspace.predictions
        if predictions.is_current and len(predictions.answers) == len(KINDS):
            self.waits += [time.perf_counter() - moved for moved in self.unanswered]
            self.unanswered = []

    def move(self):
        angle, canvas = 2 * math.pi * self.moves / MOVES_A_DRAWING, self.window.pad.canvas
        point = on_canvas(
            self.window, 0.5 + 0.2 * math.sin(2 * angle), 0.5 - 0.35 * math.cos(angle)
        )
        self.unanswered.append(time.perf_counter())
        if not canvas.isVisible():  # a slide hides the pad, so each turn of the pen's timer counts
            self.frames.append(time.perf_counter())
        if self.lifts and self.moves % MOVES_A_DRAWING == 0:
            send(canvas, QEvent.Type.MouseButtonRelease, point)
            self.window.workspace.pad.clear()
            send(canvas, QEvent.Type.MouseButtonPress, point)
        else:
            send(canvas, QEvent.Type.MouseMove, point)
        self.moves += 1

    def gaps(self, *arguments, **options):
        """In milliseconds, while waiting as `wait` does."""
        self.frames, self.unanswered, self.waits = [time.perf_counter()], [], []
        wait(*arguments, **options)
        return (1000 * np.diff(self.frames)).round(1).tolist()


def scribble(pad, strokes, points):
    """The pen is left down."""
    rng = np.random.default_rng(0)
    pad.clear()
    for _ in range(strokes):
        path = 14 + 11 * np.sin(
            rng.uniform(0, 7, 2) + rng.normal(0.05, 0.05, (points, 2)).cumsum(0)
        )
        pad.press(tuple(path[0]), "pen")
        for point in path[1:].tolist():
            pad.move(point)


def frames(window):
    pen, tabs, workspace = Pen(window), window.tabs, window.workspace
    gaps = {"starting": pen.gaps(until=lambda: len(workspace.predictions.answers) == len(KINDS))}
    wait(2)
    gaps["drawing"] = pen.gaps(4)
    answered = 1000 * np.median(pen.waits)
    next_tab, turn = cycle(range(tabs.count())), QTimer(interval=700)
    turn.timeout.connect(lambda: tabs.setCurrentIndex(next(next_tab)))
    turn.start()
    gaps["changing tab"] = pen.gaps(10)
    turn.stop()
    gaps["evaluating"], gaps["training"] = [], []
    tabs.setCurrentWidget(window.evaluate)
    for kind in KINDS:
        workspace.models.select(kind)
        gaps["evaluating"] += pen.gaps(
            5, lambda: workspace.evaluator.current and workspace.evaluator.current.complete
        )
    runs = [(kind, tab, {}) for kind in KINDS for tab in range(tabs.count())]
    for kind, tab, values in runs + [(kind, 2, values) for kind, values in HEAVY.items()]:
        set_up_training(window, kind, **values)
        click(window.train.sidebar.button)
        tabs.setCurrentIndex(tab)
        gaps["training"] += (own := pen.gaps(4, lambda: not workspace.trainer.active))
        gaps[f"{kind} {values or ''} under {tabs.tabText(tab)}"] = own
        if workspace.trainer.active:
            workspace.trainer.stop(kind)
    for name, strokes, points in (("60 strokes", 60, 20), ("one long stroke", 1, 20_000)):
        set_up_training(window, "mlp", epochs=100)
        click(window.train.sidebar.button)
        tabs.setCurrentIndex(0)
        scribble(workspace.pad, strokes, points)
        pen.lifts = False
        wait(1)
        gaps[name] = pen.gaps(5)
        workspace.trainer.stop("mlp")
    pen.timer.stop()
    peaks = {"window": peak_megabytes("self"), "worker": peak_megabytes(workspace.worker.pid)}
    return {"gaps": gaps, "answered": answered, **peaks}


class Repaints(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def follower(view):
    """A part of the view that changes with every move of the pen."""
    for name in ("wiring", "map"):
        if hasattr(view, name):
            return getattr(view, name)
    return view.table.viewport() if hasattr(view, "table") else view


def explaining(window):
    """Frames a second, of the pad and of the view that follows it: whichever has fewer."""
    pen, tab, rates = Pen(window), window.explain, {}
    wait(WARM_UP_SECONDS)
    window.tabs.setCurrentWidget(tab)
    for kind in KINDS:
        window.workspace.models.select(kind)
        for mode, button in tab.modes.buttons.items():
            click(button)
            wait(0.7)
            repaints, started = Repaints(), time.perf_counter()
            follower(tab.view).installEventFilter(repaints)
            frames = len(pen.gaps(1.5))
            frames = min(frames, repaints.count) if mode == "why" else frames
            rates[kind] = min(rates.get(kind, math.inf), frames / (time.perf_counter() - started))
    pen.timer.stop()
    return rates


def watching(window):
    """From the click on Train to the end, with a digit on the pad and the curves in sight."""
    draw(window, [(0.25, 0.2), (0.75, 0.2), (0.4, 0.85)])
    wait(WARM_UP_SECONDS)
    seconds = {}
    for kind in KINDS:
        set_up_training(window, kind)
        wait(1)
        started = time.perf_counter()
        click(window.train.sidebar.button)
        wait(until=lambda: not window.workspace.trainer.active)
        seconds[kind] = time.perf_counter() - started
    return seconds


def play(scenes):
    """The scene that the command line names, in a window of its own."""
    app = QApplication([])

    def begin():
        [window] = [w for w in app.topLevelWidgets() if isinstance(w, QMainWindow)]
        window.activateWindow()  # for its keys to work where there is no window manager
        wait(5, window.isActiveWindow)
        try:
            print(json.dumps(scenes[sys.argv[1]](window)))
        except Exception:  # the window would only log it
            traceback.print_exc()
        finally:
            window.close()

    QTimer.singleShot(0, lambda: QTimer.singleShot(300, begin))
    main([])


if __name__ == "__main__":
    play(globals())
