"""What the tests' workers and servers are forked with, so that each does not load it again."""

import gc
import importlib

from digitpad.data import mnist

for name in ("digitpad.jobs.tasks", "digitpad.training.descent", "digitpad.phones.server"):
    importlib.import_module(name)
mnist.dataset()
gc.freeze()
