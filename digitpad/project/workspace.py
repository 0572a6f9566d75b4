"""All of one window's state, wired together."""

from digitpad.jobs.client import Worker
from digitpad.project.evaluator import Evaluator
from digitpad.project.pad import Pad
from digitpad.project.reader import Reader
from digitpad.project.shelf import Shelf
from digitpad.project.trainer import Trainer


class Workspace:
    def __init__(self) -> None:
        self.pad = Pad()
        self.shelf = Shelf()
        self.worker = Worker()
        self.reader = Reader(self.pad, self.shelf)
        self.trainer = Trainer(self.worker, self.shelf)
        self.evaluator = Evaluator(self.worker, self.shelf)

    def poll(self) -> None:
        """Take in what the worker and the reading threads have finished. Call it often."""
        self.worker.poll()
        self.reader.poll()
        self.evaluator.poll()

    def close(self) -> None:
        self.worker.close()
        self.reader.close()
