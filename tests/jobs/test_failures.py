"""However a job fails, it fails alone."""

import sys
import threading
import time

import pytest

from digitpad.errors import InputError
from tests.jobs.driver import Job, wait_until

running = set()  # in the worker: the names of the endless jobs that have not been closed


def endless(name, first=lambda: "ready"):
    running.add(name)
    try:
        yield first()
        while True:
            time.sleep(0.002)
            yield "ready"
    finally:
        running.remove(name)


def names_running():
    yield sorted(running)


def fail(error):
    raise error


def fail_later(error):
    yield 1
    raise error


def exit_later():
    yield 1
    sys.exit(3)


def fail_on_closing(error):
    try:
        yield from endless("closing")
    finally:
        raise error


class Unreadable:
    """It can be pickled, but not unpickled."""

    def __reduce__(self):
        return fail, (OSError("unreadable"),)


class ExitsWhenRead:
    def __reduce__(self):
        return sys.exit, (3,)


def a_lock():
    return threading.Lock()  # which cannot be pickled


@pytest.fixture(autouse=True)
def another_job_goes_on(worker):
    other = Job(worker, endless, "other")
    other.next_value()
    pid = worker.pid
    yield
    assert Job(worker, names_running).result() == ["other"]
    assert other.next_value() == "ready"
    assert worker.pid == pid
    other.cancel()


FAILURES = {
    "raises as it starts": ("KeyError", fail, KeyError("at once")),
    "is given the wrong arguments": ("TypeError", fail_later),
    "returns no generator": ("not list", list),
    "exits as it starts": ("SystemExit(3)", sys.exit, 3),
    "exits later": ("SystemExit(3)", exit_later),
    "is interrupted": ("KeyboardInterrupt", fail_later, KeyboardInterrupt()),
    "request cannot be pickled": ("pickle", fail_later, a_lock()),
    "task cannot be pickled": ("pickle", lambda: (yield)),
    "request cannot be unpickled": ("unreadable", fail_later, Unreadable()),
    "request exits when unpickled": ("SystemExit(3)", fail_later, ExitsWhenRead()),
    "reply cannot be pickled": ("pickle", endless, "failing", a_lock),
    "reply cannot be unpickled": ("unreadable", endless, "failing", Unreadable),
    "reply exits when unpickled": ("SystemExit(3)", endless, "failing", ExitsWhenRead),
}


@pytest.mark.parametrize("case", FAILURES)
def test_the_listener_is_told_and_the_fault_is_logged_once(worker, case, caplog):
    cause, task, *arguments = FAILURES[case]
    message = Job(worker, task, *arguments).end()
    assert message.startswith("Something unexpected went wrong")
    assert cause in message
    assert len(caplog.records) == 1


def test_bad_input_gives_just_its_own_sentence(worker, caplog):
    assert Job(worker, fail, InputError("The file is empty.")).end() == "The file is empty."
    assert not caplog.records


@pytest.mark.parametrize("make, cause", [(a_lock, "pickle"), (Unreadable, "unreadable")])
def test_a_job_fails_if_what_it_is_told_cannot_reach_it(worker, make, cause):
    job = Job(worker, endless, "told")
    job.next_value()
    worker.tell(job.number, make())
    assert cause in job.end()


@pytest.mark.parametrize("error", [OSError("closing"), InputError("closing"), SystemExit(3)])
def test_a_fault_while_a_cancelled_job_closes_is_logged(worker, error, caplog):
    job = Job(worker, fail_on_closing, error)
    job.next_value()
    job.cancel()
    wait_until(lambda: caplog.records, worker.poll)
    assert type(error).__name__ in caplog.text
    assert job.ends == []  # a listener is never called after its job was cancelled
