"""Where digitpad's own files are, and how any file is read and written safely."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from digitpad.errors import InputError

_PACKAGE = Path(__file__).parent
# The checkout comes first, because an editable install holds a stale copy of resources/.
_IN_CHECKOUT = (_PACKAGE.parent / "resources" / "mnist").is_dir()
RESOURCES = (_PACKAGE.parent if _IN_CHECKOUT else _PACKAGE) / "resources"


def home() -> Path:
    """The folder for the log."""
    return Path(os.environ.get("DIGITPAD_HOME") or platformdirs.user_data_dir("digitpad", False))


@contextmanager
def naming_failures(path: Path, action: str) -> Iterator[None]:
    """Turn the system's refusal into a sentence that names the file."""
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"{path} cannot be {action}: {cause}.") from error


def _beside(path: Path) -> Path:
    return path.parent / f".digitpad-{secrets.token_hex(6)}.tmp"


def check_writable(path: Path) -> None:
    """Refuse now, rather than after the work whose result should go to `path`."""
    with naming_failures(path, "written"):
        if path.is_dir():
            raise InputError(f"{path} cannot be written: it is a folder.")
        trial = _beside(path)
        trial.touch()
        trial.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    """Afterwards `path` holds all of `content`, or just what it held before."""
    temporary = _beside(path)
    with naming_failures(path, "written"):
        try:
            with temporary.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            with suppress(OSError):
                temporary.unlink()
