"""What several test files share."""

import gzip
import shlex
import struct
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from digitpad.data import sources
from digitpad.data.collection import Collection
from digitpad.models.registry import KINDS
from digitpad.progress import finished
from digitpad.runs.run import Run
from digitpad.state.entry import Entry
from digitpad.training.loop import train

SAMPLES = Path(__file__).parent / "samples"
SEVEN = [(0.25, 0.2), (0.5, 0.19), (0.75, 0.2), (0.6, 0.5), (0.45, 0.85)]


def trained(kind, data, preset="quick", **changes):
    *_, run = train(KINDS[kind], KINDS[kind].preset(preset, changes), data)
    return run


def child_commands():
    """Of the processes that this one has started, however indirectly."""
    commands = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):  # it may end at any moment
            commands.append(" ".join(child.cmdline()))
    return commands


def student_processes():
    return [command for command in child_commands() if "host-student" in command]


def words_of(command):
    """On Windows, a backslash escapes nothing in a path."""
    return shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)


def do_nothing():
    yield


def read_set(*paths, **options):
    return finished(sources.read([*paths], sources.Options(**options)))


def as_collection(examples, name="own", **more):
    return Collection.of(name, examples.images.copy(), examples.labels, **more)


def kaggle_csv(examples):
    header = ",".join(["label", *(f"pixel{n}" for n in range(784))])
    rows = np.column_stack([examples.labels, examples.images]).tolist()
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def same_arrays(a, b):
    return a.arrays.keys() == b.arrays.keys() and all(
        np.array_equal(a.arrays[name], b.arrays[name]) for name in a.arrays
    )


def idx_bytes(array):
    header = bytes([0, 0, 8, array.ndim]) + struct.pack(f">{array.ndim}I", *array.shape)
    return header + array.astype(np.uint8).tobytes()


def write_idx(folder, part, examples, name="{part}-{content}-idx{n}-ubyte", zipped=False):
    for content, array in (
        ("images", examples.images.reshape(-1, 28, 28)),
        ("labels", examples.labels),
    ):
        body = idx_bytes(array)
        path = folder / name.format(part=part, content=content, n=array.ndim)
        path.write_bytes(gzip.compress(body) if zipped else body)


def worked_example(models, kind, eight=-0.08):
    """A model, and an image of one pixel for which it has the lecture's ten scores."""
    image, settings = np.zeros(784, np.uint8), KINDS[kind].preset("lecture")
    arrays, image[400] = KINDS[kind].untrained(settings, None), 255
    arrays["W"][:, 400] = [-1.24, -4.30, -0.68, 3.62, -5.61, -1.94, -5.56, -6.86, eight, -3.69]
    return Entry(Run(KINDS[kind](settings, arrays), models[kind].run.history), "worked"), image
