"""Making a handout takes a minute and a window of its own, so another process does it."""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from psygnal import Signal

from digitpad.errors import InputError, describe_fault
from digitpad.lectures.files import check_handout_target, write_lecture
from digitpad.lectures.lecture import Lecture
from digitpad.shell import NO_CONSOLE


class Handouts:
    told = Signal(str)
    failed = Signal(str)

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._job: Future[Path] | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._is_closed = False

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def save(self, lecture: Lecture, path: Path) -> None:
        if self._job:
            self.failed.emit("Another handout is being made. Wait until it is saved.")
        elif lecture.problem:
            self.failed.emit(f"Correct the lecture's mistake first. {lecture.problem}")
        else:
            self.told.emit(
                f"Making {path.name}. Every lesson in it is computed, so this takes a while…"
            )
            self._job = self._thread.submit(self._make, lecture, path)

    def _make(self, lecture: Lecture, path: Path) -> Path:
        check_handout_target(path, lecture)
        program = (
            [sys.executable]
            if getattr(sys, "frozen", False)
            else [sys.executable, "-m", "digitpad"]
        )
        settings = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "utf-8"}
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            # With a pipe, closing the window would also wait for that process's own worker to end.
            tempfile.TemporaryFile() as errors,
        ):
            write_lecture(lecture, source := Path(folder) / "lecture.md")
            self._process = process = subprocess.Popen(
                [*program, "lecture", source, "--handout", path.absolute()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                env=os.environ | settings,
                creationflags=NO_CONSOLE,
            )
            if self._is_closed:
                process.kill()
            process.wait()
            errors.seek(0)
            complaints = errors.read().decode(errors="replace").strip().splitlines()
        if process.returncode:
            raise InputError(f"The handout could not be made. {''.join(complaints[-1:])}")
        return path

    def poll(self) -> None:
        if (job := self._job) and job.done():
            self._job = None
            if isinstance(error := job.exception(), Exception):
                self.failed.emit(describe_fault(error))
            else:
                self.told.emit(f"Saved the handout to {job.result()}")

    def close(self) -> None:
        self._is_closed = True
        if self._process:
            self._process.kill()
        self._thread.shutdown()
