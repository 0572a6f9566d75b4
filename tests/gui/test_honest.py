"""The window must not lead a class to a wrong conclusion."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QAccessibleActionInterface

from digitpad.charts.chart import Line, Note
from digitpad.data import mnist
from digitpad.gui.evaluate.compare import Intervals
from digitpad.gui.widgets.choices import Choices
from digitpad.gui.widgets.gallery import Gallery
from digitpad.metrics.confusion import Confusion
from digitpad.models.base import Pictures
from digitpad.state.entry import Entry
from tests.gui.driver import CTRL, accessible, click, draw, press, set_up_training, type_into
from tests.helpers import trained
from tests.photos import written


def use_small_run(window, validation):
    run = trained("softmax", mnist.dataset(), train_size=300, validation=validation)
    window.workspace.use(Entry(run, "small"))
    click(window.pad.rows["softmax"])
    return run


def test_an_accuracy_on_one_image_says_so_everywhere(window, until):
    run = use_small_run(window, validation=1)
    interval = "20–100%" if run.last_validation.accuracy else "0–80%"
    assert f"% of 1 on validation (95% interval {interval})" in run.outcome_text
    assert interval in window.predict.cards["softmax"].toolTip()
    press(window, "3", CTRL)
    click(window.train.modes.buttons["runs"])
    until(lambda: "% of 1" in window.train.plots.right.latest.text())
    table = window.train.views["runs"].table
    until(lambda: table.runs)
    assert table.cells.cells[0][1].text.endswith(f"% of 1 ({interval})")
    press(window, "4", CTRL)
    click(window.evaluate.parts.buttons["validation"])
    until(lambda: interval in window.evaluate.detail.text())


def test_unlike_recipes_are_named_in_train_and_in_compare(window, until):
    use_small_run(window, validation=100)
    press(window, "3", CTRL)
    caution = window.train.plots.caution
    assert caution.isHidden()
    click(window.train.picker.buttons["mlp"])
    assert caution.isVisible()
    assert "ready-made: deskew, augment, styles" in caution.text()

    click(window.train.picker.buttons["softmax"])
    press(window, "4", CTRL)
    click(window.evaluate.modes.buttons["compare"])
    page = window.evaluate.view
    until(lambda: {"Softmax", "MLP"} <= {row[0] for row in page.intervals.rows()})
    assert page.caution.text().startswith("Not like for like")
    assert page.recipes.text().startswith("Softmax: raw pixels; 300 examples\nPerceptron: deskew")
    [row] = [row for row in page.intervals.rows() if row[0] == "Softmax"]
    assert row[-3:] == ["raw pixels", 300, "MNIST"]
    chart = page.intervals.chart
    assert "not like for like" in chart.x.name
    assert "raw pixels; 300 examples" in [m.text for m in chart.marks if isinstance(m, Note)]


def test_compare_counts_unfinished_figures_and_drops_recipes_that_would_overprint(qapp, small):
    run, confusion = trained("softmax", small, epochs=1), Confusion(np.array([[150, 50], [0, 0]]))
    read = {"softmax": (confusion, True), "mlp": (confusion, False)}
    view = Intervals()
    view.show_models({kind: kind for kind in read}, read, {}, dict.fromkeys(read, run))
    notes = [mark for mark in view.chart.marks if isinstance(mark, Note)]
    assert [note.text for note in notes[::2]] == ["75.00% (68.57 to 80.49)", "75.00% of 200"]

    def shows_recipes(height):
        view.resize(400, height)
        view.show()
        marks, with_recipes = view.chart.marks, view.grab().toImage()
        view.show_chart(replace(view.chart, marks=[m for m in marks if m not in notes[1::2]]))
        without = view.grab().toImage()
        view.show_chart(replace(view.chart, marks=marks))
        return with_recipes != without

    assert (shows_recipes(300), shows_recipes(140)) == (True, False)
    view.deleteLater()


def test_a_folded_setting_in_effect_is_named(window):
    set_up_training(window, "mlp")
    form = window.train.sidebar.forms["mlp"]
    assert (form.in_effect.isVisible(), form.in_effect.text()) == (True, "Schedule: one-cycle")
    click(form.more)
    assert not form.in_effect.text()
    type_into(form.fields["schedule"], "constant")
    type_into(form.fields["label_noise"], "0.2")
    click(form.more)
    assert form.in_effect.text() == "Label noise: 0.2"


def test_typed_lists_are_shown_as_read_or_refused(window):
    set_up_training(window, "mlp", validation=30)
    click(window.train.modes.buttons["sweep"])
    view, form = window.train.views["sweep"], window.train.sidebar.forms["mlp"]
    type_into(view.values, "16,128")
    assert view.understood.text() == "Read as 2 values:  16  ·  128"
    type_into(view.values, "16, 1,024")
    assert ("two ways" in view.understood.text(), view.start.isEnabled()) == (True, False)
    type_into(form.layers.fields[0]["hidden"], "1,500")
    assert ("a layer takes one value" in form.problem.text(), form.settings) == (True, None)


def test_the_curves_begin_on_textbook_axes_and_always_show_chance(window, until):
    click(window.pad.rows["softmax"])
    press(window, "4", CTRL)
    click(window.evaluate.modes.buttons["threshold"])
    page = window.evaluate.view
    until(lambda: not window.workspace.evaluator.unread and page.views[2].chart.marks)
    for is_zoomed in (False, True):
        pr, roc = (view.chart for view in page.views[1:])
        for axis in (pr.x, pr.y, roc.x, roc.y):
            assert (axis.scale != "linear") == ("stretched" in axis.name) == is_zoomed
        level, diagonal = (
            next(mark for mark in chart.marks if isinstance(mark, Line) and mark.dashed)
            for chart in (pr, roc)
        )
        assert np.allclose(level.y, np.mean(mnist.test_part().labels == 9))
        assert np.array_equal(diagonal.x, diagonal.y)
        click(page.zoom)


def test_a_number_on_the_pad_is_offered_once_the_pen_lifts(window, verdict):
    *earlier, last = (0.45 * line + [0.12, 0.27] for line in written("12"))
    for line in earlier:
        draw(window, line)
    draw(window, last, release=False)
    verdict()
    assert window.pad.offer.isHidden()
    window.workspace.pad.release()
    verdict()
    assert (window.pad.speaker.text(), window.pad.offer.text()) == ("A number?", "Read 2 digits")
    click(window.pad.offer)
    verdict()
    assert (window.workspace.predictions.number, window.pad.offer.isHidden()) == ("12", True)


def test_a_screen_reader_can_toggle_a_choice(qtbot):
    choices, chosen = Choices({"a": ("A", ""), "b": ("B", "")}), []
    qtbot.addWidget(choices)
    choices.chosen.connect(chosen.append)
    choices.show_choice("a")
    actions = accessible(choices.buttons["b"]).actionInterface()
    for _ in range(2):
        actions.doAction(QAccessibleActionInterface.toggleAction())
        assert [button.isChecked() for button in choices.buttons.values()] == [False, True]
    assert (choices.value, chosen) == ("b", ["b", "b"])


def test_a_gallery_shows_as_many_as_are_legible_and_says_so(qtbot):
    gallery = Gallery()
    qtbot.addWidget(gallery)
    gallery.resize(420, 200)
    gallery.show()
    gallery.show_pictures(Pictures("Weights", np.ones((200, 784)), [*map(str, range(200))]))
    assert gallery.caption.text() == f"Weights (first {len(gallery.boxes())} of 200)"
    assert min(box.width() for box in gallery.boxes()) >= 40


def test_a_sweep_on_a_small_set_gives_its_count_and_interval(window, until):
    set_up_training(window, "knn", train_size=50, validation=30)
    click(window.train.modes.buttons["sweep"])
    view = window.train.views["sweep"]
    type_into(view.values, "1, 3")
    click(view.start)
    until(lambda: not window.workspace.sweeper.running)
    assert "% of 30 on validation (95% interval " in view.note.text()
    for kind in ("softmax", "knn"):
        window.workspace.models.select(kind)
    assert view.values.text() == "1, 3"
