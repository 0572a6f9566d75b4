"""Keeping the worker off one core for a while.

Linux needs this, since a process cannot take back a lowered priority, and a worker whose priority
is always low starves on a busy machine. Windows and macOS favour the window in front by themselves.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path


def leave_a_core(pid: int, is_left: bool) -> None:
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        allowed = cores[1:] if is_left and len(cores) > 1 else cores
        for thread in Path(f"/proc/{pid}/task").glob("*"):
            with suppress(OSError):  # it has just ended
                os.sched_setaffinity(int(thread.name), allowed)
