"""The worker process. A job is a generator, and jobs take turns.

Whatever a job raises, even SystemExit, ends that job and no other.
"""

import logging
import os
import signal
import threading
import time
import traceback
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from digitpad import cores
from digitpad.jobs.messages import (
    Control,
    Failed,
    Finished,
    Progress,
    Start,
    Tell,
    failure,
    job_and_body,
    packed,
)
from digitpad.jobs.receiving import Receiver

INTERACTIVE_SHARE = 3  # an interactive job gets this many times the time of another

_Received = Start | Control | Tell | Failed  # Failed stands for a request that could not be read


@dataclass
class _Job:
    steps: Generator[Any, Any, None]
    interactive: bool
    used: float  # seconds so far, discounted if it is interactive
    paused: bool = False
    started: bool = False
    told: Any = None


def serve(requests: Connection, replies: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window to handle
    logging.getLogger("digitpad.errors").disabled = True  # the window logs each failure
    cores.single_threaded_products()
    inbox: SimpleQueue[_Received] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    jobs: dict[int, _Job] = {}
    with _ending_the_process():
        while True:
            ready = [number for number, job in jobs.items() if not job.paused]
            if not ready or not inbox.empty():
                reply = _obey(inbox.get(), jobs)
            else:
                number = min(ready, key=lambda n: (jobs[n].used, not jobs[n].interactive))
                reply = _take_turn(number, jobs)
            if reply:
                replies.send_bytes(reply)


@contextmanager
def _ending_the_process() -> Iterator[None]:
    """If either thread stops, the process must end at once: only that tells the window."""
    try:
        yield
    except (EOFError, OSError):  # the system closes the pipes when the window's process ends
        pass
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


def _listen(requests: Connection, inbox: SimpleQueue[_Received]) -> None:
    receiver = Receiver()
    with _ending_the_process():
        while True:
            _receive(requests.recv_bytes(), receiver, inbox)


def _receive(message: bytes, receiver: Receiver, inbox: SimpleQueue[_Received]) -> None:
    number, body = job_and_body(message)
    try:
        if request := receiver.read(body):
            inbox.put(request)
    except BaseException as error:
        inbox.put(failure(number, error))


def _obey(request: _Received, jobs: dict[int, _Job]) -> bytes | None:
    """Returns the reply, if there is one."""
    # Level with the running jobs, so that a newcomer neither waits nor keeps them waiting.
    level = min((job.used for job in jobs.values() if not job.paused), default=0.0)
    match request:
        case Start(number):
            jobs[number] = _Job(_steps(request), request.interactive, level)
        case Tell(number, value) if number in jobs:
            jobs[number].told = value
        case Control(number, "cancel"):
            return _cancel(number, jobs)
        case Control(number, action) if number in jobs:
            jobs[number].paused = action == "pause"
            jobs[number].used = level
        case Failed(number):
            _cancel(number, jobs)
            return packed(request)
    return None


def _steps(request: Start) -> Generator[Any, Any, None]:
    """The task is called in the job's first turn, so it fails there like any later step."""
    steps = request.task(*request.arguments)
    if not isinstance(steps, Generator):
        raise TypeError(f"a task must return a generator, not {type(steps).__name__}")
    yield from steps


def _cancel(number: int, jobs: dict[int, _Job]) -> bytes | None:
    """Returns a reply if the job raises as it cleans up. Nobody listens, so it is for the log."""
    try:
        if number in jobs:
            jobs.pop(number).steps.close()
    except BaseException as error:
        return packed(replace(failure(number, error), traceback=traceback.format_exc()))
    return None


def _take_turn(number: int, jobs: dict[int, _Job]) -> bytes | None:
    """Returns the reply, or None if the job only gave the others a turn."""
    job = jobs[number]
    began = time.perf_counter()
    told = None
    if job.started:  # a generator cannot be sent a value before its first yield
        told, job.told = job.told, None
    job.started = True
    try:
        value = job.steps.send(told)
        return None if value is None else packed(Progress(number, value))
    except StopIteration:
        del jobs[number]
        return packed(Finished(number))
    except BaseException as error:
        _cancel(number, jobs)  # it is still alive if its value could not be pickled
        return packed(failure(number, error))
    finally:
        job.used += (time.perf_counter() - began) / (INTERACTIVE_SHARE if job.interactive else 1)
