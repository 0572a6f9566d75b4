"""Train the ready-made models, or the kinds named. Run it with the Python in .venv."""

import sys

from digitpad.__main__ import main
from digitpad.models.registry import KINDS
from digitpad.models.stored_examples import StoredExamples
from digitpad.runs import model_file
from digitpad.runs.model_file import ready_made_path

if __name__ == "__main__":
    for kind in sys.argv[1:] or KINDS:
        if code := main(["train", kind, "--preset", "best", "--out", str(ready_made_path(kind))]):
            sys.exit(code)
    knn = model_file.load(ready_made_path("knn")).model
    StoredExamples(knn.arrays, knn.settings).save_sketches()
