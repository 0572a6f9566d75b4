"""Training, Evaluate and a lesson in the window, for timing beside other programs."""

import time

from digitpad.lessons.course import LESSONS
from tests.benchmarks.speed.window import play, wait
from tests.gui.driver import click, draw, set_up_training
from tests.helpers import SEVEN


def seconds_until(condition):
    started = time.perf_counter()
    wait(until=condition)
    return time.perf_counter() - started


def work(window):
    workspace, seconds = window.workspace, {}
    draw(window, SEVEN)
    set_up_training(window, "mlp", train_size=100)
    click(window.train.sidebar.button)  # once this has ended, the worker has imported torch
    wait(until=lambda: not workspace.trainer.active)
    set_up_training(window, "mlp")
    click(window.train.sidebar.button)
    seconds["Training"] = seconds_until(lambda: not workspace.trainer.active)
    workspace.models.select("cnn")
    window.tabs.open("evaluate")
    seconds["Evaluate"] = seconds_until(lambda: not workspace.evaluator.unread)
    window.open_lesson(LESSONS["dropout"], {})
    seconds["A lesson"] = seconds_until(lambda: workspace.lesson_player.is_finished)
    return seconds


if __name__ == "__main__":
    play(globals())
