"""The copy of MNIST that ships with digitpad."""

from functools import cache

import numpy as np

from digitpad.data import idx
from digitpad.data.examples import Examples
from digitpad.errors import InputError
from digitpad.files import RESOURCES

NAME = "MNIST"
FOLDER = RESOURCES / "mnist"
TRAIN_COUNT = 60_000
# Of the training images' bytes followed by their labels' bytes. A test checks it.
SHA256 = bytes.fromhex("edc0d1098aa497be14ace79ddd5171e5a3dcf9c4d196c015389203eb3ba1f59b")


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
