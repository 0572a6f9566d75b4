"""A folder that one window saves its work to, continually.

Parts are written first and never changed; then the manifest is replaced. So whenever the process
ends, the folder holds a whole project.
"""

import json
import secrets
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from digitpad.errors import counted
from digitpad.files import home, naming_failures, sync_folder, write_atomically
from digitpad.storage.manifest import NAME, Source
from digitpad.storage.packing import packed
from digitpad.storage.project import Project
from digitpad.storage.unpacking import unpacked

_LOCK = "lock"


class WorkFolder:
    def __init__(self, path: Path | None = None) -> None:
        """A new one is not made on the disk until it is written to."""
        name = f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(4)}"
        self.path = path or home() / "work" / name
        self._lock = FileLock(self.path / _LOCK, thread_local=False)

    @classmethod
    def all(cls) -> list["WorkFolder"]:
        """The one that was saved last comes first."""
        times = {}
        for path in (home() / "work").glob(f"*/{NAME}"):
            with suppress(OSError):  # another window has just cleared it away
                times[path.parent] = path.stat().st_mtime_ns
        return [*map(cls, sorted(times, key=times.__getitem__, reverse=True))]

    def take(self) -> bool:
        """False if another window has it. The system lets go when this process ends."""
        with naming_failures(self.path, "written"):
            try:
                if not self._lock.is_locked:
                    self._lock.acquire(timeout=0)
            except Timeout:
                return False
        return True

    def leave(self, clear_away: bool = False) -> None:
        if clear_away:
            with suppress(OSError):
                (self.path / NAME).unlink()
        self._lock.release()
        if clear_away:
            shutil.rmtree(self.path, ignore_errors=True)

    def read(self) -> tuple[Project, Source | None]:
        with naming_failures(self.path, "read"):
            return unpacked(lambda name: (self.path / name).read_bytes(), str(self.path))

    def write(self, project: Project, source: Source | None) -> None:
        description, parts = packed(project, source)
        with naming_failures(self.path, "written"):
            if not self.path.is_dir():
                self.path.mkdir(parents=True)
                sync_folder(self.path.parent)
            self.take()
            present = {path.name for path in self.path.iterdir()}
        for name in parts.keys() - present:
            write_atomically(self.path / name, parts[name]())
        write_atomically(self.path / NAME, description)
        for name in present - parts.keys() - {NAME, _LOCK}:
            with suppress(OSError):
                (self.path / name).unlink()

    def summary(self) -> str:
        try:
            path = self.path / NAME
            saved, fields = (
                datetime.fromtimestamp(path.stat().st_mtime),
                json.loads(path.read_bytes()),
            )
            runs, sets = (counted(len(fields[f"{thing}s"]), thing) for thing in ("run", "set"))
            return f"{saved:%d %b %Y, %H:%M}: {runs}, {sets}"
        except (OSError, ValueError, TypeError, KeyError, RecursionError):
            return f"{self.path.name} (cannot be read)"
