"""The program. The worker process imports this file too, so it imports nothing heavy."""

import multiprocessing
import sys
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command or open the window, and return the exit code."""
    multiprocessing.freeze_support()
    from digitpad.cli.app import run

    return run(list(sys.argv[1:] if argv is None else argv))


if __name__ == "__main__":
    sys.exit(main())
