"""The worker process. A job is a generator, and jobs take turns."""

import os
import signal
import threading
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from digitpad import cores
from digitpad.errors import InputError
from digitpad.jobs.messages import Failed, Finished, Progress, Reply, Request, Start, Tell

INTERACTIVE_SHARE = 3  # an interactive job gets this many times the time of another


@dataclass
class _Job:
    steps: Any  # a generator
    interactive: bool
    used: float  # seconds so far, discounted if it is interactive
    paused: bool = False
    started: bool = False
    told: Any = None


def serve(requests: Connection, replies: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window to handle
    _make_room_for_the_window()
    cores.single_threaded_products()
    inbox: SimpleQueue[Request] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    jobs: dict[int, _Job] = {}
    with suppress(BrokenPipeError):
        while True:
            ready = [number for number, job in jobs.items() if not job.paused]
            if not ready or not inbox.empty():
                _obey(inbox.get(), jobs)
                continue
            number = min(ready, key=lambda n: (jobs[n].used, not jobs[n].interactive))
            reply = _take_turn(number, jobs[number])
            if not isinstance(reply, Progress):
                del jobs[number]
            elif reply.value is None:  # it only gave the others a turn
                continue
            replies.send(reply)


def _make_room_for_the_window() -> None:
    """torch's threads sleep soon when they wait, or one that the window displaces stalls all."""
    os.environ.setdefault("GOMP_SPINCOUNT", "50000")  # torch is not imported yet
    os.environ.setdefault("KMP_BLOCKTIME", "0")  # the same, on Windows and macOS
    if hasattr(os, "nice"):
        os.nice(19)


def _listen(requests: Connection, inbox: SimpleQueue[Request]) -> None:
    """The system closes the pipe when the window's process ends, however it ends."""
    try:
        with suppress(EOFError, OSError):
            while True:
                inbox.put(requests.recv())
    finally:
        os._exit(0)


def _obey(request: Request, jobs: dict[int, _Job]) -> None:
    # Level with the running jobs, so that a newcomer neither waits nor keeps them waiting.
    level = min((job.used for job in jobs.values() if not job.paused), default=0.0)
    if isinstance(request, Start):
        jobs[request.job] = _Job(request.task(*request.arguments), request.interactive, level)
    elif isinstance(request, Tell):
        if job := jobs.get(request.job):
            job.told = request.value
    elif request.action == "cancel":
        jobs.pop(request.job, None)
    elif job := jobs.get(request.job):
        job.paused, job.used = request.action == "pause", level


def _take_turn(number: int, job: _Job) -> Reply:
    started = time.perf_counter()
    told, job.told = (job.told, None) if job.started else (None, job.told)
    job.started = True
    try:
        return Progress(number, job.steps.send(told))
    except StopIteration:
        return Finished(number)
    except InputError as error:
        return Failed(number, str(error))
    except Exception as error:
        message = f"Something unexpected went wrong ({error!r}); the log has the details."
        return Failed(number, message, traceback.format_exc())
    finally:
        job.used += (time.perf_counter() - started) / (INTERACTIVE_SHARE if job.interactive else 1)
