"""Paging through the whole course, a few seconds after launch."""

import time

from digitpad.gui.printing import is_finished
from digitpad.lectures.built_in import NAMES
from digitpad.lessons.course import LESSONS
from tests.benchmarks.speed.window import WARM_UP_SECONDS, play, wait


def lessons(window):
    player, seconds = window.workspace.lesson_player, {}
    wait(WARM_UP_SECONDS)
    for name, lesson in LESSONS.items():
        started = time.perf_counter()
        window.open_lesson(lesson, {})
        player.look_ahead([])  # so that the next begins with nothing too
        wait(until=lambda: player.scene.result)
        window.repaint()
        first = time.perf_counter() - started
        wait(until=lambda: player.is_finished)
        seconds[name] = {"first picture": first, "complete": time.perf_counter() - started}
    return seconds


def clicker(window):
    """Each click's time to a finished picture, for a teacher who talks for 10 s on each step."""
    lecture, lessons = window.workspace.lecture_player, window.workspace.lesson_player
    seconds = []
    wait(WARM_UP_SECONDS)
    window.tabs.open("lessons")
    window.presenting.action.toggle()
    window.resize(1280, 720)

    def turn(direction):
        index, started = lecture.index, time.perf_counter()
        window.clicker.turn(direction)
        window.workspace.poll()
        wait(until=lambda: is_finished(window))
        window.repaint()
        seconds.append((time.perf_counter() - started, lecture.step.kind, lecture.step.title))
        wait(0.5)
        if lecture.index != index:
            end = time.perf_counter() + 9.5
            wait(until=lambda: lessons.is_ready_ahead or time.perf_counter() > end)

    for name in NAMES:
        lecture.go_to(0, name)
        window.clicker.show_step()
        wait(10)
        while not lecture.is_at_the_end:
            turn(1)
        while lecture.index:
            turn(-1)
    return {"clicks": seconds}


if __name__ == "__main__":
    play(globals())
