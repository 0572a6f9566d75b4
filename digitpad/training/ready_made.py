"""A kind that has just been added has no ready-made file yet, so it is trained when needed."""

from digitpad.data import mnist
from digitpad.models.base import DEFAULT_PRESET
from digitpad.models.registry import KINDS
from digitpad.training.loop import Training


def ready_made_training(kind: str) -> Training:
    return Training(KINDS[kind], KINDS[kind].preset(DEFAULT_PRESET), mnist.dataset())
