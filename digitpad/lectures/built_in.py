"""The lectures that come with digitpad."""

from functools import cache

from digitpad.files import RESOURCES
from digitpad.lectures.lecture import SEPARATOR, Lecture
from digitpad.lectures.step import live_block

NAMES = ("lecture-1", "lecture-2")
ALL_LESSONS = "lessons"  # the key of a lecture that has every lesson, and nothing else
KEYS = (*NAMES, ALL_LESSONS)


@cache
def built_in(key: str) -> Lecture:
    if key == ALL_LESSONS:
        from digitpad.lessons.course import LESSONS  # most launches need none of them

        return Lecture(SEPARATOR.join(live_block(f"lesson {name}") for name in LESSONS), key=key)
    return Lecture((RESOURCES / "lectures" / f"{key}.md").read_text("utf-8"), key=key)


def title_of(lecture: Lecture) -> str:
    return "All lessons" if lecture.key == ALL_LESSONS else lecture.title
