"""The program. The worker process imports this file too, so it imports nothing heavy."""

import multiprocessing
import sys
from collections.abc import Sequence

from digitpad.homework import COMMAND


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command or open the window, and return the exit code."""
    multiprocessing.freeze_support()
    arguments = list(sys.argv[1:] if argv is None else argv)
    if not arguments:  # the window opens sooner without the parser of the commands
        from digitpad.cli.window import exit_code_of, open_window

        return exit_code_of(lambda: open_window(None))
    if arguments[0] == COMMAND and len(arguments) == 2:  # a hundred of these must start quickly
        from digitpad.homework.host.serve import serve

        serve(arguments[1])
    from digitpad.cli.app import run

    return run(arguments)


if __name__ == "__main__":
    sys.exit(main())
