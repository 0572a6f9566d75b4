"""A new theme or zoom makes every view again."""

import shutil
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from digitpad.data import mnist
from digitpad.files import home
from digitpad.gui import theme
from digitpad.lessons.course import LESSONS
from digitpad.storage import preferences
from tests.gui.driver import click, draw, pick, set_up_training, type_into
from tests.gui.tour import views
from tests.helpers import SEVEN, kaggle_csv

LECTURE = Path(__file__).parents[1] / "released" / "files" / "lecture.digitpad"


def change_theme(window):
    old = window.tabs
    window.appearance.choose(theme="light" if theme.NAME == "dark" else "dark")
    QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)
    assert window.tabs is not old


def rebuild_twice(window):
    """The second time, most views have not been made since the first."""
    for _ in range(2):
        change_theme(window)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()


def show(window, tab, mode):
    window.tabs.open(tab)
    click(window.tabs[tab].modes.buttons[mode])
    return window.tabs[tab].views[mode]


def open_lecture(window, tmp_path):
    window.open_files([Path(shutil.copy(LECTURE, tmp_path))])


def test_released_labels_are_read_as_ids(window, tmp_path, until):
    open_lecture(window, tmp_path)
    until(lambda: window.tabs.name == "evaluate")
    assert window.evaluate.modes.value == window.workspace.open_views["evaluate"] == "f-scores"
    (home() / "preferences.json").write_text('{"theme": "High contrast"}')
    assert preferences.read().theme == "high-contrast"


def test_train_keeps_its_forms_plots_sweep_and_table(window, tmp_path, until):
    open_lecture(window, tmp_path)
    until(lambda: window.workspace.models.run_list.runs)
    set_up_training(window, "softmax", epochs="1E")
    set_up_training(window, "mlp")
    form, plots = window.train.sidebar.forms["mlp"], window.train.plots
    form.layers.add.click()
    type_into(form.layers.fields[-1]["hidden"], "x")
    form.more.click()
    typed = form.typed
    pick(plots.right.measure, "Dead units")
    plots.clocks.buttons["updates"].click()
    plots.log_y.click()
    table = show(window, "train", "runs").table
    table.horizontalHeader().sectionClicked.emit(1)
    table.selectRow(table.runs.index(window.workspace.models.run_list.runs[0]))
    order, chosen = table.runs, table.chosen
    sweep = show(window, "train", "sweep")
    pick(sweep.setting, sweep.setting.itemText(2))
    type_into(sweep.values, "1, 2,")

    rebuild_twice(window)
    sidebar, plots, sweep = window.train.sidebar, window.train.plots, window.train.views["sweep"]
    assert (sidebar.form("mlp").typed, typed.is_unfolded) == (typed, True)
    assert sidebar.form("softmax").fields["epochs"].text() == "1E"
    assert not sidebar.button.isEnabled()
    assert (plots.left.measure.value, plots.right.measure.value) == ("loss", "dead-units")
    assert (plots.clocks.value, plots.log_y.isChecked()) == ("updates", True)
    assert (sweep.setting.currentIndex(), sweep.values.text()) == (2, "1, 2,")
    table = show(window, "train", "runs").table
    assert (table.runs, table.chosen, table.sorted_by) == (order, chosen, ("Validation", True))

    change_theme(window)
    open_lecture(window, tmp_path)
    until(lambda: window.tabs.name == "evaluate")
    assert window.train.sidebar.form("softmax").fields["epochs"].text() != "1E"


def test_evaluate_data_and_lessons_keep_their_choices(window, tmp_path, until):
    window.workspace.models.select("perceptron")  # quick to evaluate
    page = show(window, "evaluate", "matrix")
    until(lambda: page.matrix.confusion)
    click(page.matrix.viewport(), page.matrix.cell_box(3, 5).center().toPoint())
    click(page.units.buttons["shares"])
    pick(show(window, "evaluate", "compare").rival, "MLP")
    page = show(window, "evaluate", "f-scores")
    page.beta.slider.setValue(10)
    pick(page.negative, "4")
    page = show(window, "evaluate", "threshold")
    click(page.digits.buttons["3"])
    until(lambda: window.workspace.evaluator.current)
    page.views[0].nudged.emit(1, 0)
    click(page.zoom)
    threshold = page.threshold
    page = show(window, "data", "browse")
    pick(page.label, "6")
    pick(page.part, "Test part")
    rows = page.grid.rows.tolist()
    window.open_lesson(LESSONS["pixels"], {})
    window.clicker.toggle_answer()

    rebuild_twice(window)
    assert window.lessons.view.takeaway.isVisible()
    assert show(window, "data", "browse").grid.rows.tolist() == rows
    matrix = show(window, "evaluate", "matrix").matrix
    assert (matrix.selected, matrix.as_shares) == ((3, 5), True)
    assert show(window, "evaluate", "compare").rival.value == "mlp"
    page = show(window, "evaluate", "f-scores")
    assert (page.beta.value, page.negative.value) == (2, 4)
    page = show(window, "evaluate", "threshold")
    assert (page.digit, page.threshold, page.zoom.isChecked()) == (3, threshold, True)

    (path := tmp_path / "digits.csv").write_text(kaggle_csv(mnist.train_part()[:60]))
    window.open_files([path])
    until(lambda: window.workspace.transfer.preview)
    type_into(window.data.view.name, "Half a na")
    rebuild_twice(window)
    assert window.data.view.name.text() == "Half a na"


def test_old_views_stop_listening_at_once_and_listeners_do_not_pile_up(window, verdict):
    workspace = window.workspace
    signals = [workspace.models.changed, workspace.predictions.changed, workspace.replaced]
    signals += [workspace.datasets.changed, workspace.evaluator.changed, workspace.told]
    change_theme(window)
    counts = [*map(len, signals)]
    for _ in views(window, []):
        pass
    window.tabs.open("predict")
    old_status, open_views = window.status, dict(workspace.open_views)
    for _ in range(4):
        change_theme(window)
    assert [*map(len, signals)] == counts
    workspace.told.emit("News")
    assert (window.status.message.text(), old_status.message.text()) == ("News", "")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert ([*map(len, signals)], workspace.open_views) == (counts, open_views)
    QApplication.processEvents()
    draw(window, SEVEN)
    assert verdict() == "7"
