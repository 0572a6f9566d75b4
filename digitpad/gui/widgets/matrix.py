"""A confusion matrix, large or small, and the difference of two."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont

from digitpad.data.classes import Classes
from digitpad.data.examples import Floats, Integers
from digitpad.gui import theme
from digitpad.gui.widgets.array_view import Cell, Section
from digitpad.gui.widgets.grid import Grid, Look
from digitpad.gui.widgets.painter import RIGHT, Painter
from digitpad.metrics.confusion import Confusion
from digitpad.metrics.counts import Counts, percent

ANSWER_AXIS = "predicted class"


class Ratio(NamedTuple):
    title: str
    meaning: str  # with {0} for the class's name
    of: Callable[[Counts], Floats]


RATIOS = {
    "precision": Ratio(
        "Precision",
        "Of the examples classified as {0}, the fraction that really are {0}: TP / (TP + FP).",
        lambda counts: counts.precision,
    ),
    "recall": Ratio(
        "Recall",
        "Of the examples that really are {0}, the fraction classified as {0}: TP / (TP + FN).",
        lambda counts: counts.recall,
    ),
    "f1": Ratio(
        "F1", "The harmonic mean of precision and recall for {0}.", lambda counts: counts.f()
    ),
}


def _shaded(colour: str, share: float) -> Look:
    strength = round(0.1 + 0.9 * min(1, share) ** 0.8, 2)
    fill = theme.mix(theme.CARD, colour, strength)
    return fill, theme.ink_on(fill)


def _largest_off_diagonal(values: np.ndarray) -> float:
    """Never 0, since it is divided by."""
    return float(abs(values[~np.eye(len(values), dtype=bool)]).max()) or 1


class ConfusionGrid(Grid):
    confusion: Confusion | None = None

    def show_confusion(
        self,
        confusion: Confusion | None,
        classes: Classes,
        answers: Classes,
        cell: Cell | None = None,
    ) -> None:
        shown = (self.classes, self.answers, self.selected)
        if confusion is not self.confusion or (classes, answers, cell) != shown:
            self.confusion = confusion
            if confusion:
                self.prepare(confusion)
            self.show_counts(confusion.counts if confusion else None, classes, answers, cell)

    def prepare(self, confusion: Confusion) -> None:
        """Work out what all the cells' looks depend on."""
        raise NotImplementedError

    def cell_text(self, row: int, column: int) -> str:
        return "" if self.counts is None else str(self.counts[row, column])

    def explain(self, row: int, column: int) -> str:
        if self.counts is None:
            return ""
        count, total = self.counts[row, column], self.counts[row].sum()
        label, answer = self.classes[row], self.answers[column]
        return f"{count:,} of the {total:,} labelled {label} were classified as {answer}."


class MatrixView(ConfusionGrid):
    """With each class's precision, recall and F1 beside its row."""

    extra_headings = tuple(ratio.title for ratio in RATIOS.values())
    as_shares = False

    def __init__(self) -> None:
        super().__init__("Confusion matrix", ANSWER_AXIS)

    def set_shares(self, on: bool) -> None:
        self.as_shares = on
        self.across = f"{ANSWER_AXIS} (% of each row)" if on else ANSWER_AXIS
        if self.confusion:
            self.prepare(self.confusion)
        self.horizontalHeader().viewport().update()
        self.cells_changed()

    def prepare(self, confusion: Confusion) -> None:
        values = np.nan_to_num(confusion.row_shares) * 100 if self.as_shares else confusion.counts
        self._values: list[list[float]] = values.tolist()
        # Mistakes have a scale of their own: on the diagonal's, they would all be white.
        self._worst = _largest_off_diagonal(values)
        self._ratios = [ratio.of(confusion.classes).tolist() for ratio in RATIOS.values()]

    def look(self, row: int, column: int) -> Look:
        if row == column:
            return theme.mix(theme.CARD, theme.POSITIVE, 0.16), theme.ACCENT
        return _shaded(theme.MISTAKE, self._values[row][column] / self._worst)

    def cell_text(self, row: int, column: int) -> str:
        if self.counts is None:
            return ""
        if column >= len(self.counts):
            return percent(self._ratios[column - len(self.counts)][row])
        value = self._values[row][column]
        return f"{value:.1f}" if self.as_shares else str(value)

    def explain(self, row: int, column: int) -> str:
        if column < len(self.classes):
            return super().explain(row, column)
        ratio = [*RATIOS.values()][column - len(self.classes)]
        return ratio.meaning.format(self.classes[row])

    def paint_extra_columns(self, painter: Painter, rows: list[Section]) -> None:
        font = theme.number_font(min(theme.px(15), self.rowHeight(len(self.classes) - 1) - 1))
        for column in range(len(self.classes), len(self.classes) + len(RATIOS)):
            left = self.columnViewportPosition(column)
            width = self.columnWidth(column) - theme.px(4)
            for row, top, height in rows:
                text = self.cell_text(row, column)
                painter.text(QRectF(left, top, width, height), text, font, align=RIGHT)


class SmallMatrix(ConfusionGrid):
    """Colours alone, on a fixed scale, so that mistakes are seen to fade as a model learns."""

    heading_size = 14
    name_room = 44
    least_cell = 2

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def prepare(self, confusion: Confusion) -> None:
        self._shares: list[list[float]] = confusion.row_shares.tolist()

    def look(self, row: int, column: int) -> Look:
        share = self._shares[row][column]
        if row == column:
            return _shaded(theme.POSITIVE, share)
        return _shaded(theme.MISTAKE, 4 * share)

    def cell_font(self, width: int, height: int) -> tuple[QFont, int]:
        return theme.font(), 0


class DifferenceView(Grid):
    """Blue where the first model does better: more on the diagonal, or fewer off it."""

    def show_counts(
        self, counts: Integers | None, classes: Classes, answers: Classes, cell: Cell | None
    ) -> None:
        self._widest = 1 if counts is None else _largest_off_diagonal(counts)
        super().show_counts(counts, classes, answers, cell)

    def look(self, row: int, column: int) -> Look:
        assert self.counts is not None
        count = int(self.counts[row, column])
        is_better = (count > 0) == (row == column)
        return _shaded(theme.POSITIVE if is_better else theme.NEGATIVE, abs(count) / self._widest)

    def cell_text(self, row: int, column: int) -> str:
        if self.counts is None:
            return ""
        count = int(self.counts[row, column])
        return f"{count:+}".replace("-", "−") if count else "0"

    def explain(self, row: int, column: int) -> str:
        if self.counts is None:
            return ""
        count = self.counts[row, column]
        return (
            f"The first model classifies {abs(count):,} {'fewer' if count < 0 else 'more'} of the "
            f"examples labelled {self.classes[row]} as {self.answers[column]}. Blue marks where "
            "it does better."
        )
