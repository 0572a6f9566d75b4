"""Keeps the work safe: continually in a work folder, and in a project file when asked."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from psygnal import Signal

from digitpad.errors import InputError, describe_fault, excerpt, reporting_faults
from digitpad.state.workspace import Workspace
from digitpad.storage import archive, preferences
from digitpad.storage.manifest import Source
from digitpad.storage.project import Project, Unopened, put_into, taken_from
from digitpad.storage.work_folder import WorkFolder

LOOK_SECONDS, RETRY_SECONDS = 0.5, 5
MOST_RECENT = 8


class Autosave:
    """Files are read and written on one thread, in the order in which that was asked for."""

    changed = Signal()  # its file, or whether that is up to date

    def __init__(self, workspace: Workspace) -> None:
        self.problem = ""  # why the last continual save failed
        self._workspace = workspace
        self.told, self.failed = workspace.told, workspace.failed
        workspace.collected.connect(self.confirm)
        self._folder: WorkFolder | None = None  # until `resume`, nothing is saved
        self._source: Source | None = None
        self._unopened: Unopened | None = None
        self._in_file: object = None  # the work that its file holds, if that is known
        self._in_folder: tuple[Project, Source | None] | None = None
        self._news, self._due = "", 0.0
        self._is_second = False  # and so far empty: the next launch should not go on with this one
        self._thread = ThreadPoolExecutor(1)
        self._queue: deque[tuple[Future[Any], Callable[[Any], None], Callable[[str], None]]] = (
            deque()
        )

    @property
    def path(self) -> Path | None:
        return Path(self._source.path) if self._source else None

    @property
    def is_modified(self) -> bool:
        return bool(self._source and self._source.is_modified)

    @property
    def is_busy(self) -> bool:
        return bool(self._queue or self._news)

    def _project(self) -> Project:
        return replace(taken_from(self._workspace), unopened=self._unopened)

    def _announce(self, news: str) -> None:
        if self._unopened:
            kinds = excerpt(", ".join(sorted(self._unopened.kinds)))
            news += f" This digitpad has no '{kinds}' model, so those runs are kept but not shown."
        self.told.emit(news)

    def resume(self) -> None:
        """Go on with the work that was saved last, unless another window has it."""
        self._folder, self._in_folder = WorkFolder(), (self._project(), None)
        for last in WorkFolder.all()[:1]:
            try:
                if last.take():
                    self._move_to(last, *last.read())
                    self._announce("Everything is as you left it. File > Start afresh clears it.")
                else:
                    self._is_second = True
                    self.told.emit("Another window has your work, so this one begins afresh.")
            except InputError as error:
                last.leave()
                self.failed.emit(f"{error} It is left as it is, and this window begins afresh.")
                self._in_folder = None

    def earlier(self) -> list[WorkFolder]:
        return [
            folder
            for folder in WorkFolder.all()
            if not self._folder or folder.path != self._folder.path
        ]

    def confirm(self, news: str) -> None:
        """Save at once, and say this only when it is on the disk."""
        self._news, self._due = news, 0

    def poll(self) -> None:
        while self._queue and self._queue[0][0].done():
            self._deliver()
        if not self._queue and time.monotonic() >= self._due and not self._workspace.pad.is_pressed:
            self._save_continually()

    def flush(self) -> None:
        """Waits until everything is saved, or has failed."""
        for step in (self._save_continually, lambda: None):
            while self._queue:
                self._deliver()
            step()

    def _later(
        self,
        work: Callable[[], Any],
        then: Callable[[Any], None],
        fail: Callable[[str], None] | None = None,
    ) -> None:
        self._queue.append((self._thread.submit(work), then, fail or self.failed.emit))

    def _deliver(self) -> None:
        future, then, fail = self._queue.popleft()
        try:
            result = future.result()
        except Exception as error:
            fail(describe_fault(error))
        else:
            then(result)

    def _save_continually(self) -> None:
        self._due, news, self._news = time.monotonic() + LOOK_SECONDS, self._news, ""
        project = self._project()
        if self._source and self.is_modified != (project.work != self._in_file):
            self._source = self._source.model_copy(update={"is_modified": not self.is_modified})
            self.changed.emit()
        state = project, self._source

        def succeed(_: object) -> None:
            text = news or ("Your work is being saved again." if self.problem else "")
            self._in_folder, self.problem = state, ""
            if text:
                self.told.emit(text)

        def fail(why: str) -> None:
            if news or not self.problem:
                self.failed.emit(f"Your work is only in this window; use Save As. {why}")
            self._in_folder, self.problem, self._due = None, why, time.monotonic() + RETRY_SECONDS

        self._is_second &= not any(project.work)
        if self._folder and not self._is_second and state != self._in_folder:
            self._later(partial(self._folder.write, *state), succeed, fail)
        elif news:
            succeed(None)

    @property
    def would_lose_work(self) -> bool:
        self.flush()
        return bool(self.problem) and not self._is_spare()

    def _is_spare(self) -> bool:
        """Whether the work folder holds nothing, or nothing that its file lacks."""
        work = self._project().work
        return not any(work) or (work == self._in_file and self._file_is_as_left())

    def _file_is_as_left(self) -> bool:
        try:
            return bool(
                self.path and self._source and archive.stamp_of(self.path) == self._source.stamp
            )
        except InputError:
            return False

    def _move_to(self, folder: WorkFolder, project: Project, source: Source | None) -> None:
        put_into(self._workspace, project)
        self._unopened = project.unopened
        now = self._project()
        self._folder, self._source = folder, source
        self._in_file, self._in_folder = None if self.is_modified else now.work, (now, source)
        self.changed.emit()

    def _switch(
        self, folder: WorkFolder, project: Project, source: Source | None, news: str
    ) -> None:
        """The work so far stays in a work folder, where it can be gone back to."""
        self._workspace.stop_training()
        if self.would_lose_work:
            folder.leave()
            self.failed.emit(f"That would lose your work; use Save As first. {self.problem}")
            return
        if self._folder:
            is_spare = self._is_spare()
            if not is_spare:
                news += " File > Earlier work has what was here."
            self._folder.leave(clear_away=is_spare)
        self._move_to(folder, project, source)
        self._in_folder = None  # so that it is the newest
        self._announce(news)

    def start_afresh(self) -> None:
        self._switch(WorkFolder(), Project(), None, "The ready-made models are back.")

    def go_back_to(self, folder: WorkFolder) -> None:
        def read() -> tuple[Project, Source | None]:
            if not folder.take():
                raise InputError("That work is open in another window.")
            try:
                return folder.read()
            except InputError:
                folder.leave()
                raise

        self._later(
            read, lambda found: self._switch(folder, found[0], found[1], "That work is back.")
        )

    def open(self, path: Path) -> None:
        def show(found: tuple[Source, Project]) -> None:
            self._switch(WorkFolder(), found[1], found[0], f"Opened {path.name}.")
            _remember(path)

        self.told.emit(f"Opening {path.name}…")
        self._later(lambda: (_source_for(path), archive.load(path)), show)

    def save(self, path: Path | None = None) -> None:
        """To its own file, unless that has been changed from elsewhere; or to a chosen one."""
        self.flush()
        target, project = path or self.path, self._project()
        assert target
        if path is None and target.exists() and not self._file_is_as_left():
            self.failed.emit(f"{target} has been changed elsewhere, and is left so; use Save As.")
            return

        def write() -> Source:
            archive.save(project, target)
            return _source_for(target)

        def note(source: Source) -> None:
            self._source, self._in_file = source, project.work
            _remember(target)
            self.changed.emit()
            self.told.emit(f"Saved to {target}")

        self.told.emit(f"Saving {target.name}…")
        self._later(write, note)

    def close(self) -> None:
        """A run in training is stopped first, so that what it has learnt is saved."""
        with reporting_faults():
            self._workspace.stop_training()
        self.flush()
        self._thread.shutdown()
        if self._folder:
            self._folder.leave()
        self._folder = None


def _source_for(path: Path) -> Source:
    return Source(path=str(path.absolute()), stamp=archive.stamp_of(path))


def _remember(path: Path) -> None:
    recent = dict.fromkeys([str(path.absolute()), *preferences.read().recent])
    preferences.change(recent=[*recent][:MOST_RECENT])
