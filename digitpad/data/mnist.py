"""The copy of MNIST that ships with digitpad."""

import threading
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


_reading = {"train": threading.Lock(), "t10k": threading.Lock()}  # or each thread reads a copy


@cache
def _read(part: idx.Part) -> Examples:
    examples = idx.read_part(FOLDER, part)
    if examples is None:
        raise InputError(f"{FOLDER} has lost its {part} files; install digitpad again.")
    rows = np.arange(len(examples), dtype=np.int32) if part == "train" else None
    return Examples(examples.images, examples.labels, rows)


def train_part() -> Examples:
    with _reading["train"]:
        return _read("train")


def test_part() -> Examples:
    with _reading["t10k"]:
        return _read("t10k")
