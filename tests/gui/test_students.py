import numpy as np
import pytest
from PySide6.QtWidgets import QFileDialog

import digitpad
from digitpad.data import mnist
from digitpad.homework import model as student_model
from digitpad.state import attempt
from tests.gui.driver import click, draw, menu_item, pick, submenu, type_into
from tests.gui.tour import cut_off
from tests.helpers import as_collection, student_processes
from tests.homework.solutions import NEAREST_MEAN, RIGHT, changed, model_with

ONE = [(0.5, 0.2), (0.5, 0.8)]


@pytest.fixture
def open_code(window, tmp_path, until, monkeypatch):
    monkeypatch.setattr(attempt, "USUAL_SIZE", 1000)

    def open_file(source, name="mine.py", wait=True):
        (path := tmp_path / name).write_text(source, "utf-8")
        window.open_files([path])
        file = window.workspace.students.selected
        until(lambda: not (wait and file.activity))
        return file

    yield open_file
    window.close()
    until(lambda: not student_processes())


@pytest.fixture
def save(until):
    def save_file(file, source):
        count = file.run_count
        file.path.write_text(source, "utf-8")
        until(lambda: file.run_count > count and not file.activity)

    return save_file


def choose_in_dialog(window, path):
    dialog = window.findChildren(QFileDialog)[-1]
    dialog.fileSelected.emit(str(path))
    dialog.close()


def choose_in_menu(window, title, start):
    menu = submenu(menu_item(window, title))
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(start)).trigger()


def test_a_model_gets_a_card_and_works_in_the_other_views(window, open_code, verdict, until):
    file, workspace = open_code(NEAREST_MEAN, "&lt;mean.py"), window.workspace
    draw(window, ONE)
    assert verdict() == "1"
    assert window.predict.cards[file.kind].accessibleName().startswith("&lt;mean.py: 1, score")
    assert window.predict.banner.text() == "6 of 6 models say 1"
    until(lambda: "fitting (1000, 784) float32" in window.predict.file_panel.output.toPlainText())
    assert not [*cut_off(window)]

    window.tabs.open("evaluate")
    until(lambda: (read := workspace.evaluator.current) and read.complete)
    assert 0.75 < workspace.evaluator.current.results.confusion.accuracy < 0.85
    click(window.evaluate.modes.buttons["compare"])
    until(lambda: "only &lt;mean.py is correct" in window.evaluate.view.caption.text())

    window.tabs.open("explain")
    click(window.explain.modes.buttons["ink"])
    until(lambda: workspace.explainer.covered.result)
    assert workspace.explainer.covered.result.digit == 1

    window.tabs.open("predict")
    click(window.predict.file_panel.close_file)
    assert (workspace.models.selected, len(window.predict.cards), verdict()) == ("cnn", 5, "1")
    until(lambda: not student_processes())


def test_saving_the_file_runs_it_again_and_an_error_shows_its_line(
    window, open_code, save, verdict
):
    file = open_code(model_with(answer="[3] * len(X)"))
    draw(window, ONE)
    assert verdict() == "3"
    save(file, model_with(fit="print('<i>'); X[10**6]"))
    panel = window.predict.file_panel
    assert "line 5, `print('<i>'); X[10**6]`: IndexError" in panel.report.toPlainText()
    assert (panel.output.toPlainText(), verdict()) == ("<i>", "")
    save(file, model_with(answer="[4] * len(X)"))
    assert verdict() == "4"
    assert "IndexError" not in panel.report.toPlainText()


def test_a_model_that_loops_costs_only_itself(window, open_code, until, monkeypatch):
    endless = open_code(model_with(fit="while True: print('again')"), "endless.py", wait=False)
    until(lambda: "again" in endless.output)
    good = open_code(NEAREST_MEAN, "good.py")
    stuck = open_code(model_with(answer="[0] * len(X) if len(X) > 1 else sum(iter(int, 1))"))
    monkeypatch.setattr(student_model, "READING_SECONDS", 1)
    draw(window, ONE)
    until(lambda: {"cnn", good.kind} <= window.workspace.predictions.answers.keys())
    until(lambda: "time limit" in stuck.problem)
    click(window.pad.rows[endless.kind])
    click(window.predict.file_panel.run)
    assert (endless.status, window.predict.file_panel.run.text()) == (
        "The file was stopped.",
        "Run",
    )
    until(lambda: len(student_processes()) == 1)


def test_a_model_can_learn_another_set_at_another_size(window, open_code, until, small):
    own = window.workspace.datasets.put(as_collection(small.train), "adding")
    file = open_code(NEAREST_MEAN)
    window.tabs.open("train")
    form = window.train.file_form
    pick(form.data, own.name)
    type_into(form.fields["train_size"], 5000)
    click(form.button)
    assert "train_size" in form.note.text()
    assert file.entry.reads_images
    type_into(form.fields["train_size"], 300)
    click(form.button)
    until(lambda: "Trained on 300 digits of own" in window.train.file_panel.status.text())


def test_an_exercise_shows_its_checks_and_then_trains(
    window, open_code, save, verdict, until, tmp_path
):
    choose_in_menu(window, "New exercise", "Softmax")
    choose_in_dialog(window, tmp_path / "homework.py")
    file = window.workspace.students.selected
    until(lambda: not file.activity)
    report = window.train.file_panel.report
    assert window.tabs.name == "train"
    assert report.toPlainText().count("This function is not written yet.") == 3
    save(file, changed("softmax", "errors.T @ X", "-errors.T @ X"))
    assert "✗ gradient  The sign is flipped" in report.toPlainText()
    assert not window.train.plots.isVisible()
    save(file, RIGHT["softmax"])
    assert report.toPlainText().count("✓") == 3
    curve = file.entry.run.history.curve
    assert curve[0].validation.accuracy < 0.8 < curve[-1].validation.accuracy
    assert window.train.plots.isVisible()
    draw(window, ONE)
    assert verdict() == "1"


def test_answers_open_in_evaluate(window, open_code, until):
    answers = mnist.test_part().labels.copy()
    answers[:250] = (answers[:250] + 1) % 10
    rows = "".join(f"{row},{answer}\n" for row, answer in enumerate(answers, 1))
    open_code(f"ImageId,Label\n{rows}", "submission.csv")
    assert window.tabs.name == "evaluate"
    until(lambda: window.evaluate.headline.text() == "97.50% accuracy")
    assert not student_processes()


def test_a_project_remembers_a_file_and_never_runs_it(window, open_code, until, qtbot, tmp_path):
    file = open_code("open('ran', 'a').write('x')\n" + NEAREST_MEAN)
    window.autosave.save(project := tmp_path / "class.digitpad")
    until(project.exists)
    window.open_files([project])
    until(
        lambda: window.workspace.students.files[file.kind] is not file and not student_processes()
    )
    file.path.write_text(file.path.read_text() + "\n")
    qtbot.wait(700)
    assert (tmp_path / "ran").read_text() == "x"
    click(window.pad.rows[file.kind])
    assert "not a sandbox" in window.predict.file_panel.report.toPlainText()
    click(window.predict.file_panel.run)
    until(lambda: window.workspace.models.current.reads_images)
    assert (tmp_path / "ran").read_text() == "xx"


def test_the_file_menu_exports_the_selected_model_or_says_why_not(window, until, tmp_path):
    click(window.pad.rows["softmax"])
    choose_in_menu(window, "Export model", "As NumPy")
    choose_in_dialog(window, path := tmp_path / "weights.npz")
    until(path.exists)
    with np.load(path) as arrays:
        assert np.array_equal(arrays["W"], digitpad.load_model("softmax").weights["W"])
    click(window.pad.rows["knn"])
    refusals = []
    window.workspace.failed.connect(refusals.append)
    choose_in_menu(window, "Export model", "As an ONNX")
    assert "k-NN cannot be exported as ONNX" in refusals[0]


def test_a_late_press_of_the_panels_buttons_leaves_other_models_alone(window, open_code):
    file, panel = open_code(NEAREST_MEAN), window.predict.file_panel
    window.workspace.models.select("mlp")
    panel.run.click()
    panel.close_file.click()
    assert ([*window.workspace.students.files.values()], file.is_running) == ([file], True)
