"""The window's handle on the worker. Nothing here waits for it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

from digitpad.errors import reporting_faults
from digitpad.jobs import affinity, tasks
from digitpad.jobs.link import Link
from digitpad.jobs.messages import (
    Control,
    Failed,
    Finished,
    Piece,
    Progress,
    Reply,
    Request,
    Start,
    Task,
    Tell,
)

DIED = "The background process ended unexpectedly, and has been restarted."


@dataclass(frozen=True)
class Listener:
    progress: Callable[[Any], None] = lambda value: None
    finished: Callable[[], None] = lambda: None
    failed: Callable[[str], None] = lambda message: None
    piece: Callable[[Any], None] = lambda value: None


class Worker:
    """Listeners are called from `poll`, and never after their job was cancelled."""

    def __init__(self) -> None:
        self._link: Link | None = None
        self._listeners: dict[int, Listener] = {}
        self._repeatable: dict[int, Start] = {}
        self._numbers = count()
        self._proven = False  # the process has answered, so starting it again is worth a try

    @property
    def pid(self) -> int | None:
        return self._link.process.pid if self._link else None

    def leave_a_core(self, is_left: bool) -> None:
        """For the window, while it has to keep up with the pen."""
        if self._link and self.pid and is_left != self._link.leaves_a_core:
            self._link.leaves_a_core = is_left
            affinity.leave_a_core(self.pid, is_left)

    def start(self) -> None:
        if self._link is None:
            self._link, self._proven = Link(), False
            self._link.outbox.put(Start(next(self._numbers), tasks.warm_up, (), False))

    def submit(
        self,
        task: Task,
        arguments: tuple[Any, ...],
        listener: Listener,
        interactive: bool = False,
        may_repeat: bool = False,
    ) -> int:
        """A job that may be repeated gets one more try if the process dies under it."""
        self.start()
        request = Start(next(self._numbers), task, arguments, interactive)
        self._listeners[request.job] = listener
        if may_repeat:
            self._repeatable[request.job] = request
        self._post(request)
        return request.job

    def control(self, job: int, action: Literal["pause", "resume", "cancel"]) -> None:
        if action == "cancel" and job in self._listeners:
            self._end(job)
        self._post(Control(job, action))

    def tell(self, job: int, value: object) -> None:
        self._post(Tell(job, value))

    def _end(self, job: int) -> Listener:
        self._repeatable.pop(job, None)  # its arguments may hold a set that is no longer wanted
        return self._listeners.pop(job)

    def _post(self, request: Request) -> None:
        if self._link:
            self._link.outbox.put(request)

    def poll(self) -> None:
        if self._link is None:
            return
        broken = self._link.broken  # read first, so that its last replies are not missed
        for reply in self._link.take_replies():
            self._proven = True
            with reporting_faults():
                self._deliver(reply)
        if broken:
            self._restart()

    def _restart(self) -> None:
        orphans = dict(self._listeners)
        repeatable = dict(self._repeatable)
        self.close()
        if self._proven or orphans:
            self.start()
        for job, listener in orphans.items():
            if job in repeatable:
                self._listeners[job] = listener
                self._post(repeatable[job])
            else:
                with reporting_faults():
                    listener.failed(DIED)

    def _deliver(self, reply: Reply) -> None:
        if isinstance(reply, Failed) and reply.traceback:
            logging.getLogger(__name__).error("A job failed.\n%s", reply.traceback)
        if reply.job not in self._listeners:
            return
        match reply:
            case Progress(job, Piece(value)):
                self._listeners[job].piece(value)
            case Progress(job, value):
                self._listeners[job].progress(value)
            case Finished(job):
                self._end(job).finished()
            case Failed(job, message):
                self._post(Control(job, "cancel"))  # it still runs if the failure was on this side
                self._end(job).failed(message)

    def close(self) -> None:
        self._listeners.clear()
        self._repeatable.clear()
        if self._link:
            self._link.close()
            self._link = None
