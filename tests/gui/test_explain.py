import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from digitpad.data import mnist
from digitpad.data.classes import Classes
from digitpad.data.collection import Collection
from digitpad.errors import InputError
from digitpad.gui import theme
from digitpad.gui.widgets import export
from digitpad.models.registry import KINDS
from digitpad.runs.run import Run
from digitpad.state.entry import Entry
from tests.gui.driver import (
    CTRL,
    accessible,
    click,
    click_tile,
    count_colour,
    draw,
    name_of,
    pick,
    pixels_of,
    point_in_tile,
    press,
    press_spoken,
    spoken_cell,
    spoken_cells,
    type_into,
)
from tests.gui.tour import cut_off
from tests.helpers import SAMPLES, SEVEN, trained, worked_example


@pytest.fixture
def why(window, until, verdict):
    """The view of the selected model, once it has caught up with the pad."""
    press(window, "2", CTRL)

    def view():
        verdict()
        until(lambda: window.workspace.explainer.inside.is_current)
        return window.explain.view

    return view


def value(text):
    return float(text.replace("−", "-").rstrip("%"))


def sums_of(view):
    return [value(text) for _, text in spoken_cells(view.sums)]


def answer_of(network):
    return spoken_cells(network.answer)[0][0]


def test_the_worked_example_comes_out_to_the_digit(window, why):
    entry, image = worked_example(window.workspace.models, "softmax")
    window.workspace.use(entry)
    window.workspace.pad.show_digit(image, "")
    view = why()
    *_, scores, _, shares = spoken_cells(view.table)
    assert " ".join(scores) == "−1.24 −4.30 −0.68 3.62 −5.61 −1.94 −5.56 −6.86 −0.08 −3.69"
    assert " ".join(shares) == "0.74% 0.03% 1.29% 95.1% 0.01% 0.37% 0.01% 0.00% 2.35% 0.06%"
    assert (name_of(view.question), sums_of(view)[3]) == ("Why 3 and not 8?", 3.7)
    assert accessible(view.table).role() == QAccessible.Role.Table
    headings = [spoken_cell(view.table, *place) for place in ((-1, 3), (4, -1))]
    assert [each.text(QAccessible.Text.Name) for each in headings] == ["3", "= score a"]
    assert view.rows()[4][:4] == ["3", pytest.approx(3.62), 0, pytest.approx(3.62)]


def test_evidence_follows_the_pen_compares_any_two_and_shows_a_pixels_term(window, why, until):
    click(window.explain.picker.buttons["softmax"])
    draw(window, SEVEN[:3], release=False)
    half = pixels_of(why())
    draw(window, SEVEN[2:])
    view, model = why(), window.workspace.models["softmax"].run.model
    assert not np.array_equal(pixels_of(view), half)
    assert min(count_colour(view, theme.POSITIVE), count_colour(view, theme.NEGATIVE)) > 300
    four = view.pickers[0].buttons[4]
    assert name_of(four) == "why 4"
    press_spoken(accessible(four))
    until(lambda: name_of(view.question).startswith("Why 4"))
    click_tile(view.table, 0, 1)
    sums, scores = sums_of(view), window.workspace.predictions.answers["softmax"].scores
    assert name_of(view.question) == "Why 4 and not 1?"
    assert sums[3] == pytest.approx(scores[4] - scores[1], abs=0.006)
    assert sum(sums[:3]) == pytest.approx(sums[3], abs=0.02)

    x = model.inputs(window.workspace.predictions.seen)[0]
    row, column = divmod(int(x.argmax()), 28)
    point = point_in_tile(view.table, 1, 7, (row + 0.6) / 28, (column + 0.6) / 28)
    QTest.mouseMove(view.table.viewport(), point)
    term = name_of(view.term)
    assert f"For 7, row {row}, column {column}" in term
    expected = model.arrays["W"][7, x.argmax()] * x.max()
    assert value(term.split("= ")[-1]) == pytest.approx(expected, abs=6e-4)
    QTest.keyClick(view.pictures[-1], Qt.Key.Key_Up)
    assert name_of(view.term).startswith("For 4 − 1, row 13, column 14")
    click(four)
    assert name_of(view.question) == "Why 7 and not 1?"


def test_units_can_be_studied_and_switched_off(window, why, until, verdict, small):
    run = trained("mlp", small, hidden="24,8", epochs=30, train_size=800)
    run.model.arrays["b1"][5] = -100
    window.workspace.use(Entry(run, "small"))
    draw(window, SEVEN)
    view = why()
    panel, before = view.panel, spoken_cells(view.outputs)
    until(lambda: view.statistics)
    click_tile(view.layers, 0, 0, 0.3, 0.1)
    assert (panel.layer_box.value(), panel.unit_box.value()) == (1, 6)
    assert panel.note.isVisible()
    assert name_of(panel.note).startswith("This unit is dead")
    type_into(panel.layer_box, 2)
    QTest.keyClick(panel.layer_box, Qt.Key.Key_Return)
    assert (view.choices.chosen, panel.unit_box.maximum()) == ((1, 5), 8)

    unit, place = next(iter(view.wiring.places()[0].items()))
    click(view.wiring, place.toPoint())
    assert view.choices.chosen == (0, unit)
    click(panel.switch)
    assert spoken_cells(panel.values)[1] == ["switched off", "0.00"]
    click(panel.shown_off)  # that is the whole second layer
    assert answer_of(view) == str(run.model.arrays["b3"].argmax())
    assert f"was {verdict()}" in spoken_cells(view.answer)[1][0]
    click(panel.all_on)
    assert spoken_cells(view.outputs) == before

    press_spoken(spoken_cell(panel.favourites, 0, 0))
    why()
    best = mnist.train_part().images[view.statistics.favourites[0][unit][0]]
    assert np.array_equal(window.workspace.predictions.seen.ravel(), best)


@pytest.mark.parametrize("hidden", ["1", "2048", ",".join("3" * 32)])
def test_any_depth_and_width_is_drawn(window, why, hidden):
    mlp = KINDS["mlp"]
    settings = mlp.preset("quick", {"hidden": hidden, "activation": "tanh"})
    model = mlp(settings, mlp.untrained(settings, np.random.default_rng(0)))
    window.workspace.use(Entry(Run(model, window.workspace.models["mlp"].run.history), "random"))
    draw(window, SEVEN)
    view = why()
    assert answer_of(view) == str(window.workspace.predictions.answers["mlp"].digit)
    places = [place for layer in view.wiring.places() for place in layer.values()]
    assert all(view.wiring.rect().contains(place.toPoint()) for place in places)
    assert count_colour(view.wiring, theme.STROKE) > 0


def test_neighbours_change_in_place_and_the_drawing_moves_on_the_map(window, why, small):
    window.workspace.use(Entry(trained("knn", small), "small"))
    draw(window, SEVEN[:3], release=False)
    why()
    draw(window, SEVEN[2:])
    view, adjustments = why(), window.explain.adjustments["knn"]
    assert not np.array_equal(view.map.trail[0], view.map.trail[-1])
    assert [row[-1] for row in spoken_cells(view.table)] == ["33.3%"] * 3
    adjustments.controls["k"].setValue(9)
    click(adjustments.controls["weights"].buttons["inverse"])
    click(adjustments.controls["p"].buttons["1"])
    totals = np.zeros(10)
    for _, label, _, distance, weight, vote in spoken_cells(why().table):
        assert value(weight) == pytest.approx(1 / value(distance), abs=1e-3)
        totals[int(label)] += value(vote) / 100
    expected = window.workspace.predictions.answers["knn"].probabilities
    np.testing.assert_allclose(totals, expected, atol=0.005)
    assert len(view.rows()) == 1 + 9
    neighbour = view.inside.images[8]
    click_tile(view.table, 8, 0)
    assert why().inside.distances[0] == 0
    assert np.array_equal(view.inside.images[0], neighbour)


def test_feature_maps_open_layer_by_layer(window, why):
    assert spoken_cells(why().stages)[0][-1] == ""
    draw(window, SEVEN)
    view = why()
    stages = spoken_cells(view.stages)[0]
    assert stages[-1] == "7"
    click_tile(view.stages, 0, stages.index("Layer 3"))
    click_tile(view.grid, *divmod(40, view.grid.model().columnCount()))
    assert name_of(view.filter_title) == "Filter 41"
    assert name_of(view.map.caption).endswith(f"{view.inside.maps[2][40].max():.2f}")
    assert count_colour(view, theme.GLOW[-1]) > 100
    view.grid.setFocus()
    press(window, Qt.Key.Key_Right)
    assert name_of(view.filter_title) == "Filter 41"
    press(window, Qt.Key.Key_Space)
    assert name_of(view.filter_title) == "Filter 2"


def test_the_slow_explanations_follow_and_the_change_goes_on_the_pad(window, why, until, verdict):
    click(window.explain.modes.buttons["ink"])
    draw(window, SEVEN)
    assert verdict() == "7"
    view = window.explain.view
    click(view.wanted.buttons[3])
    until(lambda: view.apply.isEnabled() and name_of(view.covered_text).startswith("7 leads by"))
    assert count_colour(view.covered, theme.POSITIVE) > 100
    QTest.mouseMove(view.covered, view.covered.box.center().toPoint())
    assert name_of(view.covered_text).startswith("With this patch covered")
    click(view.apply)
    assert verdict() == "3"
    press(window, "z", CTRL)
    assert verdict() == "7"


def test_choices_survive_a_zoom_and_the_text_follows_it(window, why, until):
    def open_view(kind):
        window.workspace.models.select(kind)
        return why()

    draw(window, SEVEN)
    click_tile(open_view("cnn").stages, 0, 4)
    click(open_view("mlp").panel.switch)
    unit, old = why().choices.chosen, open_view("softmax")
    click(old.pickers[1].buttons[2])
    size, height = old.question.font().pixelSize(), old.table.rowHeight(4)
    window.appearance.choose(zoom=1.5)
    until(lambda: theme.ZOOM == 1.5 and window.explain.isVisible())
    view = why()
    assert name_of(view.question) == "Why 7 and not 2?"
    assert view.question.font().pixelSize() == round(1.5 * size)
    assert view.table.rowHeight(4) == 1.5 * height
    assert name_of(open_view("cnn").layer_title).startswith("Layer 2")
    assert open_view("mlp").choices.off == {unit}


def test_a_model_that_fails_says_why(window, why, until, monkeypatch):
    def fail(*_):
        raise InputError("It has lost its weights.")

    window.workspace.models.select("softmax")
    why()
    monkeypatch.setattr(KINDS["softmax"], "inside", fail)
    draw(window, SEVEN)
    assert "It has lost its weights." in name_of(why())


def test_every_view_can_be_exported(window, why):
    draw(window, SEVEN)
    for kind in ("softmax", "mlp", "knn", "cnn"):
        window.workspace.models.select(kind)
        view = why()
        assert export.FORMS["svg"](view).count(b"<text") > 10
        assert export.FORMS["pdf"](view).startswith(b"%PDF")
        assert export.FORMS["png"](view).startswith(b"\x89PNG")


@pytest.mark.parametrize("count", [2, 3, 10, 200])
def test_any_classes_fit_the_smallest_window(window, why, until, count):
    names = tuple(f"<b>class & {label}" if count > 2 else "AB"[label] for label in range(count))
    images, labels = mnist.train_part().images[:600].copy(), np.arange(600) % count
    own = Collection.of("own", images, labels, classes=Classes(names, are_digits=False))
    workspace, tab = window.workspace, window.explain
    window.resize(window.minimumSize())
    size = window.size()
    draw(window, SEVEN)
    workspace.explainer.wanted = 9
    for kind in KINDS:
        workspace.use(Entry(trained(kind, own.for_training(0), train_size=400), "own"))
        for mode in tab.modes.buttons:
            click(tab.modes.buttons[mode])
            if mode == "why":
                why()
            elif mode == "teach":
                until(tab.view.labels.isEnabled)
                if count == 2:
                    click(tab.view.labels.buttons[-1])
                else:
                    pick(tab.view.labels.combo, names[-1])
                    click(tab.view.labels.confirm)
                until(lambda: workspace.stepper.now.steps)
                assert spoken_cells(tab.view.change.example)[0] == [f"x, label {names[-1]}"]
            for _ in range(3):  # a layout's change reaches its parent in the next round
                QApplication.processEvents()
            tab.grab()
            shown = [each for each in tab.view.findChildren(QWidget) if each.isVisible()]
            controls = [each for each in shown if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
            nameless = [
                each
                for each in controls
                if not (each.focusProxy() or each.accessibleName() or name_of(each))
            ]
            assert ([*cut_off(tab)], nameless, window.size()) == ([], [], size), (kind, mode)


def test_a_model_without_its_set_is_not_explained_with_mnist(window, why, until):
    workspace, errors = window.workspace, []
    workspace.failed.connect(errors.append)
    draw(window, SEVEN)
    window.open_files([SAMPLES / "models-v4" / "mlp-three.safetensors"])
    assert "not in this project" in why().panel.note.text()
    click(window.explain.modes.buttons["ink"])
    until(lambda: workspace.explainer.change.result)
    assert workspace.explainer.change.result.after is None
    click(window.explain.modes.buttons["teach"])
    until(lambda: workspace.stepper.now.scores[0].is_settled)
    assert (workspace.stepper.now.scores[0].confusion, errors) == (None, [])
    workspace.stepper.teach_random()
    until(lambda: errors)
    assert "not in this project" in errors[0]
