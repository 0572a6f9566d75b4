"""Learning letters from a few examples each, and reading those of other writers.

    python -m tests.benchmarks.few_examples ALPHABET.jsonl...

Each task is a whole `digitpad train` command. Its time is set against `train KIND` on MNIST.
"""

import json
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

import numpy as np

from digitpad.api.model import run_of
from digitpad.explain.familiarity import unfamiliar_to
from digitpad.ink.normalise import seen_by_models
from digitpad.models.registry import KINDS
from tests.benchmarks.speed.harness import digitpad
from tests.helpers import read_set
from tests.photos import DOODLES, doodle

TASKS = 10


def tasks_of(alphabets, rng):
    """Each has its sort, its alphabet, its letters, and the writers to learn from."""
    for number in range(TASKS):
        path = [*alphabets][number % len(alphabets)]
        letters = rng.choice(alphabets[path].classes.names, 5, replace=False)
        yield "5 × 5", path, letters, rng.permutation(np.unique(alphabets[path].writers))[:5]
    for path, whole in alphabets.items():
        yield (
            "alphabet × 10",
            path,
            whole.classes.names,
            rng.permutation(np.unique(whole.writers))[:10],
        )


def measured(kind, path, whole, letters, writers, folder, doodles):
    lines = path.read_text("utf-8").splitlines()
    names = np.array(whole.classes.names)[whole.labels]
    is_letter, is_writer = np.isin(names, letters), np.isin(whole.writers, writers)
    own = [lines[row] for row in np.flatnonzero(is_letter & is_writer)]
    (folder / "own.jsonl").write_text("\n".join(own), "utf-8")
    result = digitpad("train", kind, "--data", folder / "own.jsonl", "--out", folder / "model")
    run, others = run_of(folder / "model"), is_letter & ~is_writer
    answers = np.array(run.history.classes.names)[run.model.scores(whole.images[others]).argmax(1)]
    return {
        "correct": (answers == names[others]).mean(),
        "flagged": unfamiliar_to(run.history, whole.images[others]).mean(),
        "doodles flagged": unfamiliar_to(run.history, doodles).mean(),
        "whole": result["whole"],
        "seconds": result["seconds"],
    }


if __name__ == "__main__":
    alphabets = {path: read_set(path) for path in map(Path, sys.argv[1:])}
    rng = np.random.default_rng(0)
    tasks = [*tasks_of(alphabets, rng)]
    doodles = np.stack([seen_by_models(doodle(name, rng)).ravel() for name in [*DOODLES] * 10])
    with tempfile.TemporaryDirectory() as scratch:
        for kind in reversed(KINDS):
            results, peers = {}, []
            for number, (sort, path, *task) in enumerate(tasks):
                found = measured(kind, path, alphabets[path], *task, Path(scratch), doodles)
                results.setdefault(sort, []).append(found)
                if number % 5 == 0:
                    peers.append(digitpad("train", kind))
            for sort, each in results.items():
                figures = {name: round(mean(r[name] for r in each), 4) for name in each[0]}
                for name in ("whole", "seconds"):
                    ratio = figures[name] / median(peer[name] for peer in peers)
                    figures[f"{name} against MNIST"] = round(ratio, 2)
                figures["each"] = [round(float(r["correct"]), 3) for r in each]
                print(kind, sort, json.dumps(figures), flush=True)
