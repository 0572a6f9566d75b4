"""Paging through the whole course, a few seconds after launch."""

import time

from digitpad.lessons.course import LESSONS
from tests.benchmarks.speed.window import WARM_UP_SECONDS, play, wait


def lessons(window):
    player, seconds = window.workspace.lesson_player, {}
    wait(WARM_UP_SECONDS)
    for name, lesson in LESSONS.items():
        started = time.perf_counter()
        window.open_lesson(lesson, {})
        wait(until=lambda: player.scene.result)
        window.repaint()
        first = time.perf_counter() - started
        wait(until=lambda: player.is_finished)
        seconds[name] = {"first picture": first, "complete": time.perf_counter() - started}
    return seconds


if __name__ == "__main__":
    play(globals())
