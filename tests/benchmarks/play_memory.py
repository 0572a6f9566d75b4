"""The memory of Play and its worker, as one visitor after another teaches it three things.

python -m tests.benchmarks.play_memory VISITORS
"""

import gc
import sys

import numpy as np
import psutil
from PySide6.QtWidgets import QApplication

from digitpad.gui.app import open_window
from digitpad.gui.resources import limit_resource_use
from tests.benchmarks.speed.window import wait
from tests.gui.driver import click
from tests.gui.test_play import sketch, teach, verdict_of
from tests.shapes import SHAPES, lines_of


def visit(surface, rng):
    names = rng.choice([*SHAPES], 3, replace=False).tolist()
    teach(surface, names, each=2)
    click(surface.drawing.enough)
    wait(60, lambda: len(surface.play.runs) == len(surface.fooling.tiles))
    sketch(surface, lines_of(names[0], rng))
    verdict_of(surface)
    click(surface.modes["fool"])
    sketch(surface, lines_of(names[1], rng))
    surface.play.start_again()


if __name__ == "__main__":
    app = QApplication(["digitpad"])
    limit_resource_use()
    window = open_window(resume=False, shown=False)
    window.open_play()
    rng, own = np.random.default_rng(0), psutil.Process()
    for number in range(1, int(sys.argv[1]) + 1):
        visit(window.play, rng)
        gc.collect()
        worker = sum(child.memory_info().rss for child in own.children())
        print(number, f"window {own.memory_info().rss / 1e6:.0f} MB, worker {worker / 1e6:.0f} MB")
    window.close()
