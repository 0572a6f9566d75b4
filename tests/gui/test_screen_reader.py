"""What a screen reader finds, through the interface that it uses."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest

from digitpad.gui.widgets.digit_grid import DigitGrid
from digitpad.models.registry import KINDS
from tests.gui.driver import draw
from tests.helpers import SEVEN

Role, NAME, DESCRIPTION = QAccessible.Role, QAccessible.Text.Name, QAccessible.Text.Description
seen = QAccessible.queryAccessibleInterface


def child_at(view, row, column):
    """Row and column -1 are the headings."""
    return seen(view).child((row + 1) * (view.model().columnCount() + 1) + column + 1)


def act(interface):
    actions = interface.actionInterface()
    actions.doAction(actions.actionNames()[0])


def test_cards_and_rows_are_buttons_that_say_their_answer(window, verdict, until):
    assert seen(window.pad.rows["cnn"]).text(NAME) == "CNN: no prediction"
    draw(window, SEVEN)
    verdict()
    for kind, button in (("cnn", window.predict.cards["cnn"]), ("knn", window.pad.rows["knn"])):
        assert seen(button).role() == Role.Button
        assert seen(button).text(NAME).startswith(f"{KINDS[kind].title}: 7, ")
        act(seen(button))
        until(lambda kind=kind: window.workspace.models.selected == kind)
    assert seen(window.predict.cards["cnn"]).text(DESCRIPTION).count("%") == 10
    assert seen(window.pad.rows["knn"]).text(DESCRIPTION) == "selected"


def test_the_matrix_and_its_digits_are_tables(window, until):
    window.workspace.models.select("softmax")  # the quickest to evaluate
    window.tabs.open("evaluate")
    page = window.evaluate.view
    until(lambda: page.matrix.confusion and page.matrix.confusion.total == 10_000)
    matrix, counts = page.matrix, page.matrix.counts
    assert (seen(matrix).role(), seen(matrix).text(NAME)) == (Role.Table, "Confusion matrix")
    headings = [child_at(matrix, *at).text(NAME) for at in ((4, -1), (-1, 9), (-1, 11))]
    assert headings == ["labelled 4", "classified as 9", "Recall"]
    assert child_at(matrix, 4, 11).text(NAME) == f"{counts[4, 4] / counts[4].sum():.1%}"
    cell = child_at(matrix, 4, 4)
    assert (cell.role(), cell.text(NAME)) == (Role.Cell, str(counts[4, 4]))
    assert cell.text(DESCRIPTION).endswith("labelled 4 were classified as 4.")
    act(cell)
    assert page.caption.text().endswith("labelled 4 and classified as 4")
    digit = child_at(page.digits, 0, 2)
    assert digit.text(NAME) == f"Image 3 of {counts[4, 4]:,}"
    act(digit)
    assert "label 4" in window.workspace.pad.origin
    QTest.keyClick(matrix, Qt.Key.Key_Right)
    assert matrix.selected == (4, 5)


def test_a_class_mean_can_be_read_and_pressed(window, until):
    window.tabs.open("data")
    page = window.data.view
    until(lambda: child_at(page.means, 0, 3).text(NAME) == "3: 7,141 digits")
    act(child_at(page.means, 0, 3))
    assert child_at(page.grid, 0, 0).text(NAME) == "Image 1 of 7,141: 3"


def test_a_selection_of_digits_follows_them_when_the_lines_change(qtbot):
    grid, asked = DigitGrid("Examples", caption_lines=1, lines=None, many=True), set()
    qtbot.addWidget(grid)
    grid.resize(400, 300)
    grid.show()
    images = np.zeros((1, 784), np.uint8)
    grid.show_digits(images, np.zeros(1_000_000, int), lambda place: str(asked.add(place)))
    for place, keys in (
        (4, Qt.KeyboardModifier.NoModifier),
        (14, Qt.KeyboardModifier.ShiftModifier),
    ):
        point = grid.box_of(place).center().toPoint()
        QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, keys, point)
    for width in (400, 280, 800):
        grid.resize(width, 300)
        grid.grab()
        columns = grid.model().columnCount()
        places = sorted(each.row() * columns + each.column() for each in grid.selectedIndexes())
        assert (places, len(grid.selected_rows)) == ([*range(4, 15)], 11)
    assert len(asked) < 100
