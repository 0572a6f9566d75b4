"""A lecture: its Markdown, and the files that it carries. Every edit returns a new one."""

import re
import secrets
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath

from digitpad.errors import InputError, counted, excerpt
from digitpad.files import as_file_name, check_version
from digitpad.lectures.attachments import MOST_MEGABYTES, MOST_STEPS, Attachment
from digitpad.lectures.step import Mistake, Pages, Step

VERSION = 1
MOST_CHARACTERS = 1_000_000
SEPARATOR = "\n\n---\n\n"
_VERSION_NOTE = f"<!-- digitpad lecture, version {VERSION} -->"
# Other tools for slides begin a file with settings of their own. They are kept, and not used.
_PREAMBLE = re.compile(
    r"(?P<settings>---[ \t]*\n[a-z][\w-]*:.*\n(?:(?:[a-zA-Z][\w-]*:.*|[ \t].*|)\n)*?---[ \t]*\n)?"
    r"(?:\s*<!-- digitpad lecture, version (?P<version>\d{1,9}) -->[ \t]*\n)?"
    r"(?P<remark>\s*<!--(?:(?!-->)[\s\S])*-->\s*\n---+[ \t]*\n)?"  # such as a licence
)


def _new_key() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Lecture:
    text: str
    files: Mapping[str, Attachment] = field(default_factory=dict)  # by the names in its text
    key: str = field(default_factory=_new_key)
    unread: Mapping[str, str] = field(default_factory=dict, compare=False)  # why a file is lacking

    @cached_property
    def _preamble(self) -> re.Match[str]:
        found = _PREAMBLE.match(self.text)
        assert found  # all of it is optional
        return found

    @cached_property
    def section_texts(self) -> dict[int, str]:
        """The Markdown between the separators, by the number of its first line."""
        from digitpad.lectures.markdown import separators_in  # the launch needs no parser

        skipped, body = self._preamble[0].count("\n"), self.text[self._preamble.end() :]
        lines, ends = body.split("\n"), separators_in(body)
        texts: dict[int, str] = {}
        for before, end in zip([-1, *ends], [*ends, len(lines)], strict=True):
            used = [place for place in range(before + 1, end) if lines[place].strip()]
            if used and len(texts) <= MOST_STEPS:
                texts[skipped + used[0] + 1] = "\n".join(lines[used[0] : used[-1] + 1])
        return texts

    @cached_property
    def sections(self) -> list[Step]:
        """As they are written: all the pages that one command names are one section."""
        from digitpad.lectures.parsing import parse_step

        return [replace(parse_step(text), line=line) for line, text in self.section_texts.items()]

    @cached_property
    def steps(self) -> list[Step]:
        steps: list[Step] = []
        for section in self.sections:
            if len(steps) <= MOST_STEPS:  # one more shows that it is over the limit
                steps += self._steps_of(self._checked(section))
        return steps

    @property
    def title(self) -> str:
        return next((step.title for step in self.steps), "Empty lecture")

    @property
    def file_names(self) -> list[str]:
        return list(dict.fromkeys(name for section in self.sections for name in section.files))

    @property
    def problem(self) -> str:
        return next((step.problem for step in self.steps if step.problem), "")

    def check_text(self) -> None:
        """Raises InputError, with the end of a sentence, as does `check_limits`."""
        check_version(int(self._preamble["version"] or VERSION), VERSION)
        if len(self.text) > MOST_CHARACTERS:
            raise InputError(f"it is over the limit of {MOST_CHARACTERS:,} characters.")

    def check_limits(self) -> None:
        self.check_text()
        if sum(len(file.content) for file in self.files.values()) > MOST_MEGABYTES * 1e6:
            raise InputError(f"its files are over the limit of {MOST_MEGABYTES} MB.")
        if len(self.steps) > MOST_STEPS:
            raise InputError(f"it is over the limit of {MOST_STEPS:,} steps.")

    def _lacking(self, name: str) -> str:
        advice = f"The lecture has no file '{excerpt(name)}'. Use Add to bring one in."
        return "" if name in self.files else self.unread.get(name, advice)

    def _checked(self, step: Step) -> Step:
        """With the mistakes that depend on the files."""
        mistakes, pictures = [*step.mistakes], []
        for picture in step.pictures:
            cause = self._lacking(picture.file)
            if not cause and (problem := self.files[picture.file].picture_problem):
                cause = picture.file + problem
            if cause:
                mistakes.append(Mistake(picture.line, cause))
            else:
                pictures.append(picture)
        step = replace(step, pictures=tuple(pictures))
        if isinstance(step.content, Pages) and (cause := self._problem_with(step.content)):
            mistakes.append(Mistake(step.command_lines.start + 1, cause))
            step = replace(step, title=step.title or step.content.file, content=None)
        return replace(step, mistakes=tuple(mistakes))

    def _problem_with(self, pages: Pages) -> str:
        if cause := self._lacking(pages.file):
            return cause
        try:
            count = len(self.files[pages.file].page_titles)
        except InputError as error:
            return f"{pages.file}{error}"
        if (pages.last or 1) > count:
            return f"{pages.file} has {counted(count, 'page')}, so it has no page {pages.last}."
        return ""

    def _steps_of(self, section: Step) -> Iterator[Step]:
        from digitpad.lectures.commands import pdf_command

        if not isinstance(pages := section.content, Pages):
            yield section
            return
        titles = self.files[pages.file].page_titles
        numbers = range(pages.first, (pages.last or len(titles)) + 1)
        for number in numbers:
            page = Pages(pages.file, number, number)
            title = f"{section.title or pages.file}, page {number}"
            if section.title and len(numbers) == 1:
                title = section.title
            elif titles[number - 1] and not section.title:
                title = titles[number - 1]
            source = section.with_command(pdf_command(page))
            yield replace(section, source=source, title=title, content=page)

    @property
    def sources(self) -> list[str]:
        return [step.source for step in self.steps]

    def with_sources(self, sources: Sequence[str]) -> "Lecture":
        """With these steps in place of its own."""
        body = SEPARATOR.join(self._joining_pages(sources))
        settings, remark = (self._preamble[name] or "" for name in ("settings", "remark"))
        return replace(self, text=f"{settings}{_VERSION_NOTE}\n{remark}\n{body}\n")

    def _joining_pages(self, sources: Sequence[str]) -> list[str]:
        """Pages that follow one another, with the same notes, are written as one range."""
        from digitpad.lectures.commands import pdf_command
        from digitpad.lectures.parsing import parse_step

        joined: list[str] = []
        for source in sources:
            step, before = parse_step(source), parse_step(joined[-1] if joined else "")
            pages, earlier = step.content, before.content
            if (
                isinstance(pages, Pages)
                and isinstance(earlier, Pages)
                and pages.last
                and (earlier.file, earlier.last) == (pages.file, pages.first - 1)
                and step.with_command("") == before.with_command("")
            ):
                joined[-1] = step.with_command(pdf_command(pages._replace(first=earlier.first)))
            else:
                joined.append(source)
        return joined

    def with_file(
        self, name: str, file: Attachment, taken: Container[str] = ()
    ) -> tuple["Lecture", str]:
        """Also returns the name that the file gets, since another may have its own."""
        path, count = PurePosixPath(as_file_name(name)), 1
        name = path.name
        while self.files[name].content != file.content if name in self.files else name in taken:
            count += 1
            name = f"{path.stem}-{count}{path.suffix}"
        return replace(self, files={name: file, **self.files}), name

    def without_unused_files(self) -> "Lecture":
        """A step with a mistake may mean a file that it fails to name, so all are then kept."""
        if self.problem or self.files.keys() <= {*self.file_names}:
            return self
        return replace(self, files={name: self.files[name] for name in self.file_names})

    def copy(self) -> "Lecture":
        return replace(self, key=_new_key())
