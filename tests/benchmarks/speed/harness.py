"""Running one side of a comparison in a fresh process, and reporting a row."""

import json
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

REPEATS = 3
UNSET = ("OPENBLAS_", "OMP_", "PYTHONDONTWRITEBYTECODE")  # as on a teacher's laptop


def run(module, *arguments):
    """The JSON that it prints last, with its start and its whole time."""
    environment = {name: text for name, text in os.environ.items() if not name.startswith(UNSET)}
    with tempfile.TemporaryDirectory() as home:
        started = time.time()
        output = subprocess.check_output(
            [sys.executable, "-m", module, *map(str, arguments)],
            env=environment | {"DIGITPAD_HOME": home},
        )
        whole = time.time() - started
    return json.loads(output.splitlines()[-1]) | {"started": started, "whole": whole}


def digitpad(*arguments, **settings):
    changes = [f"--set={name}={value}" for name, value in settings.items()]
    return run("digitpad", *arguments, *changes, "--json")


def script(name, *arguments):
    return run(f"{__package__}.{name}", *arguments)


def in_turn(ours, theirs):
    """Each is called with the number of the repeat. Returns the two lists of results."""
    return zip(*[(ours(repeat), theirs(repeat)) for repeat in range(REPEATS)], strict=True)


def beside_two_busy_processes(work):
    others = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    try:
        return work()
    finally:
        for process in others:
            process.kill()
            process.wait()


def middle(results, figure):
    return median(figure(result) if callable(figure) else result[figure] for result in results)


class Report:
    def __init__(self):
        self.missed = []
        print("| measure | digitpad | peer | result | target | |\n" + "| --- " * 6 + "|")

    def _row(self, name, ours, peer, result, target, holds):
        self.missed += [] if holds else [name]
        cells = name, ours, peer, result, target, "" if holds else "MISSED"
        print("| " + " | ".join(cells) + " |", flush=True)

    def faster(self, name, ours, peer, times, unit="s"):
        both = f"{ours:.3g} {unit}", f"{peer:.3g} {unit}"
        self._row(name, *both, f"{peer / ours:.1f}× faster", f"{times}×", peer >= times * ours)

    def within(self, name, ours, peer, times, unit="s"):
        both = (f"{value:.{4 if value >= 999 else 3}g} {unit}" for value in (ours, peer))
        self._row(name, *both, f"{ours / peer:.2f}×", f"≤ {times}×", ours <= times * peer)

    def under(self, name, ours, limit, unit, peer=None):
        beside = (f"{peer:.3g} {unit}", f"{ours / peer:.2f}×") if peer else ("", "")
        self._row(name, f"{ours:.3g} {unit}", *beside, f"< {limit:,} {unit}", ours < limit)

    def over(self, name, ours, least, unit):
        self._row(name, f"{ours:.0f} {unit}", "", "", f"≥ {least}", ours >= least)

    def accuracy(self, name, ours, peer, least):
        self._row(name, f"{ours:.2%}", f"{peer:.2%}", "", f"{least:.2%}", round(ours, 6) >= least)
