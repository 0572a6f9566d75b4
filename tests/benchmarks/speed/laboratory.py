"""Scenes in Train and Evaluate: dragging, and a long sitting."""

import math
import time

import numpy as np
import psutil
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer

from digitpad.models.registry import KINDS
from tests.benchmarks.speed.window import WARM_UP_SECONDS, Pen, Repaints, play, send, wait
from tests.gui.driver import click, draw, set_up_training

ROUNDS = 10  # each trains every kind


def train(window, kind, **values):
    set_up_training(window, kind, **values)
    click(window.train.sidebar.button)
    wait(until=lambda: not window.workspace.trainer.active)


def rate(handle, follower, sweeps_a_second):
    """Repaints a second of `follower`, while the mouse sweeps over `handle` at 60 Hz."""
    repaints, started, frames = Repaints(), time.perf_counter(), []

    def move():
        frames.append(repaints.count > 0)  # however many repaints, a move gets one frame
        repaints.count = 0
        send(handle, QEvent.Type.MouseMove, point())

    def point():
        share = abs(1 - (time.perf_counter() - started) * sweeps_a_second % 2)
        return QPoint(round(handle.width() * share), handle.height() // 2)

    send(handle, QEvent.Type.MouseButtonPress, QPoint(handle.width() - 8, handle.height() // 2))
    mouse = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
    mouse.timeout.connect(move)
    follower.installEventFilter(repaints)
    mouse.start()
    wait(3)
    mouse.stop()
    send(handle, QEvent.Type.MouseButtonRelease, point())
    return sum(frames) / (time.perf_counter() - started)


def dragging(window):
    """The slowest model's rate for each. The timeline is swept fast enough to change each frame."""
    draw(window, [(0.25, 0.2), (0.75, 0.2), (0.4, 0.85)])
    wait(WARM_UP_SECONDS)
    rates = {"threshold": math.inf, "timeline": math.inf}
    window.tabs.setCurrentWidget(window.evaluate)
    click(window.evaluate.modes.buttons["threshold"])
    for kind in KINDS:
        window.workspace.models.select(kind)
        wait(until=lambda: not window.workspace.evaluator.unread)
        page = window.evaluate.view
        rates[kind] = [rate(page.views[0].viewport(), page.table, 1)]
        rates["threshold"] = min(rates["threshold"], rates[kind][0])
    for kind in KINDS:
        train(window, kind)
        view = window.train.views["weights"]
        rates[kind].append(rate(view.slider, view.gallery, 60 / view.slider.maximum()))
        rates["timeline"] = min(rates["timeline"], rates[kind][1])
    return rates


def sitting(window):
    """After each round: the memory of both processes, and the gaps while a pen draws."""
    processes = psutil.Process(), psutil.Process(window.workspace.worker.pid)
    wait(WARM_UP_SECONDS)
    window.tabs.setCurrentWidget(window.train)
    click(window.train.modes.buttons["runs"])
    pen, figures = Pen(window), {"window": [], "worker": [], "gaps": []}
    for seed in range(ROUNDS):
        gaps = []
        for kind in KINDS:
            set_up_training(window, kind, train_size=10_000 + seed)
            click(window.train.sidebar.button)
            gaps += pen.gaps(until=lambda: not window.workspace.trainer.active)
        figures["gaps"].append(np.mean(gaps))
        for name, process in zip(("window", "worker"), processes, strict=True):
            figures[name].append(process.memory_info().rss / 1e6)
    pen.timer.stop()
    return figures


if __name__ == "__main__":
    play(globals())
