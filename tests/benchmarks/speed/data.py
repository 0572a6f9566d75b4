"""Importing a file, and scrolling through MNIST, while a pen draws."""

import sys
import time
from pathlib import Path

from PySide6.QtCore import QTimer

from digitpad.data import mnist
from tests.benchmarks.speed.window import WARM_UP_SECONDS, Pen, play, wait
from tests.gui.driver import click


def importing(window):
    workspace = window.workspace
    wait(WARM_UP_SECONDS)
    pen, started = Pen(window), time.perf_counter()
    window.open_files([Path(sys.argv[2])])
    gaps = {"importing": pen.gaps(until=lambda: workspace.transfer.preview)}
    seconds = time.perf_counter() - started
    QTimer.singleShot(100, lambda: click(window.data.view.add))
    gaps["adding"] = pen.gaps(2)
    workspace.datasets.choose(shown=mnist.KEY)
    bar, wheel = window.data.view.grid.verticalScrollBar(), QTimer(interval=16)
    wheel.timeout.connect(lambda: bar.setValue(bar.value() + bar.maximum() // 150))
    wheel.start()
    gaps["scrolling"] = pen.gaps(3)
    pen.timer.stop()
    return {"seconds": seconds} | {scene: max(each) for scene, each in gaps.items()}


if __name__ == "__main__":
    play(globals())
