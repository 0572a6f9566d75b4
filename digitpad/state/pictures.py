"""Putting a picture on the pad. The worker reads it, so a large photo does not stall the pen."""

from collections.abc import Callable
from pathlib import Path

from psygnal import Signal

from digitpad.data.classes import Classes
from digitpad.errors import excerpt
from digitpad.ink.picture import Reading
from digitpad.jobs import tasks
from digitpad.jobs.client import Listener, Worker
from digitpad.state.pad import Pad


class PictureOpener:
    told = Signal(str)
    failed = Signal(str)

    def __init__(self, worker: Worker, pad: Pad, classes: Callable[[], Classes]) -> None:
        self._worker, self._pad, self._classes = worker, pad, classes
        self._job: int | None = None

    def open(self, source: Path | bytes, name: str) -> None:
        def show(reading: Reading) -> None:
            self._pad.show_picture(reading, excerpt(name, 16))
            if len(reading.digits) > 1:
                self.told.emit(f"{name} has {len(reading.digits)} digits. Click one to inspect it.")
            else:
                found = reading.image.any()
                self.told.emit(
                    f"{name} is on the pad." if found else f"No ink was found in {name}."
                )

        if self._job is not None:
            self._worker.control(self._job, "cancel")
        self.told.emit(f"Reading {name}…")
        listener = Listener(show, failed=self.failed.emit)
        arguments = source, name, not self._classes().are_other_drawings
        self._job = self._worker.submit(tasks.read_picture, arguments, listener, True)
