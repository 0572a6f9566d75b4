"""A lecture as a Markdown file, with its pictures and PDF files beside it."""

from dataclasses import replace
from pathlib import Path

from digitpad.errors import InputError, counted
from digitpad.files import check_writable, naming_failures, write_atomically
from digitpad.lectures import is_lecture
from digitpad.lectures.attachments import MOST_MEGABYTES, read_attachment
from digitpad.lectures.lecture import MOST_CHARACTERS, Lecture


def read_text(path: Path) -> str:
    try:
        with naming_failures(path, "read"), path.open(encoding="utf-8-sig") as file:
            return file.read(MOST_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it with that encoding.") from None


def with_files_beside(lecture: Lecture, path: Path) -> Lecture:
    """A file that cannot be read stays as it was carried. If nothing changes, it is `lecture`."""
    try:
        lecture.check_text()
        files, unread, size = dict(lecture.files), {}, 0
        for name in lecture.file_names:
            try:
                if size <= MOST_MEGABYTES * 1e6:
                    files[name] = read_attachment(path.parent / name, files.get(name))
                    size += len(files[name].content)
            except InputError as error:
                unread[name] = str(error)
        if (files, unread) != (lecture.files, lecture.unread):
            lecture = replace(lecture, files=files, unread=unread)
        lecture.check_limits()
    except InputError as error:
        raise InputError(f"{path} cannot be opened: {error}") from error
    return lecture


def read_lecture(path: Path) -> Lecture:
    """Its steps may have mistakes."""
    lecture = with_files_beside(Lecture(read_text(path)), path)
    if not lecture.steps:
        raise InputError(f"{path} is empty, so it has no steps.")
    return lecture


def read_faultless(path: Path) -> Lecture:
    lecture = read_lecture(path)
    if lecture.problem:
        others = sum(len(section.mistakes) > 0 for section in lecture.sections) - 1
        more = f" Mistakes follow in {counted(others, 'other step')}." if others > 0 else ""
        raise InputError(naming_the_file(path, lecture.problem) + more)
    return lecture


def naming_the_file(path: Path | str, problem: str) -> str:
    return f"{path}, {problem[0].lower()}{problem[1:]}"


def write_lecture(lecture: Lecture, path: Path, keeps_other_files: bool = False) -> None:
    """No file but `path` is ever replaced.

    If another file has the name of one of the lecture's, that is refused, or the other one stays.
    """
    new = {}
    for name in lecture.files.keys() & lecture.file_names:
        file, target = lecture.files[name], path.parent / name
        if not target.exists():
            new[target] = file.content
        elif not keeps_other_files and read_attachment(target, file).content != file.content:
            raise InputError(f"{target} is another file than the lecture's; choose a new folder.")
    for target, content in new.items():
        with naming_failures(target, "written"):
            target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, content)
    write_atomically(path, lecture.text.encode(errors="replace"))


def check_handout_target(path: Path, lecture: Lecture) -> None:
    """It must not replace the lecture's own slides, or its Markdown."""
    check_writable(path)
    if path.is_file():
        contents = [file.content for file in lecture.files.values()]
        if is_lecture(path) or read_attachment(path).content in contents:
            raise InputError(f"{path} is part of a lecture; choose another name for the handout.")
