"""digitpad lesson"""

import time
from pathlib import Path

from digitpad.cli.common import name_and_value, print_json
from digitpad.errors import InputError
from digitpad.files import check_writable
from digitpad.lessons.course import LECTURES, lesson_called
from digitpad.lessons.running import scene_of, with_results


def lesson(name: str | None, changes: list[str], screenshot: Path | None, as_json: bool) -> int:
    if name is None:
        if changes or screenshot:
            raise InputError(
                "--set and --screenshot need a lesson's NAME; digitpad lesson lists them."
            )
        _list(as_json)
        return 0
    chosen = lesson_called(name)
    values = {name: chosen.value_for(name, typed) for name, typed in map(name_and_value, changes)}
    started = time.perf_counter()
    if screenshot:
        check_writable(screenshot)
        from digitpad.gui.app import picture_lesson

        takeaway = picture_lesson(chosen, values, screenshot)
    elif as_json:
        takeaway = scene_of(chosen, with_results(chosen, values)).conclude()
    else:
        from digitpad.gui.app import show_lesson

        return show_lesson(chosen, values)
    if as_json:
        seconds = time.perf_counter() - started
        print_json(
            name=chosen.name, figures=takeaway.figures, seconds=seconds, takeaway=takeaway.text
        )
    else:
        print(f"Saved to {screenshot}")
    return 0


def _list(as_json: bool) -> None:
    for lecture, chapters in LECTURES.items():
        if not as_json:
            print(lecture)
        for each in (file.LESSON for files in chapters.values() for file in files):
            if as_json:
                print_json(name=each.name, topic=each.topic, title=each.title, lecture=lecture)
            else:
                print(f"  {each.name:<17}{each.full_title}")
