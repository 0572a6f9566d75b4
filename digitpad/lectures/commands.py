"""The command in a step's digitpad block: `lesson`, `pdf` or `view`. It is data, and never code."""

import re
import shlex

from digitpad.errors import InputError, excerpt
from digitpad.lectures.attachments import carried_name
from digitpad.lectures.bookmark import Bookmark, bookmark_from
from digitpad.lectures.step import LessonCall, Pages
from digitpad.lessons.course import lesson_called
from digitpad.lessons.lesson import Lesson, Values

_VERBS = ("lesson", "pdf", "view")
_PAGES = re.compile(r"(?P<file>.+?)(?: (?P<first>\d{1,9})(?: ?[-–] ?(?P<last>\d{1,9}))?)?")


def read_command(block: str) -> LessonCall | Pages | Bookmark:
    lines = [line.strip() for line in block.splitlines() if line.strip()]
    if any(line.split()[0].lower() in _VERBS for line in lines[1:]):
        raise InputError("A digitpad block holds one command. Put a line --- between steps.")
    verb, rest = [*" ".join(lines).split(maxsplit=1), "", ""][:2]
    match verb.lower():
        case "lesson":
            return _lesson(*_words_and_values(rest))
        case "pdf":
            return _pages(rest)
        case "view":
            return bookmark_from(*_words_and_values(rest))
    raise InputError(f"A digitpad block begins with lesson, pdf or view, not '{excerpt(verb)}'.")


def _words_and_values(text: str) -> tuple[list[str], dict[str, str]]:
    try:
        # Spaces round = and after a comma do not end a word, unless they are in quotation marks.
        tight = re.sub(
            r"""("[^"]*"|'[^']*')|\s+(=)\s*|(,)\s+""",
            lambda found: "".join(found.groups("")),
            text,
        )
        words = shlex.split(tight)
    except ValueError:
        raise InputError("A quotation mark in this block is never closed.") from None
    pairs = [word.split("=", 1) for word in words if "=" in word]
    values = {name.lower().replace("-", "_"): value for name, value in pairs}
    return [word for word in words if "=" not in word], values


def _lesson(words: list[str], typed: dict[str, str]) -> LessonCall:
    if not words:
        raise InputError("lesson needs a name; digitpad lesson lists them.")
    lesson = lesson_called(words[0])
    if words[1:]:
        raise InputError(f"A control is set as CONTROL=VALUE, not as '{excerpt(words[1])}'.")
    return LessonCall(lesson, {name: lesson.value_for(name, text) for name, text in typed.items()})


def _pages(text: str) -> Pages:
    found = _PAGES.fullmatch(text)
    if not found:
        raise InputError("pdf needs the name of a file, as in: pdf slides.pdf 3-7")
    file = carried_name(found["file"].strip('"'))
    if not found["first"]:
        return Pages(file, 1, None)
    first, last = int(found["first"]), int(found["last"] or found["first"])
    if not 1 <= first <= last:
        raise InputError(f"Pages are counted from 1 and go upwards, which {first}-{last} does not.")
    return Pages(file, first, last)


def lesson_command(lesson: Lesson, values: Values) -> str:
    """It names only the controls that have been moved."""
    usual = lesson.as_typed(lesson.defaults)
    moved = [
        f"{name}={shlex.quote(text)}"
        for name, text in lesson.as_typed(values).items()
        if text != usual[name]
    ]
    return " ".join(["lesson", lesson.name, *moved])


def pdf_command(pages: Pages) -> str:
    file = f'"{pages.file}"' if " " in pages.file else pages.file
    if pages.last is None:
        return f"pdf {file}"
    return f"pdf {file} {pages.first}" + (f"-{pages.last}" if pages.last > pages.first else "")
