"""Open digitpad, installing it first if need be. Arguments are passed on to it."""

import subprocess
import sys

import environment

if __name__ == "__main__":
    arguments = sys.argv[1:]
    is_command = arguments[:1] in (
        ["train"],
        ["eval"],
        ["predict"],
        ["class"],
        ["--help"],
        ["--version"],
    )
    environment.prepare(for_tests=False, needs_qt=not is_command)
    try:
        sys.exit(subprocess.call([str(environment.PYTHON), "-m", "digitpad", *arguments]))
    except KeyboardInterrupt:
        sys.exit(130)
