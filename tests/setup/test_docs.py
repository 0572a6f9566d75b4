import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.neighbors import NearestCentroid

from digitpad.__main__ import main
from digitpad.data import mnist
from digitpad.lectures.lecture import Lecture
from digitpad.lessons.course import LESSONS
from digitpad.lessons.running import scene_of, with_results
from tests.helpers import SAMPLES, read_set

ROOT = Path(__file__).parents[2]
PAGES = {path.stem: path for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}


def blocks(page, language):
    return re.findall(f"```{language}\n(.+?)```", PAGES[page].read_text("utf-8"), re.DOTALL)


def test_the_settings_tables_are_current():
    tables = runpy.run_path(str(ROOT / "packaging" / "make_docs.py"))["settings_tables"]()
    assert PAGES["models"].read_text("utf-8").endswith(tables)


def test_every_link_leads_somewhere():
    for page in PAGES.values():
        prose = re.sub("`!.*?`", "", page.read_text("utf-8"))  # an example of Markdown is no link
        for file, anchor in re.findall(r"]\((?!http)([^#)]*)#?([^)]*)\)", prose):
            target = page.parent / (file or page.name)
            assert target.exists(), (page.name, file)
            if anchor:
                headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [
                    "-".join(re.findall(r"[\w-]+", h.lower().replace("'", ""))) for h in headings
                ]


def test_the_commands_the_script_and_the_drawing_work(tmp_path, monkeypatch, capsys):
    shutil.copytree(SAMPLES, tmp_path / "tests" / "samples")
    monkeypatch.chdir(tmp_path)
    lines = [line for page in PAGES for text in blocks(page, "sh") for line in text.splitlines()]
    commands = [shlex.split(line, True)[1:] for line in lines if line.startswith("digitpad ")]
    assert [*map(main, commands)] == [0] * 7
    capsys.readouterr()
    exec(blocks("command-line", "python")[0], {"__name__": "__main__"})
    few, more = (float(line.split()[1]) for line in capsys.readouterr().out.splitlines())
    assert 0.4 < few < more
    (tmp_path / "a.jsonl").write_text(blocks("formats", "json")[0])
    assert read_set(tmp_path / "a.jsonl").labels.tolist() == [7]


def test_the_python_examples_work(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for example in blocks("python", "python"):
        exec(example, {})
    accuracies = [float(line.split()[0]) for line in capsys.readouterr().out.splitlines()]
    assert accuracies == pytest.approx([0.96, 0.961, 0.89], abs=0.02)


def test_the_students_examples_work(tmp_path, capsys):
    for example in blocks("homework", "python"):
        (tmp_path / "mine.py").write_text(example)
        assert main(["train", str(tmp_path / "mine.py"), "--set", "train_size=200", "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["accuracy"] > 0.7


def test_the_table_has_every_lesson_in_order_and_the_example_works():
    names = {}
    rows = re.findall(
        r"^\| `(.+?)` \| (.+?) \|", PAGES["teaching"].read_text("utf-8"), re.MULTILINE
    )
    assert rows == [(name, lesson.topic) for name, lesson in LESSONS.items()]
    exec(blocks("teaching", "python")[0], names)
    figures = scene_of(names["LESSON"], with_results(names["LESSON"], {})).conclude().figures
    assert 0.3 < figures["noisy"] < figures["clean"] - 0.05


def test_the_example_of_a_lecture_works():
    [text] = re.findall("````markdown\n(.+?)````", PAGES["lectures"].read_text("utf-8"), re.DOTALL)
    steps = [(step.kind, step.problem) for step in Lecture(text).steps]
    assert steps == [("slide", ""), ("lesson", ""), ("question", "")]


IN_THE_WINDOW = """
from PySide6.QtWidgets import QApplication
from digitpad.__main__ import main
from digitpad.gui.app import open_window
from tests.benchmarks.speed.window import wait
from tests.gui.driver import draw, start_training
from tests.gui.tour import cut_off, views

main(["train", "mean", "--set", "validation=0", "--json"])
app, window = QApplication([]), open_window()
workspace = window.workspace
draw(window, [(0.5, 0.2), (0.5, 0.8)])
wait(30, window.isActiveWindow)
start_training(window, "mean", train_size=2000)
wait(30, lambda: not workspace.trainer.active and workspace.predictions.said("mean"))
print(workspace.models.listed_run.name, "says", window.pad.verdict.text())
for name in views(window, []):
    wait(0.05)
    assert not [*cut_off(window)], (name, *cut_off(window))
window.close()
"""


@pytest.mark.filterwarnings("ignore:.*zero standard deviation")
def test_a_new_model_takes_one_file_and_one_line(tmp_path):
    package = shutil.copytree(ROOT / "digitpad", tmp_path / "digitpad")
    shutil.copytree(ROOT / "resources", tmp_path / "resources")
    (package / "models" / "nearest_mean.py").write_text(
        blocks("architecture", "python")[0], "utf-8"
    )
    registry = package / "models" / "registry.py"
    registry.write_text(registry.read_text().replace('"cnn"]', '"cnn", "nearest_mean"]'))
    done = subprocess.run(
        [sys.executable, "-c", IN_THE_WINDOW],
        env=os.environ | {"PYTHONPATH": str(ROOT)}, cwd=tmp_path, capture_output=True, text=True,
        timeout=120,
    )  # fmt: skip
    assert "Traceback" not in done.stderr, done.stderr
    trained, said = done.stdout.splitlines()
    train, test = mnist.train_part(), mnist.test_part()
    peer = NearestCentroid().fit(train.images, train.labels).score(test.images, test.labels)
    assert (json.loads(trained)["accuracy"], said) == (
        pytest.approx(peer, abs=2e-4),
        "Mean 1 says 1",
    )
