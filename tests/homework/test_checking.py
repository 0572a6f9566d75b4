import csv
import doctest
import inspect
import json
import runpy

import pytest

from digitpad.__main__ import main
from digitpad.algorithms import metrics as textbook
from digitpad.homework import checking
from digitpad.homework.exercises.catalogue import EXERCISES, exercise_with
from tests.homework.solutions import RIGHT, WRONG, changed

WRAPPED = """
def confusion(y, answers):
    from sklearn.metrics import confusion_matrix
    return confusion_matrix(y, answers, labels=range(10))
"""


@pytest.fixture
def check(tmp_path, capsys):
    def run(exercise, *sources, options=()):
        for number, source in enumerate(sources):
            (tmp_path / f"{number:03}.py").write_text(source, "utf-8")
        assert main(["check", exercise, str(tmp_path), "--json", *options]) == 0
        return [*map(json.loads, capsys.readouterr().out.splitlines())]

    return run


def failures(grade):
    return {each["function"]: each["message"] for each in grade["checks"] if not each["passed"]}


@pytest.mark.parametrize("exercise", EXERCISES)
def test_every_style_of_right_solution_passes(check, exercise):
    sources = [source for name, source in RIGHT.items() if name.startswith(exercise)]
    grades = check(exercise, *sources)
    assert len(grades) >= 2
    assert [(failures(g), g["passed"], g["score"]) for g in grades] == [({}, True, 1)] * len(grades)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_each_mistake_is_named_and_only_its_function_is_blamed(check, exercise):
    cases = [case[1:] for case in WRONG if case[0] == exercise]
    grades = check(exercise, *(source for _, source, _ in cases))
    missed = []
    for (function, _, words), grade in zip(cases, grades, strict=True):
        found = failures(grade)
        if [*found] != [function] or words not in found[function].splitlines()[0]:
            missed.append((function, words, found))
        assert "Input: " in "".join(found.values())
    assert not missed, "\n".join(map(str, missed))


def test_a_wrong_result_is_shown_on_the_smallest_input(check):
    [grade] = check("knn", changed("knn", " ** (1 / p)", ""))
    _, given, expected, got = failures(grade)["distances"].splitlines()
    names = {}
    exec(given.removeprefix("Input: ").replace(", x", "; x").replace(", p", "; p"), names)
    [[stored]], [x] = names["X"], names["x"]
    assert json.loads(expected.removeprefix("Expected: ")) == pytest.approx([abs(stored - x)])
    assert json.loads(got.removeprefix("Got: ")) == pytest.approx([abs(stored - x) ** names["p"]])
    assert grade["score"] == 0.5


@pytest.mark.parametrize("name", EXERCISES)
def test_a_starter_fails_and_its_worked_examples_are_right(tmp_path, capsys, name):
    path = tmp_path / f"{name}.py"
    assert main(["exercise", name.upper(), "--out", str(path)]) == 0
    assert main(["check", name, str(path)]) == 0
    functions = [function.name for function in EXERCISES[name].functions]
    listed = "".join(f"FAIL  {function}\n" for function in functions)
    assert f"{listed}      This function is not written yet." in capsys.readouterr().out
    starter, solution = runpy.run_path(str(path)), {}
    exec(RIGHT[name], solution)
    assert exercise_with(starter).name == name
    for function in functions:
        example = doctest.DocTestParser().get_doctest(
            starter[function].__doc__, solution, "", "", 0
        )
        failed, tried = doctest.DocTestRunner().run(example)
        assert (failed, tried > 0) == (0, True)


def test_a_starter_never_replaces_work(tmp_path, capsys):
    (path := tmp_path / "mine.py").write_text("x = 1")
    assert main(["exercise", "knn", "--out", str(path)]) == 2
    assert "exists already" in capsys.readouterr().err
    assert path.read_text() == "x = 1"


def test_a_library_cannot_answer_for_the_student_but_the_textbook_can_be_copied(check):
    borrowed = "from digitpad.algorithms.metrics import *"
    wrapped = RIGHT["metrics"] + WRAPPED
    first, second, copied = check("metrics", borrowed, wrapped, inspect.getsource(textbook))
    assert first["score"] == 0
    assert "digitpad's own code" in failures(first)["f_score"]
    assert "scikit-learn's own code" in failures(second)["confusion"]
    assert copied["passed"]


def test_a_bad_file_costs_only_itself_and_names_stay_text(check, tmp_path, monkeypatch):
    monkeypatch.setattr(checking, "CALL_SECONDS", 1)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "=1+1, é.PY").write_text(RIGHT["perceptron"])
    endless = changed("perceptron", "    return np.argmax(W @ x)", "    while True: pass")
    crashing = changed("perceptron", "    return W", "    import os; os.abort()")
    grades = check("perceptron", endless, "def predict(:", crashing, "raise SystemExit")
    assert [grade["score"] for grade in grades] == [0.5, 0, 0.5, 0, 1]
    assert "line 4" in failures(grades[0])["predict"]
    assert "endless loop" in failures(grades[0])["predict"]
    assert "line 1, `def predict(:`: SyntaxError" in failures(grades[1])["update"]
    assert "crashed" in failures(grades[2])["update"]
    assert main(["check", "perceptron", "001.py", "=1+1, é.PY", "--gradebook", "book.csv"]) == 0
    rows = [*csv.DictReader((tmp_path / "book.csv").read_text("utf-8-sig").splitlines())]
    assert [(row["file"], row["update"]) for row in rows] == [("001.py", "0"), ("'=1+1, é.PY", "1")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check svm .", "not an exercise"),
        ("check knn gone.py", "gone.py cannot be read"),
        ("check knn empty", "no .py file"),
        ("check knn a.py --gradebook a.py", "ends in .csv"),
        ("check knn a.py --gradebook gone/a.csv", "cannot be written"),
        ("exercise knn", "--out knn.py"),
        ("exercise --out b.py", "needs the name"),
    ],
)
def test_bad_input_is_refused_in_one_sentence(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.py").touch()
    assert main(arguments.split()) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_file_that_fails_as_it_is_run_is_told_so_once(tmp_path, capsys):
    (path := tmp_path / "a.py").write_text(RIGHT["softmax"] + "softmax([1, 2])")
    assert main(["check", "softmax", str(path)]) == 0
    printed = capsys.readouterr().out
    assert printed.count("The file could not be run: a.py, line 4") == 1
    assert "called from line 13" in printed
