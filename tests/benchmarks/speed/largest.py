"""Peak memory while the window imports a large set, trains k-NN on it, and uses and saves that."""

import sys
from pathlib import Path

from tests.benchmarks.speed.peak import peak_megabytes
from tests.benchmarks.speed.window import play, wait
from tests.gui.driver import draw, start_training
from tests.helpers import SEVEN


def knn(window):
    workspace, peaks = window.workspace, {}

    def note(stage):
        peaks[stage] = [round(peak_megabytes(pid)) for pid in ("self", workspace.worker.pid)]

    draw(window, SEVEN)
    window.open_files([Path(sys.argv[2])])
    wait(until=lambda: workspace.transfer.preview)
    workspace.transfer.add("large")
    key = workspace.datasets.shown.key
    workspace.datasets.choose(training=key, evaluating=key)
    note("imported")
    start_training(window, "knn", sys.argv[3])
    wait(until=lambda: not workspace.trainer.active)
    note("trained")
    wait(until=lambda: workspace.predictions.is_current)
    window.autosave.flush()
    note("saved")
    window.tabs.open("evaluate")
    wait(until=lambda: workspace.evaluator.current)
    note("evaluating")
    assert workspace.models.current.run.history.train_count > 500_000
    return {"stages": peaks, "window": peaks["evaluating"][0], "worker": peaks["evaluating"][1]}


if __name__ == "__main__":
    play(globals())
