"""digitpad [FILE], and how any command ends. It imports little, since every launch waits for it."""

import gc
import sys
from collections.abc import Callable
from pathlib import Path

from digitpad.errors import BAD_INPUT, InputError


def exit_code_of(command: Callable[[], int]) -> int:
    try:
        return command()
    except InputError as error:
        print(" ".join(str(error).splitlines()), file=sys.stderr)
        return BAD_INPUT


def open_window(file: Path | None, play: bool = False) -> int:
    gc.disable()  # imports make many objects and no garbage, so looking for it only delays them
    try:
        from digitpad.gui.app import show_play, show_window
    finally:
        gc.freeze()
        gc.enable()
    return show_play(file) if play else show_window(file)
