"""How the selected model does on MNIST's test set, and on which digits it errs."""

import numpy as np
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from digitpad.data import mnist
from digitpad.gui import theme
from digitpad.gui.evaluate.matrix import Cell, MatrixView
from digitpad.gui.widgets.basic import RIGHT, STRETCH, Label, card, column, row
from digitpad.gui.widgets.choices import Choices, ModelPicker
from digitpad.gui.widgets.dials import dials_for
from digitpad.gui.widgets.digit_grid import PITCH, DigitGrid
from digitpad.metrics.confusion import Confusion, percent
from digitpad.project.evaluator import Evaluation
from digitpad.project.workspace import Workspace


class EvaluateTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._evaluator, self._shelf = workspace.evaluator, workspace.shelf
        self._chosen: Cell | None = None
        self.picker = ModelPicker(self._shelf)
        self.units = Choices(
            {
                "counts": ("Counts", "Show how many test digits are in each cell."),
                "shares": ("Row shares", "Show each cell as a share of its true digit's row."),
            }
        )
        self.units.show_choice("counts")
        self.units.chosen.connect(self._set_units)
        self.headline = Label("", 20, bold=True, tip="The share of test digits read correctly.")
        self.detail = Label(colour=theme.MUTED).yielding()
        self.dials = dials_for(self._shelf)
        self.stop = QPushButton()
        self.stop.setToolTip("Stop reading the test set, or go on from where it stopped.")
        self.stop.clicked.connect(
            lambda: self._evaluator.set_stopped(not self._evaluator.is_stopped)
        )
        self.headline.setMinimumHeight(self.stop.sizeHint().height())
        self.matrix = MatrixView()
        self.matrix.cell_chosen.connect(self._choose)
        self.caption = Label("", 15, bold=True)
        self.digits = DigitGrid()
        self.digits.setFixedHeight(PITCH + 2)
        self.digits.digit_chosen.connect(workspace.pad.show_test_digit)

        hint = Label("Click a cell for its digits, and a digit for the pad", 13, colour=theme.MUTED)
        hint.yielding().setAlignment(RIGHT)
        summary = row(self.headline, (self.detail, 1), self.stop, gap=12)
        self.setLayout(
            column(
                row(self.picker, STRETCH, self.units),
                *self.dials.values(),
                (card(column(summary, (self.matrix, 1), gap=2)), 1),
                card(column(row(self.caption, (hint, 1)), self.digits, gap=4), 8),
            )
        )
        self._evaluator.changed.connect(self._refresh)
        self._shelf.selection_changed.connect(self._refresh)
        self._shelf.changed.connect(lambda _: self._refresh())

    def showEvent(self, event: QShowEvent) -> None:
        self._evaluator.watched = True
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._evaluator.watched = False

    def _set_units(self, units: str) -> None:
        self.matrix.as_shares = units == "shares"
        self.matrix.update()

    def _choose(self, label: int, answer: int) -> None:
        self._chosen = (label, answer)
        self._refresh()

    def _refresh(self) -> None:
        if not self._evaluator.watched:
            return
        result = self._evaluator.current
        self.headline.set_colour(theme.model_colour(self._shelf.selected))
        stopped = self._evaluator.is_stopped
        self.stop.setText("Go on" if stopped else "Stop")
        self.stop.setVisible(not (self._shelf.current.in_training or (result and result.complete)))
        if result is None:
            self.headline.setText("Stopped" if stopped else "Reading the test set…")
            self.detail.clear()
            self.caption.clear()
            self.digits.show_digits(np.empty((0, 0), np.uint8), np.empty(0, int))
            self._show_matrix(None, None)
            return
        label, answer = cell = self._chosen or result.confusion.commonest_mistake
        rows = result.rows_in(label, answer)
        self.headline.setText(f"{percent(result.confusion.accuracy, 2)} accuracy")
        self.detail.setText(_detail(result))
        self.caption.setText(f"{len(rows):,} labelled {label} and read as {answer}")
        self.digits.show_digits(mnist.test_part().images, rows)
        self._show_matrix(result.confusion, cell)

    def _show_matrix(self, confusion: Confusion | None, cell: Cell | None) -> None:
        if confusion is not self.matrix.confusion or cell != self.matrix.selected:
            self.matrix.confusion, self.matrix.selected = confusion, cell
            self.matrix.update()


def _detail(result: Evaluation) -> str:
    confusion, entry = result.confusion, result.entry
    parts = [
        f"{confusion.fn.sum():,} wrong of {'' if result.complete else 'the first '}"
        f"{confusion.total:,} test digits",
        f"macro-F1 {percent(confusion.macro_f1)}",
    ]
    if entry.in_training:
        parts.append(f"at epoch {entry.run.history.epoch:.1f}")
    return " · ".join(parts)
