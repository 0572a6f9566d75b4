"""A confusion matrix, large or small, and the difference of two."""

import numpy as np
from PySide6.QtCore import Qt

from digitpad.data.examples import CLASSES, Floats, Integers
from digitpad.gui import theme
from digitpad.gui.widgets.grid import RATIOS, Cell, Grid, Look
from digitpad.gui.widgets.painter import RIGHT, Painter
from digitpad.metrics.confusion import Confusion
from digitpad.metrics.counts import percent

_ON_DIAGONAL = np.eye(CLASSES, dtype=bool)


def _shaded(colour: str, share: float, text: str) -> Look:
    strength = round(0.1 + 0.9 * min(1, share) ** 0.8, 2)
    fill = theme.mix(theme.CARD, colour, strength)
    return fill, text, theme.ink_on(fill)


class ConfusionGrid(Grid):
    confusion: Confusion | None = None

    @property
    def counts(self) -> Integers | None:
        return self.confusion.counts if self.confusion else None

    def show_confusion(self, confusion: Confusion | None, cell: Cell | None = None) -> None:
        if confusion is not self.confusion or cell != self.selected:
            self.confusion, self.selected = confusion, cell
            self.update()

    def explain(self, row: int, column: int) -> str:
        assert self.counts is not None
        if column >= CLASSES:
            return list(RATIOS.values())[column - CLASSES].format(self.classes[row])
        count, total = self.counts[row, column], self.counts[row].sum()
        label, answer = self.classes[row], self.answers[column]
        return f"{count:,} of the {total:,} labelled {label} were read as {answer}."


class MatrixView(ConfusionGrid):
    """With each digit's precision, recall and F1 beside its row."""

    table_share = 0.28
    as_shares = False

    def __init__(self) -> None:
        super().__init__("Confusion matrix")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set_shares(self, on: bool) -> None:
        self.as_shares, self.across = on, Grid.across + " (% of each row)" * on
        self.update()

    def looks(self) -> list[Look | None]:
        assert self.confusion
        shares = np.nan_to_num(self.confusion.row_shares) * 100
        values = shares if self.as_shares else self.confusion.counts
        # Mistakes have a scale of their own: on the diagonal's, they would all be white.
        worst = float(values[~_ON_DIAGONAL].max()) or 1

        def look(value: float, is_right: bool) -> Look:
            text = f"{value:.1f}" if self.as_shares else str(value)
            if is_right:
                return theme.mix(theme.CARD, theme.POSITIVE, 0.16), text, theme.ACCENT
            return _shaded(theme.MISTAKE, value / worst, text)

        cells = zip(values.ravel().tolist(), _ON_DIAGONAL.flat, strict=True)
        return [look(value, is_right) if value else None for value, is_right in cells]

    def paint_table(self, painter: Painter) -> None:
        for column, name in enumerate(RATIOS, start=CLASSES):
            box = self.cell_box(-1, column).adjusted(-20, 0, -4, 0)
            painter.text(box, name, theme.font(14, True), align=RIGHT)
        if self.confusion:
            classes = self.confusion.classes
            for column, ratios in enumerate([classes.precision, classes.recall, classes.f()]):
                self._paint_ratios(painter, CLASSES + column, ratios)

    def _paint_ratios(self, painter: Painter, column: int, ratios: Floats) -> None:
        for digit, ratio in enumerate(ratios.tolist()):
            box = self.cell_box(digit, column).adjusted(0, 0, -4, 0)
            painter.text(box, percent(ratio), theme.number_font(15), align=RIGHT)


class SmallMatrix(ConfusionGrid):
    """Colours alone, on a fixed scale, so that mistakes are seen to fade as a model learns."""

    left_edge, top_edge, heading, name_room = 31, 31, 14, 0
    across = "answer"

    def looks(self) -> list[Look | None]:
        assert self.confusion
        cells = zip(self.confusion.row_shares.ravel().tolist(), _ON_DIAGONAL.flat, strict=True)
        return [
            (_shaded(theme.POSITIVE, share, "") if right else _shaded(theme.MISTAKE, 4 * share, ""))
            if share > 0
            else None
            for share, right in cells
        ]


class DifferenceView(Grid):
    """Blue where the first model does better: more on the diagonal, or fewer off it."""

    difference: Integers | None = None
    across = "answer"

    @property
    def counts(self) -> Integers | None:
        return self.difference

    def looks(self) -> list[Look | None]:
        assert self.difference is not None
        widest = int(abs(self.difference[~_ON_DIAGONAL]).max()) or 1

        def look(count: int, is_right: bool) -> Look:
            colour = theme.POSITIVE if (count > 0) == is_right else theme.NEGATIVE
            return _shaded(colour, abs(count) / widest, f"{count:+}".replace("-", "−"))

        cells = zip(self.difference.ravel().tolist(), _ON_DIAGONAL.flat, strict=True)
        return [look(count, is_right) if count else None for count, is_right in cells]

    def explain(self, row: int, column: int) -> str:
        assert self.difference is not None
        count = self.difference[row, column]
        return (
            f"The first model reads {abs(count):,} {'fewer' if count < 0 else 'more'} of those "
            f"labelled {self.classes[row]} as {self.answers[column]}. Blue is where it does better."
        )
