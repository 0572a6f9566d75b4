"""Keeps a lecture and its Markdown file the same, whichever of them is edited."""

import hashlib
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from psygnal import Signal

from digitpad.errors import InputError, describe_fault
from digitpad.lectures.files import (
    naming_the_file,
    read_lecture,
    read_text,
    with_files_beside,
    write_lecture,
)
from digitpad.lectures.lecture import Lecture
from digitpad.state.lecture_list import LectureList
from digitpad.state.lecture_player import LecturePlayer

LOOK_SECONDS = 0.3


class Link(NamedTuple):
    path: str
    digest: str  # of the text that the lecture and the file last had in common

    @classmethod
    def of(cls, path: Path, text: str) -> "Link":
        return cls(str(path.absolute()), hashlib.sha256(text.encode(errors="replace")).hexdigest())


def _synchronised(lecture: Lecture, link: Link) -> tuple[Lecture, Link]:
    """If both have been edited, the file's text is returned, and the file is left alone."""
    path = Path(link.path)
    text = read_text(path)
    if not text.strip():  # an editor may empty a file just before it writes it
        return lecture, link
    if Link.of(path, text) == link and text != lecture.text:
        write_lecture(lecture, path, keeps_other_files=True)
    elif text != lecture.text:
        lecture = replace(lecture, text=text)
    return with_files_beside(lecture, path), Link.of(path, lecture.text)


class LectureFiles:
    """The disk is used on a thread, one job after another."""

    opened = Signal()
    changed = Signal()  # which lectures have files
    told = Signal(str)
    failed = Signal(str)

    def __init__(self, lectures: LectureList, player: LecturePlayer) -> None:
        self.links: dict[str, Link] = {}  # by the lecture's key
        self._lectures, self._player = lectures, player
        self._thread = ThreadPoolExecutor(1)
        self._jobs: list[tuple[Future[Any], Callable[[Any], object], Callable[[str], object]]] = []
        self._due = 0.0
        self._edited: set[str] = set()  # since they were last compared with their files
        self._complaint = ""
        lectures.changed.connect(self._edited.add, check_nargs=False)

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def path_of(self, key: str) -> Path | None:
        return Path(self.links[key].path) if key in self.links else None

    def submit(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        self._jobs.append((self._thread.submit(work), then, self.failed.emit))

    def open(self, path: Path) -> None:
        self.submit(partial(read_lecture, path), partial(self._show, path))

    def _show(self, path: Path, lecture: Lecture) -> None:
        link = Link.of(path, lecture.text)
        linked = [each for each in self._lectures.own if self.path_of(each.key) == Path(link.path)]
        unlinked = [each for each in self._lectures.own if each.key not in self.links]
        same = linked or [each for each in unlinked if each.text == lecture.text]
        key = same[0].key if same else lecture.key
        if not same:
            self._lectures.put(lecture, f"opening {path.name}")
        if not linked:
            self.links[key] = link
        self._player.open(key)
        self.opened.emit()
        news = f"Opened {path.name}. It reloads whenever it is saved."
        if not same and any(each.title == lecture.title for each in unlinked):
            news += " The project's own lecture of that name differs, and is kept beside it."
        self._report(lecture, path, news)

    def _report(self, lecture: Lecture, path: Path, news: str) -> None:
        if lecture.problem:
            self.failed.emit(naming_the_file(path.name, lecture.problem))
        else:
            self.told.emit(news)

    def save_as(self, lecture: Lecture, path: Path) -> None:
        """A built-in lecture is copied, and the copy follows the file."""

        def link(_: None) -> None:
            own = self._lectures.get(lecture.key) or lecture.copy()
            if not self._lectures.get(own.key):
                self._lectures.put(own, "copying a lecture")
                self._player.go_to(self._player.place_in(lecture.key), own.key)
            new = Link.of(path, lecture.text)
            others = {key: each for key, each in self.links.items() if each.path != new.path}
            self.links = others | {own.key: new}
            self.changed.emit()
            self.told.emit(f"Saved to {path}. Edits here and in that file now follow each other.")

        self.submit(partial(write_lecture, lecture, path), link)

    def poll(self) -> None:
        while self._jobs and self._jobs[0][0].done():
            self._collect()
        if self.links and not self._jobs and time.monotonic() > self._due:
            self._due = time.monotonic() + LOOK_SECONDS
            self._compare({self._player.key, *self._edited})

    def _collect(self) -> None:
        future, then, fail = self._jobs.pop(0)
        try:
            then(future.result())
        except Exception as error:
            fail(describe_fault(error))

    def _compare(self, keys: set[str]) -> None:
        self._edited.clear()
        for lecture in self._lectures.own:
            if lecture.key in keys and (link := self.links.get(lecture.key)):
                future = self._thread.submit(_synchronised, lecture, link)
                self._jobs.append((future, partial(self._take, lecture, link), self._complain))

    def _take(self, asked: Lecture, old_link: Link, found: tuple[Lecture, Link]) -> None:
        lecture, link = found
        path, is_reloaded = Path(link.path), lecture.text != asked.text
        self._complaint = ""
        if self.links.get(asked.key) != old_link:
            return
        is_current = self._lectures.get(asked.key) is asked
        if is_current or not is_reloaded:
            self.links[asked.key] = link
        if lecture is asked or not is_current:  # a newer edit is compared in the next round
            return
        news = f"Reloaded {path.name}."
        if is_reloaded and Link.of(path, asked.text) != old_link:
            try:
                self._lectures.put(asked.copy(), "copying a lecture")
            except InputError:
                self.links[asked.key] = old_link
                raise
            news += " It had also been edited here, and that version is kept as another lecture."
        self._lectures.reload(lecture)
        if is_reloaded:
            self._report(lecture, path, news)

    def _complain(self, why: str) -> None:
        if why != self._complaint:
            self._complaint = why
            self.failed.emit(f"{why} The lecture is kept in the project.")

    def flush(self) -> None:
        """Wait until every edit is in its file."""
        while self._jobs:
            self._collect()
        self._compare({*self._edited})
        while self._jobs:
            self._collect()

    def close(self) -> None:
        self.flush()
        self._thread.shutdown()
