"""Run the linters and the tests, installing them first if need be. Arguments go to pytest."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import environment

LINTERS = [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"]]
COMPILING = ["python", "-m", "compileall", "-q", "digitpad"]  # hundreds of processes import it
TESTS = ["pytest", "-q", "-n", "2", "--dist", "worksteal", *sys.argv[1:]]
SETTINGS = {
    # Two tests run at once, so each has one core.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # On Linux, freed arrays of up to 32 MB are used again, which saves 4% of the time.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
}


def run(command: list[str], quietly: bool = False) -> subprocess.CompletedProcess[bytes]:
    program, *arguments = command
    return subprocess.run(
        [str(environment.PROGRAMS / program), *arguments],
        cwd=environment.ROOT,
        stdout=subprocess.PIPE if quietly else None,
        stderr=subprocess.STDOUT,
        check=False,
    )


if __name__ == "__main__":
    environment.prepare(for_tests=True)
    os.environ |= SETTINGS
    # The linters use only one core, so they run beside the tests and report after them.
    with ThreadPoolExecutor(1) as pool:
        linting = pool.map(lambda command: run(command, quietly=True), LINTERS)
        failed = [command[0] for command in (COMPILING, TESTS) if run(command).returncode]
        for command, result in zip(LINTERS, linting, strict=True):
            print("$", *command, flush=True)
            sys.stdout.buffer.write(result.stdout)
            if result.returncode:
                failed.append(command[0])
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
