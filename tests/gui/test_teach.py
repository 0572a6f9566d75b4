import numpy as np
import psutil
import pytest
from PySide6.QtWidgets import QPushButton

from digitpad.data import mnist
from digitpad.data.examples import split
from digitpad.gui import theme
from digitpad.models.registry import KINDS
from digitpad.runs import model_file
from digitpad.state.entry import Entry
from tests.gui.driver import CTRL, click, count_colour, draw, name_of, press, spoken_cells
from tests.helpers import SEVEN, same_arrays, trained, worked_example


@pytest.fixture
def view(window):
    press(window, "2", CTRL)
    click(window.explain.modes.buttons["teach"])
    return window.explain.view


@pytest.fixture
def do(window, view, until, verdict):
    def click_and_wait(name):
        verdict()
        button = view.labels.buttons[int(name)] if name.isdigit() else view.buttons[name]
        until(button.isEnabled)
        click(button)
        until(lambda: not window.workspace.stepper.is_busy)
        return window.workspace.stepper.now

    return click_and_wait


def test_the_worked_steps_come_out_to_the_digit(window, view, do, until):
    entry, image = worked_example(window.workspace.models, "softmax")
    window.workspace.use(entry)
    window.workspace.pad.show_digit(image, "")
    click(view.etas.buttons["1"])
    do("3")
    factors = spoken_cells(view.change.table)[1]
    assert (round(float(factors[3][:-1]), 3), factors[8]) == (0.049, "−0.0235x")
    assert r"1 \cdot (1 - 0.951)\,x = 0.0487\,x" in view.formula.latex
    np.testing.assert_allclose(view.change.change[[3, 8], 400], [0.049, -0.0235], atol=5e-4)
    until(lambda: view.formula.typesetter.is_current)
    assert count_colour(view.formula, theme.TEXT) > 200

    window.workspace.use(worked_example(window.workspace.models, "perceptron", eight=3.87)[0])
    do("3")
    factors = spoken_cells(view.change.table)[1]
    assert factors == ["0", "0", "0", "+x", "0", "0", "0", "0", "−x", "0"]
    assert "3.87 beat 3.62" in view.story.text()


def test_undo_redo_and_discard_restore_every_kind_bit_for_bit(window, view, do, small):
    draw(window, SEVEN)
    for kind in KINDS:
        window.workspace.use(Entry(trained(kind, small, train_size=300), "small"))
        model = window.workspace.models[kind].run.model
        original = type(model)(model.settings, {n: a.copy() for n, a in model.arrays.items()})
        first = do("2").model
        assert not same_arrays(first, original)
        assert (do("again").steps, do("random").steps) == (2, 3)
        assert same_arrays(do("discard").model, original)
        assert [do("undo").steps for _ in range(4)] == [3, 2, 1, 0]
        assert same_arrays(window.workspace.stepper.now.model, original)
        assert same_arrays(do("redo").model, first)
        assert same_arrays(window.workspace.models[kind].run.model, original)


def test_ten_drawings_teach_a_blank_perceptron_which_can_be_kept(
    window, view, do, verdict, tmp_path
):
    test, pad = mnist.test_part(), window.workspace.pad
    rows = [int(np.argmax(test.labels == digit)) for digit in range(10)]
    click(window.explain.picker.buttons["perceptron"])
    click(view.starts.buttons["blank"])
    for digit, row in enumerate(rows):
        pad.show_example(mnist.collection(), 60_000 + row)
        do(str(digit))
        assert ("a tie of zeros" in view.story.text()) == (digit == 0)
    do("review")
    assert "classifies all 10" in window.status.message.text()
    do("keep")
    for digit, row in enumerate(rows):
        pad.show_example(mnist.collection(), 60_000 + row)
        assert verdict() == str(digit)
    window.files.save(tmp_path / "mine.safetensors")
    saved = model_file.load(tmp_path / "mine.safetensors")
    assert same_arrays(saved.model, window.workspace.models.current.run.model)
    assert (saved.history.train_count, saved.model.settings.styles) == (10, False)


def test_a_step_shows_what_it_did_to_validation_accuracy(window, view, do, until):
    click(window.explain.picker.buttons["softmax"])
    draw(window, SEVEN)
    now = do("3")
    until(lambda: all(score.is_settled for score in now.scores))
    validation = split(mnist.train_part(), 55_000, 5000, seed=0)[1]
    before, after = (
        model.scores(validation.images).argmax(axis=1) == validation.labels
        for model in (now.first_run.model, now.model)
    )
    summary = f"Validation accuracy: {before.mean():.1%} → {after.mean():.1%} after step 1"
    assert name_of(view.effect.summary) == summary
    lost = (before[validation.labels == 7].mean() - after[validation.labels == 7].mean()) * 100
    assert spoken_cells(view.effect.table)[1][7] == f"−{lost:.1f}"


def test_play_steps_on_training_digits_until_the_tab_is_left(window, view, until, small):
    window.workspace.use(Entry(trained("softmax", small), "small"))
    stepper = window.workspace.stepper
    click(view.buttons["play"])
    until(lambda: stepper.now.steps == 2)
    assert not stepper.now.own_examples
    press(window, "1", CTRL)
    until(lambda: not stepper.is_busy)


def test_a_step_that_would_blow_up_is_refused(window, view, do, small):
    run = trained("mlp", small, loss="squared-error", hidden=32, activation="tanh")
    run.model.arrays["W2"] *= 1e20
    window.workspace.use(Entry(run, "huge"))
    draw(window, SEVEN)
    assert do("1").model is run.model
    assert "Lower the learning rate" in window.status.message.text()


def test_the_copy_follows_a_new_model_unless_it_has_steps_to_lose(window, view, do, small):
    workspace, stepper = window.workspace, window.workspace.stepper
    entries = [Entry(trained("softmax", small, seed=seed), "small") for seed in range(4)]
    workspace.use(entries[0])
    draw(window, SEVEN)
    taught = do("3")
    workspace.use(entries[1])
    assert (stepper.now, do("again").source) == (taught, entries[0])
    assert not view.starts.buttons["trained"].isChecked()
    do("discard")
    workspace.use(entries[2])
    assert do("3").source is entries[2]
    kept = do("keep")
    assert (stepper.now, view.buttons["keep"].isEnabled()) == (kept, False)
    assert "is now the Softmax model" in window.status.message.text()
    workspace.use(entries[3])
    assert (stepper.now.source, do("undo")) == (entries[3], kept)


def test_validation_is_tried_again_if_the_worker_dies(window, view, until):
    psutil.Process(window.workspace.worker.pid).kill()
    until(lambda: window.workspace.stepper.now.scores[0].is_settled)
    assert name_of(view.effect.summary).startswith("Validation accuracy: 9")


def test_no_button_is_cut_off_in_the_smallest_window(window, view, qtbot):
    window.resize(window.minimumSize())
    for kind, mode in (("softmax", "teach"), ("knn", "why")):
        click(window.explain.picker.buttons[kind])
        click(window.explain.modes.buttons[mode])
        qtbot.wait(20)
        buttons = [b for b in window.explain.findChildren(QPushButton) if b.isVisible()]
        assert [b.text() for b in buttons if b.width() < b.minimumSizeHint().width()] == []


def test_undo_takes_back_keep(window, view, do):
    models = window.workspace.models
    click(window.explain.picker.buttons["softmax"])
    before = models.current
    draw(window, SEVEN)
    do("3")
    do("keep")
    taught = models.current
    press(window, "z", CTRL)
    assert (models.current, models.run_list.runs) == (before, [])
    assert window.workspace.stepper.can_keep
    press(window, "y", CTRL)
    assert (models.current, taught.origin) == (taught, "Taught")
