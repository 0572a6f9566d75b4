"""Checking a class's submissions, and how well onnxruntime agrees with each ready-made model."""

import time
from itertools import cycle, islice
from subprocess import check_call
from sys import executable

import digitpad as python_interface
from digitpad.data import mnist
from tests.benchmarks.speed.harness import digitpad, in_turn, middle
from tests.export.test_export import run_onnx
from tests.homework.solutions import RIGHT, WRONG

SUBMISSIONS = 100


def homework(report, folder):
    """The peer only runs each file with Python, one after another."""
    for exercise in ("softmax", "mlp", "knn"):
        sources = [source for name, source in RIGHT.items() if name.startswith(exercise)]
        sources += [source for name, _, source, _ in WRONG if name == exercise]
        (inbox := folder / exercise).mkdir()
        for number, source in enumerate(islice(cycle(sources), SUBMISSIONS)):
            (inbox / f"{number}.py").write_text(source)

        def run_each(_, inbox=inbox):
            started = time.time()
            for file in inbox.iterdir():
                check_call([executable, file])
            return {"whole": time.time() - started}

        sides = in_turn(lambda _, e=exercise: digitpad("check", e, folder / e), run_each)
        ours, peer = (middle(side, "whole") for side in sides)
        report.under(f"Checking {SUBMISSIONS} files, {exercise}", ours, 60, "s", peer)


def export(report, folder):
    images = mnist.test_part().images
    for kind in ("perceptron", "softmax", "mlp", "cnn"):
        digitpad("export", kind, "--out", folder / "model.onnx")
        theirs = run_onnx(folder / "model.onnx", images)[0]
        ours = python_interface.load_model(kind).predict_proba(images)
        name = f"ONNX agrees, {kind} (largest gap {abs(theirs - ours).max():.1e})"
        report.accuracy(name, (theirs.argmax(1) == ours.argmax(1)).mean(), 1, 0.999)
