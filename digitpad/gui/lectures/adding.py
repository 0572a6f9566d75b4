"""The Add menu: each kind of step that a lecture can be given."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote

from PySide6.QtWidgets import QMenu, QWidget

from digitpad.errors import InputError
from digitpad.gui.widgets.basic import plain_caption
from digitpad.gui.widgets.dialogs import ask_for_text, ask_to_open
from digitpad.ink.picture import SUFFIXES
from digitpad.lectures.attachments import Attachment, read_attachment
from digitpad.lectures.commands import pdf_command, read_command
from digitpad.lectures.lecture import Lecture
from digitpad.lectures.step import Pages, live_block
from digitpad.lessons.course import LECTURES
from digitpad.state.workspace import Workspace

SLIDE = """\
# A title

- A point, with **a term** and a formula: $a_k = w_k \\cdot x$

<!-- Notes, which only you see -->"""
QUESTION = """\
# A question?

- [ ] A wrong choice
- [x] The right choice
- [ ] Another wrong choice

Why that is right."""
BOOKMARK_HELP = "Open any tab, set it up, and choose Edit > Add this to my lecture."


def _read_picture(path: Path) -> Attachment:
    file = read_attachment(path)
    if file.picture_problem:
        raise InputError(f"{path}{file.picture_problem}")
    return file


def _read_pdf(path: Path) -> Attachment:
    file = read_attachment(path)
    try:
        _ = file.page_titles  # which is slow, and so is done here on a thread
    except InputError as error:
        raise InputError(f"{path}{error}") from error
    return file


class Adding:
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        self._workspace, self._editor, self._parent = workspace, workspace.lecture_editor, parent

    def fill(self, menu: QMenu) -> None:
        menu.addAction("&Slide", partial(self._add_and_type, SLIDE))
        menu.addAction("&Question", partial(self._add_and_type, QUESTION))
        lessons = menu.addMenu("&Lesson")
        for chapter, files in (each for course in LECTURES.values() for each in course.items()):
            submenu = lessons.addMenu(plain_caption(chapter))
            for lesson in (file.LESSON for file in files):
                add = partial(self._add, live_block(f"lesson {lesson.name}"))
                submenu.addAction(plain_caption(lesson.full_title), add)
        menu.addAction("P&icture…", self.ask_for_pictures)
        menu.addAction("Pages of a &PDF…", self._ask_for_pdf)
        menu.addAction("&Bookmark of a view", partial(self._workspace.told.emit, BOOKMARK_HELP))

    def _add(self, source: str) -> None:
        with self._workspace.showing_refusals():
            self._editor.add(lambda lecture: (lecture, [source]))

    def _add_and_type(self, source: str) -> None:
        with self._workspace.showing_refusals():
            self._editor.add(lambda lecture: (lecture, [source]))
            self._editor.begin_typing()

    def _carrying(self, lecture: Lecture, path: Path, file: Attachment) -> tuple[Lecture, str]:
        """Its name must not be that of another file beside the lecture's own."""
        own = self._workspace.lecture_files.path_of(lecture.key)
        beside = own.parent.glob("*") if own else ()
        taken = {each.name for each in beside if each != path.absolute()}
        return lecture.with_file(path.name, file, taken)

    def ask_for_pictures(self) -> None:
        ask_to_open(self._parent, "Add a picture", "Pictures", SUFFIXES, self.add_pictures)

    def add_pictures(self, paths: Sequence[Path]) -> None:
        for path in paths:
            self._workspace.lecture_files.submit(
                partial(_read_picture, path), partial(self._add_picture, path)
            )

    def _add_picture(self, path: Path, file: Attachment) -> None:
        """To the step that is being typed, or else as a slide of its own."""

        def make(lecture: Lecture) -> tuple[Lecture, list[str]]:
            lecture, name = self._carrying(lecture, path, file)
            return lecture, [f"![]({quote(name) if ' ' in name else name})"]

        if self._editor.typed is None:
            self._editor.add(make)
        else:
            self._editor.add_to_typed(make)

    def _ask_for_pdf(self) -> None:
        ask_to_open(self._parent, "Add pages", "PDF files", [".pdf"], lambda p: self.add_pdf(p[0]))

    def add_pdf(self, path: Path) -> None:
        self._workspace.lecture_files.submit(
            partial(_read_pdf, path), partial(self._ask_for_pages, path)
        )

    def _ask_for_pages(self, path: Path, file: Attachment) -> None:
        count = len(file.page_titles)

        def add(typed: str) -> None:
            pages = read_command(f"pdf file {typed}")
            assert isinstance(pages, Pages)
            if pages.file != "file" or (pages.last or 1) > count:
                raise InputError(
                    f"Type a page or a range of pages, from 1 to {count}, such as 1-2."
                )

            def make(lecture: Lecture) -> tuple[Lecture, list[str]]:
                lecture, name = self._carrying(lecture, path, file)
                return lecture, [live_block(pdf_command(pages._replace(file=name)))]

            self._editor.add(make)

        question = f"Which pages of {path.name}? Each becomes a step."
        ask_for_text(self._parent, "Add pages", question, add, f"1-{count}", longest=20)
