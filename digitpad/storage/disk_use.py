"""How much room the saved work takes, and clearing what is no longer wanted."""

from collections.abc import Iterable
from contextlib import suppress

from digitpad.files import home
from digitpad.storage import shared_parts
from digitpad.storage.work_folder import WorkFolder


def bytes_used() -> int:
    total = 0
    for name in ("work", "removed", "parts"):
        for path in (home() / name).rglob("*"):
            with suppress(OSError):  # a window has just replaced it
                total += path.stat().st_size if path.is_file() else 0
    return total


def clear(folders: Iterable[WorkFolder]) -> int:
    """Delete those that no window is using. Returns the number of bytes freed."""
    before = bytes_used()
    for folder in folders:
        if folder.take():
            folder.clear_away()
    with suppress(OSError), shared_parts.lock():
        shared_parts.remove_unused(shared_parts.names())  # with any that a crash has left
    return max(0, before - bytes_used())


def size_text(count: int) -> str:
    if count >= 1e9:
        return f"{count / 1e9:.1f} GB"
    return f"{count / 1e6:.0f} MB" if count >= 1e6 else f"{count / 1e3:.0f} kB"
