"""Run the linters and the tests, installing them first if need be. Arguments go to pytest."""

import os
import subprocess
import sys

import environment

CHECKS = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["lint-imports"],
    ["python", "-m", "compileall", "-q", "digitpad"],  # hundreds of the tests' processes import it
    ["pytest", "-q", "-n", "2", *sys.argv[1:]],
]

if __name__ == "__main__":
    environment.prepare(for_tests=True)
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # two tests run at once
    failed = []
    for program, *arguments in CHECKS:
        print("$", program, *arguments, flush=True)
        if subprocess.call([str(environment.PROGRAMS / program), *arguments], cwd=environment.ROOT):
            failed.append(program)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
