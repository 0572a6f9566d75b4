"""The models that are there from the start."""

from digitpad.data import mnist
from digitpad.models.base import DEFAULT_PRESET
from digitpad.models.registry import KINDS
from digitpad.runs import model_file
from digitpad.runs.run import Run
from digitpad.training.loop import Training


def ready_made(kind: str) -> Run:
    """A kind that has just been added has no file yet, so it is trained on the spot."""
    if (path := model_file.ready_made_path(kind)).exists():
        return model_file.load(path)
    *_, run = Training(KINDS[kind], KINDS[kind].preset(DEFAULT_PRESET), mnist.dataset()).runs()
    return run
