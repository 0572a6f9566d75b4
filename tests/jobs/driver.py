"""Running a job in a real worker, and recording what its listener hears."""

import time

from digitpad.jobs.client import Listener


def wait_until(condition, poll=lambda: None):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        poll()
        time.sleep(0.005)


class Job:
    def __init__(self, worker, task, *arguments, **options):
        self.worker, self.values, self.ends = worker, [], []
        listener = Listener(self.values.append, lambda: self.ends.append("done"), self.ends.append)
        self.number = worker.submit(task, arguments, listener, **options)

    def end(self):
        """Returns "done", or the message of its failure."""
        wait_until(lambda: self.ends, self.worker.poll)
        [end] = self.ends
        return end

    def result(self):
        assert self.end() == "done"
        return self.values[-1]

    def next_value(self):
        count = len(self.values)
        wait_until(lambda: len(self.values) > count or self.ends, self.worker.poll)
        assert not self.ends
        return self.values[-1]

    def cancel(self):
        self.worker.control(self.number, "cancel")
