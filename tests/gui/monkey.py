"""A seeded monkey that uses the real window.

    python -m tests.gui.monkey [ACTIONS [SEED]]

It fails at an exception, a hang, a stray process or steady growth in memory.
"""

import faulthandler
import logging
import os
import re
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtWidgets import QApplication

from digitpad.gui.app import open_window
from digitpad.gui.resources import limit_resource_use
from tests.gui.monkey_actions import Monkey
from tests.helpers import child_commands

HANG_SECONDS = 20


class Faults(logging.Handler):
    """Counts each logged error and uncaught exception, and prints what led to a new one."""

    def __init__(self, last_actions):
        super().__init__(logging.ERROR)
        self.counts, self.last_actions = Counter(), last_actions

    def emit(self, record):
        self.add(self.format(record))

    def add_exception(self, *error):
        self.add("".join(traceback.format_exception(*error)))

    def add(self, text):
        if not self.counts[text]:
            print("after", *self.last_actions, text, sep="\n", file=sys.stderr, flush=True)
        self.counts[text] += 1


def stray_processes():
    """multiprocessing's own helpers live as long as Python does, and so does Wine's desktop."""
    lasting = re.compile("resource_tracker|forkserver|explorer.exe")
    return [each for each in child_commands() if not lasting.search(each)]


def play(window, folder, actions, seed, watch=lambda monkey, count: None):
    """The faults, each with how often it happened. The window is closed at the end."""
    monkey, hooks = Monkey(window, folder, seed), (sys.excepthook, threading.excepthook)
    faults = Faults(monkey.last)
    sys.excepthook = faults.add_exception
    threading.excepthook = lambda error: faults.add_exception(*error[:3])
    logging.getLogger().addHandler(faults)
    try:
        for count in range(1, actions + 1):
            try:
                monkey.act()
            except Exception:
                faults.add_exception(*sys.exc_info())
            watch(monkey, count)
        window.close()
    finally:
        sys.excepthook, threading.excepthook = hooks
        logging.getLogger().removeHandler(faults)
    return faults.counts + Counter(f"A stray process: {each}" for each in stray_processes())


if __name__ == "__main__":
    actions, seed = [*map(int, sys.argv[1:]), *[20_000, 0][len(sys.argv) - 1 :]]
    sizes, watched_at = [], 0.0

    def watch(monkey, count):
        global watched_at
        watched_at = time.monotonic()
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        if not count % 50:
            sizes.append(psutil.Process().memory_info().rss / 1e6)
        if not count % 1000:
            widgets, threads = len(QApplication.allWidgets()), threading.active_count()
            size = f"{np.median(sizes[-20:]):.0f} MB, {widgets} widgets, {threads} threads"
            print(f"{count:,}: {size}; slowest action: {monkey.slowest}", flush=True)
        if count == actions:
            print("Actions in each kind of window:", dict(monkey.done))

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DIGITPAD_HOME"] = scratch
        psutil.net_if_addrs = dict  # so that an invitation listens on loopback
        app = QApplication([])
        limit_resource_use()
        faults = play(open_window(), Path(scratch), actions, seed, watch)
        print(f"The window closed in {time.monotonic() - watched_at:.1f} s.", flush=True)
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)  # for Python's own ending
    _, second, _, last = map(np.median, np.array_split(sizes, 4))
    print(f"Memory in the second quarter {second:.0f} MB, and in the last {last:.0f} MB.")
    for text, count in faults.items():
        print(f"{count} times: {text}")
    sys.exit(bool(faults) or bool(last > 1.15 * second))
