"""One worker process, and the two threads in the window that work its pipes."""

import multiprocessing
import pickle
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import wait
from queue import SimpleQueue

from digitpad.jobs import worker
from digitpad.jobs.messages import Piece, Progress, Reply, Request, failure, job_and_body
from digitpad.jobs.sending import Sender


class Link:
    """A full or half-written pipe blocks, so the window's own thread never touches one."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking a process with threads is unsafe
        their_requests, self._requests = context.Pipe(duplex=False)
        self._replies, their_replies = context.Pipe(duplex=False)
        self.process = context.Process(
            target=worker.serve, args=(their_requests, their_replies), daemon=True
        )
        self.process.start()
        their_requests.close()
        their_replies.close()
        self.outbox: SimpleQueue[Request | None] = SimpleQueue()
        self.broken = self.leaves_a_core = False
        self._inbox: dict[object, Reply] = {}
        self._lock = threading.Lock()
        self._sender = Sender(self.outbox.put)
        for work in (self._send, self._receive):
            threading.Thread(target=work, daemon=True).start()

    def _send(self) -> None:
        with self._requests:
            while (request := self.outbox.get()) is not None:
                with suppress(OSError):  # the process has ended; the outbox must still be emptied
                    for message in self._messages(request):
                        self._requests.send_bytes(message)
                del request  # or its sets would stay in memory until the next request

    def _messages(self, request: Request) -> Iterator[bytes]:
        try:
            yield from self._sender.messages(request)
        except (Exception, SystemExit) as error:
            self._fail(request.job, error)

    def _receive(self) -> None:
        try:
            with self._replies, suppress(EOFError, OSError):
                # On Windows, the pipe stays open if the process dies before it has taken its end.
                while self._replies in wait([self._replies, self.process.sentinel]):
                    self._read(self._replies.recv_bytes())
        finally:
            self.broken = True

    def _read(self, message: bytes) -> None:
        job, body = job_and_body(message)
        try:
            self._keep(pickle.loads(body))
        except BaseException as error:
            self._fail(job, error)

    def _fail(self, job: int, error: BaseException) -> None:
        self._keep(replace(failure(job, error), traceback=""))  # in this process, it is logged

    def _keep(self, reply: Reply) -> None:
        passing = isinstance(reply, Progress) and not isinstance(reply.value, Piece)
        with self._lock:  # a job's newer progress replaces what was not looked at
            self._inbox[reply.job if passing else object()] = reply

    def take_replies(self) -> list[Reply]:
        with self._lock:
            replies, self._inbox = self._inbox, {}
        return list(replies.values())

    def close(self) -> None:
        self.outbox.put(None)
        self.process.kill()  # an export that is under way has not touched its target yet
        self.process.join()
