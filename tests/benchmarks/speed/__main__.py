"""digitpad against its peers, in turn, each in a fresh process: the median of three.

    python -m tests.benchmarks.speed [SECTION]...

It needs Linux and a display, and exits with 1 if a target is missed.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path
from statistics import mean

import numpy as np

from digitpad.data import mnist
from digitpad.data.augment import augmented
from digitpad.data.examples import Examples
from digitpad.lessons.course import LESSONS
from digitpad.models.registry import KINDS
from tests.benchmarks.speed.data import refusing
from tests.benchmarks.speed.harness import (
    REPEATS,
    Report,
    beside_two_busy_processes,
    digitpad,
    in_turn,
    middle,
    script,
)
from tests.benchmarks.speed.homework import export, homework
from tests.helpers import kaggle_csv, write_idx

# For each p: how many times faster, and how many queries digitpad and the peer are given.
SEARCHES = {"1": (20, 2000, 100), "3": (100, 2000, 10), "inf": (2, 1000, 100)}


def searched(folder, p, queries, peer_queries):
    write_idx(folder, "t10k", mnist.test_part()[:queries])
    digitpad("train", "knn", "--out", folder / p, k=3, p=p, validation=0)
    return in_turn(
        lambda _: digitpad("eval", folder / p, "--data", folder),
        lambda _: script("peers", "knn", p, peer_queries),
    )


def knn(report, folder):
    ours, peer = searched(folder, "2", 10_000, 10_000)
    name = "k-NN, L2, 10,000 queries"
    report.faster(name, middle(ours, "seconds"), middle(peer, "seconds"), 5)
    report.faster("… as a whole command", middle(ours, "whole"), middle(peer, "whole"), 3)
    for p, (times, *queries) in SEARCHES.items():
        sides = searched(folder, p, *queries)
        each = [middle(side, lambda r: 1000 * r["seconds"] / r["count"]) for side in sides]
        report.faster(f"k-NN, L{p.replace('inf', '∞')}, a query", *each, times, "ms")


def descent(report, kind, times, accuracy):
    sides = ours, peer = [
        *in_turn(
            lambda seed: digitpad("train", kind, validation=0, seed=seed),
            lambda seed: script("peers", kind, seed),
        )
    ]
    report.faster(f"{KINDS[kind].title} `quick`", *(middle(s, "seconds") for s in sides), times)
    report.faster("… as a whole command", middle(ours, "whole"), middle(peer, "whole"), 1.8)
    report.accuracy("… mean accuracy", *(mean(r["accuracy"] for r in s) for s in sides), accuracy)


def mlp(report, folder):
    descent(report, "mlp", 4, 0.98)


def softmax(report, folder):
    descent(report, "softmax", 10, 0.925)


def perceptron(report, folder):
    for epochs, name in ((1, "Perceptron, the first epoch"), (5, "… an epoch, of five")):
        sides = in_turn(
            lambda seed, n=epochs: digitpad(
                "train", "perceptron", validation=0, epochs=n, seed=seed
            ),
            lambda _, n=epochs: script("peers", "perceptron", n),
        )
        report.faster(name, *(middle(side, "seconds") / epochs for side in sides), 3)


def launch(report, folder):
    ours, peer = in_turn(lambda _: script("launch", "ours"), lambda _: script("launch", "bare"))
    bare = middle(peer, lambda r: r["painted"] - r["started"])
    report.within(
        "Launch to painted", middle(ours, lambda r: r["painted"] - r["started"]), bare, 1.6
    )
    answered = middle(ours, lambda r: r["answered"] - r["started"])
    report.within("Launch to first large answer", answered, bare, 2.5)
    knn = middle(ours, lambda r: r["knn"] - r["painted"])
    report.under("k-NN's first answer, after the window", knn, 1, "s")


def frames(report, folder):
    runs = [script("window", "frames") for _ in range(REPEATS)]
    report.under("Pen move to five answers, median", middle(runs, "answered"), 16, "ms")
    for scene in ("training", "60 strokes", "one long stroke", "evaluating", "changing tab"):
        gaps = [run["gaps"][scene] for run in runs]
        high = middle(gaps, lambda run: np.percentile(run, 99))
        report.under(f"99% of frame gaps, {scene}", high, 33, "ms")
        report.under("… the longest in all three runs", max(map(max, gaps)), 100, "ms")
    report.under("Peak memory, window", middle(runs, "window"), 500, "MB")
    report.under("Peak memory, worker", middle(runs, "worker"), 1200, "MB")


def explaining(report, folder):
    runs = [script("window", "explaining") for _ in range(REPEATS)]
    for kind, model in KINDS.items():
        report.over(f"Explain, {model.title}, its slowest view", middle(runs, kind), 30, "frames/s")


def watching(report, folder):
    window, alone = in_turn(
        lambda _: script("window", "watching"),
        lambda _: {kind: digitpad("train", kind)["seconds"] for kind in KINDS},
    )
    for kind, model in KINDS.items():
        name = f"{model.title} `quick`, window against command line"
        report.within(name, middle(window, kind), middle(alone, kind), 1.3)


def busy(report, folder):
    """The peer is the same work on the quiet machine."""
    commands = {"Training": "train mlp", "Evaluate": "eval cnn", "A lesson": "lesson dropout"}
    for place, work in {
        "command": lambda: {name: digitpad(*c.split())["whole"] for name, c in commands.items()},
        "window": lambda: script("busy", "work"),
    }.items():
        beside, quiet = in_turn(
            lambda _, w=work: beside_two_busy_processes(w), lambda _, w=work: w()
        )
        for name in commands:
            title = f"{name} beside two busy processes, {place}"
            report.within(title, middle(beside, name), middle(quiet, name), 2.5)


def dragging(report, folder):
    runs = [script("laboratory", "dragging") for _ in range(REPEATS)]
    for name in ("threshold", "timeline"):
        report.over(f"Dragging the {name}, slowest model", middle(runs, name), 30, "frames/s")


def sitting(report, folder):
    """The peer is the same window earlier on, once its timelines have filled their memory."""
    run = script("laboratory", "sitting")
    for name, figure, unit, times in (
        ("Mean frame gap", "gaps", "ms", 1.2),
        ("Memory of the window", "window", "MB", 1.1),
        ("Memory of the worker", "worker", "MB", 1.1),
    ):
        late, early = mean(run[figure][-2:]), mean(run[figure][1:3])
        report.within(f"{name}, runs 41 to 50 against 6 to 15", late, early, times, unit)


def lessons(report, folder):
    runs = [script("course", "lessons") for _ in range(REPEATS)]
    for figure, limit in (("first picture", 1), ("complete", 15)):
        seconds, name = max((np.median([r[name][figure] for r in runs]), name) for name in LESSONS)
        report.under(f"Slowest lesson, {figure}: `{name}`", seconds, limit, "s")


def clicker(report, folder):
    clicks = script("course", "clicker")["clicks"]
    name = f"Page Down or Up to a finished picture, over {len(clicks)} clicks"
    report.under(f"{name}: median", np.median([click[0] for click in clicks]), 0.3, "s")
    for kind in ("slide", "question", "lesson", "view"):
        seconds, _, title = max(click for click in clicks if click[1] == kind)
        report.under(f"… the slowest {kind}: {title}", seconds, 0.3, "s")


def phones(report, folder):
    for activity in ("collect", "try"):
        found = script("room", activity)
        name = f"300 phones for a minute, {activity}"
        lost = found["sent"] - found["answered"] + abs(found["expected"] - found["kept"])
        report.under(f"{name}: lost, of {found['sent']:,}", lost, 1, "drawings")
        report.under("… 95% are answered within", 1000 * found["p95"], 300, "ms")
        report.under("… 99% of the gaps between frames", found["gaps"], 50, "ms", found["idle"])


def importing(report, folder):
    (path := folder / "train.csv").write_text(kaggle_csv(mnist.train_part()[:42_000]))
    ours, peer = in_turn(
        lambda _: script("data", "importing", path), lambda _: script("peers", "csv", path)
    )
    name, seconds = "Kaggle's CSV, from the drop to the preview", middle(ours, "seconds")
    report.under(name, seconds, 5, "s", middle(peer, "seconds"))
    for scene in ("importing", "adding", "scrolling"):
        report.under(f"Longest frame gap, {scene}", max(run[scene] for run in ours), 100, "ms")


def write_large_sets(folder):
    if (folder / "x10").exists():
        return
    train, test, rng = mnist.train_part(), mnist.test_part(), np.random.default_rng(0)
    pages = [augmented(page, rng) for page in np.split(train.images, 600) * 10]
    for times in (1, 10):
        (data := folder / f"x{times}").mkdir()
        write_idx(
            data, "train", Examples(np.vstack(pages[: 600 * times]), np.tile(train.labels, times))
        )
        write_idx(data, "t10k", test)


def growth(report, folder):
    """600,000 distorted digits against 60,000 of them. The peer is digitpad on the smaller set."""
    write_large_sets(folder)
    for kind, model in KINDS.items():
        sides = large, small = [
            *in_turn(
                lambda _, kind=kind: script("peak", "train", kind, "--data", folder / "x10"),
                lambda _, kind=kind: script("peak", "train", kind, "--data", folder / "x1"),
            )
        ]
        name = f"{model.title}, whole command, 10× the digits"
        report.within(name, middle(large, "whole"), middle(small, "whole"), 11)
        report.within("… peak memory", *(middle(side, "megabytes") for side in sides), 10, "MB")


def largest(report, folder):
    """Memory does not drift, so each is run once."""
    changes = "--set=batch_size=all", "--set=augment=true", "--set=epochs=1"
    for kind in ("softmax", "mlp", "cnn"):
        peak = script("peak", "train", kind, *changes)["megabytes"]
        report.under(f"{KINDS[kind].title}, one distorted batch of all MNIST", peak, 2500, "MB")
    write_large_sets(folder)
    for preset in KINDS["knn"].presets:
        name = f"k-NN `{preset}` on 600,000 images"
        command = script("peak", "train", "knn", "--preset", preset, "--data", folder / "x10")
        report.under(f"{name}, command", command["megabytes"], 2500, "MB")
        peaks = script("largest", "knn", folder / "x10", preset)
        for process in ("window", "worker"):
            report.under(f"… {process}", peaks[process], 2500, "MB")


IN_THE_WINDOW = (
    launch,
    frames,
    explaining,
    watching,
    dragging,
    sitting,
    lessons,
    clicker,
    phones,
    importing,
)
SECTIONS = {
    f.__name__: f
    for f in (knn, mlp, softmax, perceptron, *IN_THE_WINDOW, busy, refusing, growth, largest)
} | {"homework": homework, "export": export}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - SECTIONS.keys():
        sys.exit(f"No section {', '.join(unknown)}; they are {', '.join(SECTIONS)}.")
    facts = Path("/proc/cpuinfo").read_text().splitlines()
    processor = next((line.split(": ")[1] for line in facts if "model name" in line), "")
    print(f"{os.cpu_count()} cores, {processor}, {platform.platform()}, Python {sys.version[:6]}\n")
    results = Report()
    with tempfile.TemporaryDirectory() as scratch:
        for section in sys.argv[1:] or SECTIONS:
            SECTIONS[section](results, Path(scratch))
    sys.exit(1 if results.missed else 0)
