"""The window's handle on the worker. Nothing here waits for it."""

import logging
import multiprocessing
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from queue import SimpleQueue
from typing import Any, Literal

from digitpad.errors import reporting_faults
from digitpad.jobs import tasks, worker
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


class _Link:
    """One worker process. Threads work its pipes, since a full or half-written pipe blocks."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        their_requests, self._requests = context.Pipe(duplex=False)
        self._replies, their_replies = context.Pipe(duplex=False)
        self.process = context.Process(
            target=worker.serve, args=(their_requests, their_replies), daemon=True
        )
        self.process.start()
        their_requests.close()
        their_replies.close()
        self.outbox: SimpleQueue[Request | None] = SimpleQueue()
        self.broken = False
        self._inbox: dict[object, Reply] = {}
        self._lock = threading.Lock()
        for work in (self._send, self._receive):
            threading.Thread(target=work, daemon=True).start()

    def _send(self) -> None:
        with self._requests, suppress(OSError):
            for request in iter(self.outbox.get, None):
                self._requests.send(request)

    def _receive(self) -> None:
        with self._replies, suppress(EOFError, OSError):
            while True:
                reply = self._replies.recv()
                passing = isinstance(reply, Progress) and not isinstance(reply.value, Piece)
                with self._lock:  # a job's newer progress replaces what was not looked at
                    self._inbox[reply.job if passing else object()] = reply
        self.broken = True

    def take_replies(self) -> list[Reply]:
        with self._lock:
            replies, self._inbox = self._inbox, {}
        return list(replies.values())

    def close(self) -> None:
        self.outbox.put(None)
        self.process.kill()  # an export that is under way has not touched its target yet
        self.process.join()


class Worker:
    """Listeners are called from `poll`, and never after their job was cancelled."""

    def __init__(self) -> None:
        self._link: _Link | None = None
        self._listeners: dict[int, Listener] = {}
        self._repeatable: dict[int, Start] = {}
        self._numbers = count()
        self._proven = False  # the process has answered, so starting it again is worth a try

    @property
    def pid(self) -> int | None:
        return self._link.process.pid if self._link else None

    def start(self) -> None:
        if self._link is None:
            self._link, self._proven = _Link(), False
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
        self._repeatable = {job: r for job, r in self._repeatable.items() if job in self._listeners}
        if may_repeat:
            self._repeatable[request.job] = request
        self._post(request)
        return request.job

    def control(self, job: int, action: Literal["pause", "resume", "cancel"]) -> None:
        if action == "cancel":
            self._listeners.pop(job, None)
        self._post(Control(job, action))

    def tell(self, job: int, value: object) -> None:
        self._post(Tell(job, value))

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
        orphans, repeatable, self._repeatable = dict(self._listeners), self._repeatable, {}
        self.close()
        if self._proven or orphans:
            self.start()
        for job, listener in orphans.items():
            if job in repeatable:
                self._listeners[job] = listener
                self._post(repeatable[job])
            else:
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
                self._listeners.pop(job).finished()
            case Failed(job, message):
                self._listeners.pop(job).failed(message)

    def close(self) -> None:
        self._listeners.clear()
        if self._link:
            self._link.close()
            self._link = None
