"""The lectures that come with digitpad."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module

from digitpad.files import RESOURCES
from digitpad.lectures.lecture import SEPARATOR, Lecture
from digitpad.lectures.step import live_block

NAMES = ("lecture-1", "lecture-2")
ALL_LESSONS = "lessons"  # the key of a lecture that has every lesson, and nothing else
KEYS = (*NAMES, ALL_LESSONS)
_PARTS = 20  # so that parsing one part of a lecture takes about a frame


@cache
def built_in(key: str) -> Lecture:
    if key == ALL_LESSONS:
        from digitpad.lessons.course import LESSONS  # most launches need none of them

        return Lecture(SEPARATOR.join(live_block(f"lesson {name}") for name in LESSONS), key=key)
    return Lecture((RESOURCES / "lectures" / f"{key}.md").read_text("utf-8"), key=key)


def title_of(lecture: Lecture) -> str:
    return "All lessons" if lecture.key == ALL_LESSONS else lecture.title


def steps_to_parse() -> Iterator[Callable[[], object]]:
    """Short steps that fill the parser's cache. Parsing all at once would stall the window."""
    for module in ("markdown_it", "latex2mathml.converter", "digitpad.lectures.parsing"):
        yield partial(import_module, module)
    for key in KEYS:
        for part in range(_PARTS):
            yield partial(_parse_part, key, part)


def _parse_part(key: str, part: int) -> None:
    from digitpad.lectures.parsing import parse_step

    for text in [*built_in(key).section_texts.values()][part::_PARTS]:
        parse_step(text)
