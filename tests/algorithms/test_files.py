"""Each algorithm fits on a screen, needs only numpy, and runs on its own."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from digitpad import algorithms

FILES = sorted(Path(algorithms.__file__).parent.glob("[!_]*.py"))
pytestmark = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


def test_it_has_at_most_sixty_lines(file):
    assert len(file.read_text("utf-8").splitlines()) <= 60


def test_it_imports_only_numpy(file):
    nodes = ast.walk(ast.parse(file.read_text("utf-8")))
    imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert imports == ["import numpy as np"]


def test_it_runs_alone_and_does_well_on_its_own_data(file, tmp_path):
    command = [sys.executable, "-W", "error", file]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert int(re.findall(r"(\d+)%", printed)[-1]) > 70
