"""Saves drawing after drawing in a child process, which is killed at a random moment, 50 times.

It prints, for each, how many drawings had been confirmed and which the next launch finds.
"""

import json
import os
import random
import signal
import time

from digitpad.state.workspace import Workspace
from digitpad.storage.autosave import Autosave


def save_for_ever(workspace, confirmations):
    autosave, pad = Autosave(workspace), workspace.pad
    autosave.resume()
    workspace.told.connect(lambda news: os.write(confirmations, f"{news.split()[-2]}\n".encode()))
    while True:
        count = len(workspace.datasets.collecting)
        pad.press((5, 5), "pen")
        pad.move((10, 6 + count / 100))
        workspace.collect(count % 10)
        while autosave.is_busy:
            autosave.poll()
            time.sleep(0.0002)


if __name__ == "__main__":
    workspace, rng = Workspace(), random.Random(0)
    workspace.failed.connect(print)
    for _ in range(50):
        heard, said = os.pipe()
        if not (child := os.fork()):  # a new interpreter each time would take a minute
            try:
                save_for_ever(workspace, said)
            finally:
                os._exit(1)
        os.close(said)
        with os.fdopen(heard) as confirmations:
            first = confirmations.readline()
            time.sleep(rng.uniform(0, 0.03))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            confirmed = int([first, *confirmations][-1].replace(",", ""))
        autosave = Autosave(workspace)
        autosave.resume()
        found = workspace.datasets.collecting
        ends = [json.loads(text)["strokes"][0][-1][1] for text in found.strokes]
        print(json.dumps({"confirmed": confirmed, "labels": found.labels.tolist(), "ends": ends}))
        autosave._folder.leave()
