"""Gaps between frames of the real window while a model trains and the pen moves.

    python -m tests.benchmarks.frames

A frame is a repaint of the pad. The peer is the same window and pen with nothing training.
"""

import math
import os
import platform
import sys
import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow

from digitpad.__main__ import main
from digitpad.models.registry import KINDS
from tests.gui.driver import LEFT, on_canvas, start_training

LIMIT_MS = 100
MOVES_A_DRAWING = 120
HEAVY = {"mlp": {"hidden": "2048,2048"}, "knn": {"p": "inf"}}


class Pen(QObject):
    """Draws figures of eight at 60 Hz, and notes when the pad is painted."""

    def __init__(self, window):
        super().__init__()
        self.window, self.moves, self.frames = window, 0, []
        window.pad.canvas.installEventFilter(self)
        self.timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.move)
        self.timer.start()

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.frames.append(time.perf_counter())
        return False

    def move(self):
        angle, canvas = 2 * math.pi * self.moves / MOVES_A_DRAWING, self.window.pad.canvas
        point = on_canvas(
            self.window, 0.5 + 0.2 * math.sin(2 * angle), 0.5 - 0.35 * math.cos(angle)
        )
        if self.moves % MOVES_A_DRAWING == 0:
            QTest.mouseRelease(canvas, LEFT, pos=point)
            self.window.workspace.pad.clear()
            QTest.mousePress(canvas, LEFT, pos=point)
        else:
            QTest.mouseMove(canvas, point)
        self.moves += 1

    def gaps_until(self, done):
        self.frames = [time.perf_counter()]
        loop, check = QEventLoop(), QTimer(interval=50)
        check.timeout.connect(lambda: done() and loop.quit())
        check.start()
        loop.exec()
        return 1000 * np.diff(self.frames)


def measure(window):
    pen, trainer = Pen(window), window.workspace.trainer
    print(f"{platform.platform()}, {os.cpu_count()} cores, Qt on {QApplication.platformName()}")
    print(f"{'':24}{'frames':>7}{'median':>8}{'99%':>8}{'longest':>8}  (ms)   99% / peer's")

    def for_seconds(seconds):
        end = time.perf_counter() + seconds
        return pen.gaps_until(lambda: time.perf_counter() > end)

    rows = {"worker warming up": for_seconds(8), "nothing training (peer)": for_seconds(4)}
    for kind in KINDS:
        for tab in range(window.tabs.count()):
            start_training(window, kind)
            window.tabs.setCurrentIndex(tab)
            rows[f"{kind}, {window.tabs.tabText(tab)}"] = pen.gaps_until(lambda: not trainer.active)
    for kind, values in HEAVY.items():
        start_training(window, kind, **values)
        rows[f"{kind}, heavy, Train"] = for_seconds(10)
        if kind in trainer.active:
            trainer.stop(kind)
    peer = np.percentile(rows["nothing training (peer)"], 99)
    for name, gaps in rows.items():
        median, high, longest = np.percentile(gaps, [50, 99, 100])
        print(f"{name:24}{len(gaps):7}{median:8.1f}{high:8.1f}{longest:8.1f}{high / peer:16.1f}")
    pen.timer.stop()
    return max(gaps.max() for gaps in rows.values())


if __name__ == "__main__":
    app, longest = QApplication([]), [math.inf]

    def run():
        [window] = [w for w in app.topLevelWidgets() if isinstance(w, QMainWindow)]
        try:
            longest[0] = measure(window)
        finally:
            window.close()

    QTimer.singleShot(0, lambda: QTimer.singleShot(500, run))
    main([])
    print(f"Longest gap: {longest[0]:.0f} ms; the limit is {LIMIT_MS} ms.")
    sys.exit(0 if longest[0] <= LIMIT_MS else 1)
