"""Runs a digitpad command, and prints its peak memory."""

import json
import sys
from pathlib import Path

from digitpad.__main__ import main


def peak_megabytes(pid="self"):
    """getrusage would count what the parent process held when it started this one."""
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


if __name__ == "__main__":
    code = main()
    print(json.dumps({"megabytes": peak_megabytes()}))
    sys.exit(code)
