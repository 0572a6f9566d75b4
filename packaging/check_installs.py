"""Install digitpad in each way, outside the checkout, and use it with no network.

    python packaging/check_installs.py [wheel] [sdist] [git] [bundle]

Installing needs the network. The git install takes the last commit.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import environment
from environment import CONSTRAINTS, PROGRAMS, PYTHON, ROOT

DRAWINGS = ROOT / "tests" / "samples" / "drawings.jsonl"
STUDENT_MODEL = """
import statistics
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
model = make_pipeline(PCA(30), SVC())
"""
_NO_NETWORK = ["unshare", "--net", "--map-root-user"]


def run(*command: object, folder: Path = ROOT, offline: bool = False) -> str:
    variables = os.environ | {"DIGITPAD_HOME": str(folder / "home"), "QT_QPA_PLATFORM": "offscreen"}
    variables.pop("PYTHONPATH", None)
    words = [*_NO_NETWORK * (offline and CAN_CUT_NETWORK), *map(str, command)]
    return subprocess.check_output(words, cwd=folder, env=variables, text=True, timeout=1800)


def expect(what: str, holds: bool) -> None:
    print("  ok    " if holds else "  FAILED", what, flush=True)
    if not holds:
        sys.exit(1)


def try_program(program: Path, folder: Path) -> None:
    def lines(*arguments: object) -> list[dict[str, float]]:
        output = run(program, *arguments, "--json", folder=folder, offline=True)
        return [*map(json.loads, output.splitlines())]

    for option in ("--version", "--help"):
        started, text = time.perf_counter(), run(program, option, folder=folder, offline=True)
        expect(f"{option} answers in {time.perf_counter() - started:.2f} s", "digitpad" in text)
    answers = [line["digit"] for line in lines("predict", "cnn", DRAWINGS)]
    expect("it reads drawings", answers == [7, 1, 4, 0])
    expect("it trains", lines("train", "mlp", "--set", "train_size=5000")[0]["accuracy"] > 0.9)
    lines("lesson", "dropout", "--screenshot", "lesson.png")
    size = (folder / "lesson.png").stat().st_size
    expect("its window shows a lesson for which the worker trains", size > 50_000)
    (folder / "svc.py").write_text(STUDENT_MODEL)
    [result] = lines("train", "svc.py", "--set", "train_size=500")
    expect("it fits a student's model", result["accuracy"] > 0.8)
    lines("exercise", "softmax", "--out", "starter.py")
    grades = lines("check", "softmax", "starter.py", ROOT / "digitpad/algorithms/softmax.py")
    expect("it checks an exercise", [grade["score"] for grade in grades] == [0, 1])
    lines("export", "mlp", "--out", "mlp.onnx")
    expect("it exports ONNX", (folder / "mlp.onnx").stat().st_size > 100_000)


def try_install(source: str, folder: Path) -> None:
    programs = folder / "venv" / PROGRAMS.name
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / PYTHON.name, "-m", "pip", "install", "-q", "-c", CONSTRAINTS, source)
    try_program(programs / "digitpad", folder)
    script = shutil.copy(ROOT / "packaging" / "try_window.py", folder)
    output = run(programs / PYTHON.name, script, folder=folder, offline=True)
    expect("its window answers a drawing and trains", "It read the 7" in output)


def built(form: str, folder: Path) -> str:
    run(PYTHON, "-m", "pip", "install", "-q", "-c", CONSTRAINTS, "build")
    run(PYTHON, "-m", "build", "--quiet", f"--{form}", "--outdir", folder / "built")
    return str(next((folder / "built").iterdir()))


def try_bundle(folder: Path) -> None:
    run(PYTHON, ROOT / "packaging" / "bundle.py")
    bundle = shutil.copytree(ROOT / "dist" / "digitpad", folder / "a folder", symlinks=True)
    try_program(bundle / "digitpad", folder)
    expect("it has the manual", any(bundle.glob("**/digitpad/docs/glossary.md")))
    if sys.platform == "linux":
        run("env", f"XDG_DATA_HOME={folder}", "sh", bundle / "add-to-menu.sh")
        entry = (folder / "applications" / "digitpad.desktop").read_text()
        icon = folder / "icons" / "hicolor" / "scalable" / "apps" / "digitpad.svg"
        expect("it gets a menu entry", f'Exec="{bundle}/digitpad"' in entry and icon.exists())


WAYS: dict[str, Callable[[Path], None]] = {
    "wheel": lambda folder: try_install(built("wheel", folder), folder),
    "sdist": lambda folder: try_install(built("sdist", folder), folder),
    "git": lambda folder: try_install(f"git+{ROOT.as_uri()}", folder),
    "bundle": try_bundle,
}
CAN_CUT_NETWORK = bool(shutil.which("unshare")) and not subprocess.call([*_NO_NETWORK, "true"])

if __name__ == "__main__":
    if unknown := {*sys.argv[1:]} - WAYS.keys():
        sys.exit(f"There is no way called {', '.join(unknown)}; they are {', '.join(WAYS)}.")
    environment.prepare(for_tests=True)
    print(
        "The network is", "cut" if CAN_CUT_NETWORK else "NOT cut, as this system cannot,", "in use."
    )
    for way in sys.argv[1:] or WAYS:
        print(way, flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            WAYS[way](Path(scratch).resolve())
