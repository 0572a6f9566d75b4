"""Train the ready-made models into resources/models. Run it with the environment's Python."""

import sys

from digitpad.__main__ import main
from digitpad.models.base import DEFAULT_PRESET
from digitpad.models.registry import KINDS
from digitpad.models.store import ready_made_path

if __name__ == "__main__":
    for kind in KINDS:
        if code := main(
            ["train", kind, "--preset", DEFAULT_PRESET, "--out", str(ready_made_path(kind))]
        ):
            sys.exit(code)
