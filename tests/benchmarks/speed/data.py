"""Importing a file, and scrolling through MNIST, while a pen draws; and refusing a long file."""

import gzip
import json
import sys
import time
from pathlib import Path
from statistics import median

import pytest
from PySide6.QtCore import QTimer

from digitpad.data import mnist
from digitpad.errors import InputError
from tests.benchmarks.speed.harness import in_turn
from tests.benchmarks.speed.window import WARM_UP_SECONDS, Pen, play, wait
from tests.gui.driver import click
from tests.helpers import kaggle_csv, read_set


def importing(window):
    workspace = window.workspace
    wait(WARM_UP_SECONDS)
    pen, started = Pen(window), time.perf_counter()
    window.open_files([Path(sys.argv[2])])
    gaps = {"importing": pen.gaps(until=lambda: workspace.transfer.preview)}
    seconds = time.perf_counter() - started
    QTimer.singleShot(100, lambda: click(window.data.view.add))
    gaps["adding"] = pen.gaps(2)
    workspace.datasets.choose(shown=mnist.KEY)
    bar, wheel = window.data.view.grid.verticalScrollBar(), QTimer(interval=16)
    wheel.timeout.connect(lambda: bar.setValue(bar.value() + bar.maximum() // 150))
    wheel.start()
    gaps["scrolling"] = pen.gaps(3)
    pen.timer.stop()
    return {"seconds": seconds} | {scene: max(each) for scene, each in gaps.items()}


def refusing(report, folder):
    """1,000,001 real examples, against counting the file's lines. Both are in processor time."""
    digits = mnist.test_part()[:1000]
    header, *rows = kaggle_csv(digits).splitlines(keepends=True)
    drawings = [
        json.dumps({"label": 1, "pixels": image.tolist()}, separators=(",", ":")) + "\n"
        for image in digits.images
    ]
    for name, top, lines, pack, opened in (
        ("long.csv", header, rows, bytes, open),
        ("long.csv.gz", header, rows, gzip.compress, gzip.open),
        ("long.jsonl", "", drawings, bytes, open),
    ):
        path, thousand = folder / name, pack("".join(lines).encode())
        with path.open("wb") as file:
            file.writelines([pack((top + lines[0]).encode()), *[thousand] * 1000])
        ours, peer = in_turn(
            lambda _, path=path: seconds_to_refuse(path),
            lambda _, path=path, opened=opened: seconds_to_count(path, opened),
        )
        path.unlink()
        report.within(f"Refusing `{name}`, of 1,000,001 examples", median(ours), median(peer), 1.5)


def seconds_to_refuse(path):
    started = time.process_time()
    with pytest.raises(InputError, match=r"more than the limit of 1,000,000 (rows|drawings)"):
        read_set(path)
    return time.process_time() - started


def seconds_to_count(path, opened):
    started = time.process_time()
    with opened(path, "rb") as file:
        assert sum(1 for _ in file) > 1_000_000
    return time.process_time() - started


if __name__ == "__main__":
    play(globals())
