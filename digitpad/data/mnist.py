"""The copy of MNIST that ships with digitpad."""

import hashlib
from functools import cache

import numpy as np

from digitpad.data import idx
from digitpad.data.examples import Examples
from digitpad.errors import InputError
from digitpad.files import RESOURCES

NAME = "MNIST"
FOLDER = RESOURCES / "mnist"


def _read(part: idx.Part) -> Examples:
    examples = idx.read_part(FOLDER, part)
    if examples is None:
        raise InputError(f"{FOLDER} has lost its {part} files; install digitpad again.")
    return examples


@cache
def train_part() -> Examples:
    examples = _read("train")
    return Examples(examples.images, examples.labels, np.arange(len(examples), dtype=np.int32))


@cache
def test_part() -> Examples:
    return _read("t10k")


@cache
def checksum() -> bytes:
    """SHA-256 of the training images' bytes followed by the labels' bytes."""
    digest = hashlib.sha256(train_part().images.data)
    digest.update(train_part().labels.astype(np.uint8).data)
    return digest.digest()
