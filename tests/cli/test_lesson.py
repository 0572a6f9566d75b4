import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from digitpad.__main__ import main

SYLLABUS = """pixels linear perceptron perceptron-code softmax likelihood cross-entropy gradient
softmax-code batches regularisation layers backpropagation mlp-code losses activations dropout
lagrange max-entropy moment-matching threshold averaging metrics-code neighbours knn-code
knn-regression model-size search-trees shift few-examples"""


def test_the_list_is_the_syllabus(capsys):
    assert main(["lesson", "--json"]) == 0
    lines = [*map(json.loads, capsys.readouterr().out.splitlines())]
    assert [line["name"] for line in lines] == SYLLABUS.split()
    assert all(line["title"].endswith("?") for line in lines)


def test_a_lesson_prints_its_figures(capsys):
    assert main(["lesson", "Softmax", "--set", "shift=2", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result.keys() >= {"name", "figures", "seconds"}
    assert result["figures"]["scores"][3] == pytest.approx(5.62)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sofmax"], "no lesson 'sofmax'"),
        (["softmax", "--set", "k=1"], "has no 'k'"),
        (["neighbours", "--set", "k=4"], "k cannot be '4'"),
        (["--screenshot", "a.png"], "NAME"),
        (["softmax", "--screenshot", "no/such/folder.png"], "folder.png"),
    ],
)
def test_bad_input_names_its_cause(capsys, arguments, cause):
    assert main(["lesson", *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_a_screenshot_needs_no_display(tmp_path):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    subprocess.run(
        [
            sys.executable,
            "-m",
            "digitpad",
            "lesson",
            "lagrange",
            "--screenshot",
            tmp_path / "a.png",
        ],
        env={name: text for name, text in os.environ.items() if name not in unset},
        check=True,
    )
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (1280, 720)
        assert len(picture.getcolors(10**6)) > 500
