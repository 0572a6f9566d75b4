import json

import numpy as np
import pytest
from sklearn.neighbors import NearestCentroid
from sklearn.svm import SVC

from digitpad.__main__ import main
from digitpad.homework import fitting, model, process
from tests.helpers import SAMPLES, student_processes
from tests.homework.solutions import NEAREST_MEAN, RIGHT, changed, model_with


@pytest.fixture
def command(tmp_path, monkeypatch, capsys, small):
    monkeypatch.chdir(tmp_path)
    parts = {"train": small.train, "test": small.test}
    arrays = {f"x_{name}": part.images for name, part in parts.items()}
    np.savez("small.npz", **arrays, **{f"y_{name}": part.labels for name, part in parts.items()})

    def run(source, words="train mine.py", code=0):
        (tmp_path / "mine.py").write_text(source, "utf-8")
        data = [] if "--data" in words else ["--data", "small.npz"]
        assert main([*words.split(), *data, "--json"]) == code
        printed = capsys.readouterr()
        assert not student_processes()
        return [*map(json.loads, printed.out.splitlines())], printed.err

    return run


def test_two_lines_of_scikit_learn_give_what_scikit_learn_gives(command, small):
    source = "from sklearn.svm import SVC\nmodel = SVC()"
    [report], _ = command(source, "eval mine.py --set validation=0 --against mlp")
    theirs = SVC().fit(small.train.images / 255, small.train.labels)
    assert report["accuracy"] == theirs.score(small.test.images / 255, small.test.labels)
    assert report["against"]["accuracy"] > report["accuracy"]


@pytest.mark.filterwarnings("ignore:self.within_class_std_dev_")
def test_a_model_in_numpy_is_trained_and_reads_drawings(command, small):
    [result], printed = command(NEAREST_MEAN, "train mine.py --set validation=0")
    theirs = NearestCentroid().fit(small.train.images / 255, small.train.labels)
    assert result["accuracy"] == theirs.score(small.test.images / 255, small.test.labels)
    assert printed == "fitting (1000, 784) float32 1.0\n"
    lines, printed = command(
        NEAREST_MEAN, f"predict mine.py {SAMPLES / 'drawings.jsonl'} --set train_size=500"
    )
    assert "(500, 784)" in printed
    assert lines[1]["digit"] == 1
    assert [sum(line["probabilities"]) for line in lines] == pytest.approx([1] * 4)


def test_the_answer_is_that_of_predict_and_the_bars_are_the_probabilities(command):
    source = model_with(method="predict_proba", answer="np.tile([0.7, 0.3] + [0] * 8, (len(X), 1))")
    source += "Model.predict = lambda self, X: [1] * len(X)"
    lines, _ = command(source, f"predict mine.py {SAMPLES / 'drawings.jsonl'}")
    assert lines[0]["digit"] == 1
    assert lines[0]["probabilities"] == pytest.approx([0.7, 0.3] + [0] * 8)


def test_a_set_with_no_test_part_is_measured_only_on_what_was_held_back(command, small):
    np.savez("whole.npz", images=small.train.images, labels=small.train.labels)
    [report], printed = command(NEAREST_MEAN, "eval mine.py --data whole.npz --set validation=0")
    assert (report["part"], report["count"] + int(printed.split("(")[1].split(",")[0])) == (
        "held-back",
        1000,
    )


@pytest.mark.parametrize("exercise", ["perceptron", "softmax", "mlp", "knn"])
def test_the_functions_of_an_exercise_learn_digits(command, exercise):
    [result], _ = command(RIGHT[exercise])
    assert result["accuracy"] > 0.72


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (model_with(fit="1 / 0"), "mine.py, line 5, `1 / 0`: ZeroDivisionError: division by zero."),
        (model_with(fit="np.linalg.inv(X)"), "line 5, `np.linalg.inv(X)`: LinAlgError"),
        (model_with(fit="while True: pass"), "line 5, `while True: pass`: fit took longer"),
        (model_with(fit="sum(range(10**12))"), "time limit of 1 s"),
        (model_with(answer="[*iter(input, 0)]"), "no keyboard input"),
        (model_with(fit="exit(3)"), "line 5, `exit(3)`: it exits"),
        (model_with(fit="import os; os._exit(3)"), "ended with the code 3"),
        (model_with(fit="import os; os.abort()"), "crashed"),
        (model_with(fit="[np.ones(10**6) for _ in iter(int, 1)]"), "memory limit"),
        (model_with(answer="np.zeros((len(X), 1))"), "shape (4, 1) for X of shape (4, 784)"),
        (model_with(answer="np.full(len(X), 12)"), "unknown label 12"),
        (model_with(answer="['cat'] * len(X)"), "unknown label 'cat'"),
        (model_with(method="predict_proba", answer="X[:, :10] / 0"), "NaN"),
        (model_with(method="predict_proba", answer="X[:, :10] + 1"), "sum is 10"),
        (model_with(method="guess"), "needs a method predict_proba(X)"),
        (model_with().replace("Model()", "Model"), "model is a class"),
        ("x = 1", "defines neither `model`"),
        ("\n\nmodel = (", "line 3"),
        (changed("softmax", ".mean()", ".sum()"), "does not pass the exercise softmax"),
    ],
    ids=lambda value: value[:40] if "\n" not in value else "",
)
def test_a_fault_is_named_in_the_students_terms(command, monkeypatch, source, cause):
    is_about_memory = "memory" in cause
    monkeypatch.setattr(fitting, "FITTING_SECONDS", 30 if is_about_memory else 1)
    monkeypatch.setattr(model, "READING_SECONDS", 5)
    monkeypatch.setattr(process, "MOST_GIGABYTES", 0.3)
    lines, printed = command(source, code=2)
    assert cause in printed.splitlines()[-1]
    assert not lines
    assert "Traceback" not in printed


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("train mine.py --out m.safetensors", "has no model file"),
        ("train mine.py --set epochs=2", "no setting 'epochs'"),
        ("eval mlp --set seed=1", "trained already"),
        ("train gone.py", "gone.py cannot be read"),
    ],
)
def test_a_refusal_comes_before_the_code_is_run(command, words, cause):
    _, printed = command("print('ran')", words, code=2)
    [line] = printed.splitlines()
    assert cause in line
