"""One step of a lecture, as plain data."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from digitpad.lectures.bookmark import Bookmark
from digitpad.lessons.lesson import Lesson, Values

Kind = Literal["slide", "lesson", "pdf", "question", "view"]


class Mistake(NamedTuple):
    line: int  # of the step's source, counted from 0
    cause: str


class Picture(NamedTuple):
    file: str
    description: str
    line: int
    pauses: int = 0  # that come before it


@dataclass(frozen=True)
class LessonCall:
    lesson: Lesson
    changes: Values

    @property
    def values(self) -> Values:
        return self.lesson.defaults | self.changes


class Pages(NamedTuple):
    """Counted from 1. In a lecture's list of steps, each has only one page."""

    file: str
    first: int
    last: int | None  # None stands for the file's last


class Choice(NamedTuple):
    html: str
    text: str
    is_right: bool


@dataclass(frozen=True)
class Question:
    choices: tuple[Choice, ...]
    explanation: str  # in HTML; it is shown with the answer


Content = LessonCall | Pages | Question | Bookmark | None


@dataclass(frozen=True, eq=False)
class Step:
    source: str  # its Markdown
    line: int = 1  # on which it begins in the lecture's file
    title: str = ""  # plain text
    heading: str = ""  # in HTML
    parts: tuple[str, ...] = ()  # the HTML between its pauses
    text: str = ""  # the same in plain words
    pictures: tuple[Picture, ...] = ()
    notes: str = ""
    content: Content = None
    command_lines: range = field(default=range(0))  # of its digitpad block
    mistakes: tuple[Mistake, ...] = ()

    @property
    def kind(self) -> Kind:
        match self.content:
            case LessonCall():
                return "lesson"
            case Pages():
                return "pdf"
            case Question():
                return "question"
            case Bookmark():
                return "view"
        return "slide"

    @property
    def pauses(self) -> int:
        """The clicks that reveal all of it, apart from the lines of a lesson's derivation."""
        if self.kind in ("lesson", "question"):
            return 1
        return 0 if self.kind == "view" else max(0, len(self.parts) - 1)

    @property
    def files(self) -> list[str]:
        pdf = [self.content.file] if isinstance(self.content, Pages) else []
        return [picture.file for picture in self.pictures] + pdf

    @property
    def problem(self) -> str:
        """Its first mistake, with the line of the file."""
        if not self.mistakes:
            return ""
        line, cause = min(self.mistakes)
        return f"Line {self.line + line}: {cause}"

    def with_command(self, command: str) -> str:
        """Its source, with another command in its digitpad block."""
        lines, block = self.source.split("\n"), self.command_lines
        return "\n".join([*lines[: block.start], live_block(command), *lines[block.stop :]])


def live_block(command: str) -> str:
    return f"```digitpad\n{command}\n```"
