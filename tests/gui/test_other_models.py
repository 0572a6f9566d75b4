"""Models with other numbers of classes, and those that fail or are not trained."""

import string

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from digitpad.data import mnist
from digitpad.data.classes import Classes
from digitpad.data.collection import Collection
from digitpad.models.registry import KINDS
from digitpad.runs.untrained import untrained_run
from digitpad.state.entry import Entry
from tests.gui.driver import click, draw, start_training
from tests.gui.tour import cut_off, views
from tests.helpers import SEVEN

NAMES = {3: ("cat", "<b>dog</b>", "R&D"), 26: tuple(string.ascii_uppercase)}


def set_with(names):
    """MNIST's digits, of which each is spread over a few classes if there are many."""
    part, count = mnist.train_part()[:1500], len(names)
    labels = (part.labels + 10 * (np.arange(len(part)) % -(-count // 10))) % count
    return Collection.of("Shapes", part.images, labels, classes=Classes(names, are_digits=False))


def has_caught_up(window):
    """Without waiting for the slow models that Compare also shows."""
    unread = {request.entry.kind for request in window.workspace.evaluator.unread}
    return not unread & {"softmax", "perceptron"} and window.train.deferred.are_done


def visit_every_view(window, until):
    for name in views(window, []):
        until(lambda: has_caught_up(window))
        for _ in range(3):
            QApplication.processEvents()
        window.grab()
        assert (name, [*cut_off(window)]) == (name, [])


@pytest.mark.parametrize("count", NAMES)
def test_every_view_works_with_other_classes(window, until, verdict, count):
    workspace, names = window.workspace, NAMES[count]
    draw(window, SEVEN)
    window.tabs.open("evaluate")
    window.evaluate.view.matrix.cell_chosen.emit(8, 9)
    key = workspace.datasets.put(set_with(names), "adding").key
    workspace.datasets.choose(training=key, evaluating=key, shown=key)
    start_training(window, "softmax")
    until(lambda: workspace.models.listed_run and not workspace.trainer.active)
    assert verdict() in names
    assert window.predict.cards["softmax"].accessibleDescription().count("%") == min(count, 10)
    visit_every_view(window, until)

    pages = window.evaluate.views
    assert pages["matrix"].matrix.counts.shape == (count, count)
    assert pages["compare"].difference.counts.shape == (count + 10, count + 10)
    assert len(pages["f-scores"].table.cells.cells) == count + 2
    window.tabs.open("evaluate")
    click(window.evaluate.modes.buttons["threshold"])
    picker = pages["threshold"].digits
    buttons = [button for button in picker.buttons.values() if button.isVisible()]
    assert (len(buttons), picker.list.isVisible()) == ((3, False) if count == 3 else (0, True))

    window.tabs.open("data")
    workspace.datasets.choose(shown=key)
    click(window.data.modes.buttons["names"])
    fields = window.data.view.classes
    fields[-1].setText("last")
    fields[-1].editingFinished.emit()
    assert workspace.classes.names == (*names[:-1], "last")


def test_a_model_that_fails_shows_that_and_not_its_last_answer(window, verdict, monkeypatch):
    window.workspace.models.select("softmax")
    draw(window, SEVEN)
    assert verdict() == "7"
    with monkeypatch.context() as patch:
        patch.setattr(KINDS["softmax"], "scores", lambda *_: 1 / 0)
        draw(window, SEVEN)
        assert (verdict(), window.pad.speaker.text()) == ("", "Softmax failed")
    for button in (window.predict.cards["softmax"], window.pad.rows["softmax"]):
        assert button.accessibleName() == "Softmax: failed to classify the drawing"
        assert "division by zero" in button.accessibleDescription()
    assert (
        window.predict.banner.text()
        == "Softmax failed to classify the drawing. 4 of 5 models say 7"
    )
    window.grab()
    draw(window, SEVEN)
    assert (verdict(), window.predict.banner.text()) == ("7", "5 of 5 models say 7")


def test_a_model_that_is_not_trained_says_so(window, verdict):
    window.workspace.use(Entry(untrained_run(KINDS["softmax"]), "Not trained yet"))
    draw(window, SEVEN)
    assert (verdict(), window.pad.rows["softmax"].accessibleName()) == (
        "",
        "Softmax: not trained yet",
    )
    window.grab()
    window.tabs.open("evaluate")
    assert window.evaluate.headline.text() == "This model is not trained yet"
