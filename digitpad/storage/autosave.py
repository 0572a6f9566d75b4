"""Keeps the work safe: continually in a work folder, and in a project file when asked."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from psygnal import Signal

from digitpad.errors import InputError, excerpt, reporting_faults
from digitpad.state.room.inbox import clear_journal
from digitpad.state.workspace import Workspace
from digitpad.storage import archive, disk_use, preferences
from digitpad.storage.file_thread import FileThread
from digitpad.storage.manifest import Source
from digitpad.storage.project import Project, Unopened, put_into, taken_from
from digitpad.storage.removed_sets import RemovedSets
from digitpad.storage.unpacking import Opened
from digitpad.storage.work_folder import WorkFolder

LOOK_SECONDS, RETRY_SECONDS = 0.5, 5


class Autosave:
    changed = Signal()  # its file, or whether that is up to date

    def __init__(self, workspace: Workspace) -> None:
        self.problem = ""  # why the last continual save failed
        self.recent = preferences.RecentFiles()
        self._workspace, self._thread = workspace, FileThread()
        self.removed_sets = RemovedSets(workspace, self._thread)
        self._tell, self._complain = workspace.told.emit, workspace.failed.emit
        self._folder: WorkFolder | None = None  # until `resume`, nothing is saved
        self._source: Source | None = None
        self._unopened: Unopened | None = None
        self._in_file: object = None  # the work that its file holds, if that is known
        self._in_folder: tuple[Project, Source | None] | None = None
        self._news, self._due = "", 0.0
        self._current_news = ""  # the confirmation to give, unless something newer is said first
        self._has_complained = False
        self._is_second = False  # and so far empty: the next launch should not go on with this one
        workspace.collected.connect(self.confirm)
        workspace.told.connect(self._withdraw_news)
        workspace.failed.connect(self._withdraw_news)

    @property
    def path(self) -> Path | None:
        return Path(self._source.path) if self._source else None

    @property
    def is_modified(self) -> bool:
        return bool(self._source and self._source.is_modified)

    @property
    def is_busy(self) -> bool:
        return self._thread.is_busy or bool(self._news)

    def _project(self) -> Project:
        return replace(taken_from(self._workspace), unopened=self._unopened)

    def resume(self) -> None:
        """Go on with the work that was saved last, unless another window has it."""
        self._folder, self._in_folder = WorkFolder(), (self._project(), None)
        for last in WorkFolder.all()[:1]:
            if not last.take():
                self._is_second = True
                self._tell(
                    "Your work is open in another window, so this window starts a new project."
                )
                return
            try:
                opened, greeting = last.read(), _greeting(last)
            except InputError as error:
                last.leave()
                self._complain(
                    f"{error} The file is unchanged, and this window starts a new project."
                )
                self._in_folder = None
            else:
                self._move_to(last, opened, greeting)

    def earlier(self) -> list[WorkFolder]:
        own = self._folder.path if self._folder else None
        return [folder for folder in WorkFolder.all() if folder.path != own]

    def clear_earlier(self) -> None:
        """Delete the earlier work and the removed sets, for good."""
        clear = partial(disk_use.clear, [*self.earlier(), *WorkFolder.all("removed")])

        def report(freed: int) -> None:
            self._tell(f"Clearing the earlier work freed {disk_use.size_text(freed)}.")

        self._thread.submit(clear, report, self._complain)

    def confirm(self, news: str) -> None:
        """Save at once, and say this only when it is on the disk."""
        self._news = self._current_news = news
        self._due = 0

    def _withdraw_news(self) -> None:
        self._current_news = ""

    def poll(self) -> None:
        self._thread.poll()
        is_due = time.monotonic() >= self._due
        if is_due and not (self._thread.is_busy or self._workspace.pad.is_pressed):
            self._save_continually()

    def flush(self) -> None:
        """Waits until everything is saved, or has failed."""
        self._thread.wait()
        self._save_continually()
        self._thread.wait()

    def _save_continually(self) -> None:
        news, self._news = self._news, ""
        self._due = time.monotonic() + LOOK_SECONDS
        project, folder = self._project(), self._folder
        if self._source and self.is_modified != (project.work != self._in_file):
            self._source = self._source.model_copy(update={"is_modified": not self.is_modified})
            self.changed.emit()
        state = project, self._source
        if any(project.work) or project.view.room or self.removed_sets.unwritten:
            self._is_second = False
        if folder and folder.has_lost_files:
            self._in_folder = None
        is_behind = state != self._in_folder or self.removed_sets.unwritten
        if folder and is_behind and not self._is_second:
            write = partial(self._write, folder, *state)
            self._thread.submit(
                write, lambda _: self._saved(state, news), partial(self._failed, news)
            )
        elif news or self.problem:
            self._saved(state, news)

    def _write(self, folder: WorkFolder, project: Project, source: Source | None) -> None:
        self.removed_sets.write()
        folder.write(project, source)
        self.removed_sets.clear_returned(project)
        clear_journal(project.view.room)
        preferences.keep_reserve()

    def _saved(self, state: tuple[Project, Source | None], news: str) -> None:
        if news and news == self._current_news:
            self._tell(news)
        elif self._has_complained:
            self._tell("Your work is being saved again.")
        self._in_folder, self.problem, self._has_complained = state, "", False
        self.recent.save_if_behind()

    def _failed(self, news: str, why: str) -> None:
        self.problem, self._due = why, time.monotonic() + RETRY_SECONDS
        is_at_risk = self._unsaved_work() is not None
        if is_at_risk and (news or not self._has_complained):
            self._complain(f"Your work could not be saved automatically; use Save As. {why}")
        self._has_complained = is_at_risk

    def unsaved_work(self) -> object:
        """After a last try at saving: None, or a value that stands for what would be lost."""
        self.flush()
        return self._unsaved_work() if self.problem else None

    def _unsaved_work(self) -> object:
        work = self._project().work
        is_in_folder = self._in_folder is not None and self._in_folder[0].work == work
        return None if is_in_folder or self._is_spare() else work

    def _is_spare(self) -> bool:
        """Whether the work is nothing, or nothing that its file lacks."""
        work = self._project().work
        return not any(work) or (work == self._in_file and self._file_is_as_left())

    def _file_is_as_left(self) -> bool:
        with suppress(InputError):
            if self._source:
                return archive.stamp_of(Path(self._source.path)) == self._source.stamp
        return False

    def _move_to(self, folder: WorkFolder, opened: Opened, news: str) -> None:
        """What is damaged is never written to: the work goes on in a new folder, with no file."""
        if opened.missing:
            folder.leave()
            folder, opened = WorkFolder(), opened._replace(source=None)
        put_into(self._workspace, opened.project)
        self._folder, self._source, self._unopened = folder, opened.source, opened.project.unopened
        now = self._project()
        self._in_file = None if self.is_modified else now.work
        is_as_saved = folder.path.exists() and now.view.room == opened.project.view.room
        self._in_folder = (now, self._source) if is_as_saved else None
        self.changed.emit()
        if (room := opened.project.view.room) and not room.is_over:
            news += " Every drawing that the class sent has been recovered."
        if opened.missing:
            self._complain(opened.damage_text)
        elif self._unopened:
            kinds = excerpt(", ".join(sorted(self._unopened.kinds)))
            self._tell(
                f"{news} This version of digitpad has no '{kinds}' model, so its runs are not "
                "shown."
            )
        else:
            self._tell(news)

    def _switch(self, folder: WorkFolder, news: str, opened: Opened) -> bool:
        """The work so far stays in its folder, where it can be gone back to."""
        self._workspace.stop_training()
        self._workspace.room.stop()
        self._workspace.lecture_editor.end_typing()
        if self.unsaved_work() is not None:
            folder.leave()
            self._complain(f"That would lose your work; use Save As first. {self.problem}")
            return False
        if self._folder and self._is_spare():
            self._folder.clear_away()
        elif self._folder:
            self._folder.leave()
            news += " Your previous work is in File > Earlier work."
        folder.mark_open()
        self._move_to(folder, opened, news)
        folder.make_newest()
        self._due = 0
        return True

    def start_afresh(self) -> None:
        self._switch(
            WorkFolder(), "Started a new project with the ready-made models.", Opened(Project())
        )

    def go_back_to(self, folder: WorkFolder) -> None:
        def read() -> Opened:
            if not folder.take():
                raise InputError("That work is open in another window.")
            try:
                return folder.read()
            except InputError:
                folder.leave()
                raise

        self._thread.submit(
            read,
            partial(self._switch, folder, "Your earlier work has been restored."),
            self._complain,
        )

    def open(self, path: Path) -> None:
        def read() -> Opened:
            source = _source_for(path)
            return archive.load(path)._replace(source=source)

        def show(opened: Opened) -> None:
            if self._switch(WorkFolder(), f"Opened {path.name}.", opened):
                self.recent.add(path)

        self._tell(f"Opening {path.name}…")
        self._thread.submit(read, show, self._complain)

    def save(self, path: Path | None = None) -> None:
        """To its own file, unless that has been changed from elsewhere; or to a chosen one."""
        self.flush()
        target, project = path or self.path, self._project()
        assert target
        if path is None and target.exists() and not self._file_is_as_left():
            self._complain(
                f"{target} has been changed elsewhere, so it was not overwritten; use Save As."
            )
            return

        def write() -> Source:
            archive.save(project, target)
            return _source_for(target)

        def note(source: Source) -> None:
            self._source, self._in_file = source, project.work
            self.recent.add(target)
            self.changed.emit()
            self._tell(f"Saved to {target}")

        self._tell(f"Saving {target.name}…")
        self._thread.submit(write, note, self._complain)

    def close(self) -> None:
        """A run in training is stopped first, so that what it has learnt is saved."""
        with reporting_faults():
            self._workspace.stop_training()
            self._workspace.room.stop()
        self.flush()
        self._thread.close()
        self.recent.save_if_behind()
        if self._folder:
            if not self.problem:
                self._folder.mark_closed()
            self._folder.leave()
        self._folder = None


def _source_for(path: Path) -> Source:
    return Source(path=str(path.absolute()), stamp=archive.stamp_of(path))


def _greeting(folder: WorkFolder) -> str:
    if folder.mark_open():
        return "Everything is as you left it. File > Start afresh clears it."
    text = f"This is your work as it was last saved, on {folder.saved_at:%d %b at %H:%M}."
    for name in preferences.read().recent[:1]:
        with suppress(OSError):
            if Path(name).stat().st_mtime > folder.saved_at.timestamp():
                return f"{text} {Path(name).name} is newer; find it in File > Open recent."
    return f"{text} Any later changes are missing."
