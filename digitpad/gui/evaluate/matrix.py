"""The confusion matrix, with each digit's precision, recall and F1 beside its row."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from digitpad.data.examples import CLASSES, Floats
from digitpad.gui import theme
from digitpad.gui.widgets.basic import RIGHT, Painter
from digitpad.metrics.confusion import Confusion, percent

Cell = tuple[int, int]  # the true digit, and the answer

LEFT_EDGE, TOP_EDGE, TABLE_SHARE = 44, 42, 0.28
RATIOS = {
    "Precision": "Of the digits read as {0}, the share that really are {0}: TP / (TP + FP).",
    "Recall": "Of the digits that really are {0}, the share read as {0}: TP / (TP + FN).",
    "F1": "The harmonic mean of precision and recall for {0}.",
}
_MOVES = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class MatrixView(QWidget):
    cell_chosen = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Confusion matrix")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.confusion: Confusion | None = None
        self.selected: Cell | None = None
        self.as_shares = False

    def minimumSizeHint(self) -> QSize:
        return QSize(560, 250)

    def cell_box(self, row: int, column: int) -> QRectF:
        """Columns from 10 on are the ratios'; row or column -1 is the heading."""
        table = self.width() * TABLE_SHARE
        width = (self.width() - table - LEFT_EDGE) / CLASSES
        height = (self.height() - TOP_EDGE) / CLASSES
        left = LEFT_EDGE + column * width
        if column >= CLASSES:
            width = table / len(RATIOS)
            left = self.width() - table + (column - CLASSES) * width
        box = QRectF(left, TOP_EDGE + row * height, width, height)
        if row < 0:
            box.setTop(box.bottom() - 22)
        if column < 0:
            box.setLeft(box.right() - 22)
        return box

    def _cell_at(self, position: QPointF) -> Cell | None:
        cells = np.ndindex(CLASSES, CLASSES + len(RATIOS))
        return next(((r, c) for r, c in cells if self.cell_box(r, c).contains(position)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (cell := self._cell_at(event.position())) and cell[1] < CLASSES:
            self.cell_chosen.emit(*cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = next((move for key, move in _MOVES.items() if key == event.key()), None)
        if move and self.selected:
            self.cell_chosen.emit(*((np.add(self.selected, move)) % CLASSES).tolist())
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.confusion:
            cell = self._cell_at(QPointF(event.pos()))
            QToolTip.showText(
                event.globalPos(), _explain(self.confusion, *cell) if cell else "", self
            )
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            self._paint_headings(painter)
            confusion = self.confusion or Confusion(np.zeros((CLASSES, CLASSES), int))
            self._paint_cells(painter, confusion)
            if self.confusion:
                for i, ratios in enumerate([confusion.precision, confusion.recall, confusion.f1]):
                    self._paint_ratios(painter, CLASSES + i, ratios)
            if self.selected:
                painter.box(self.cell_box(*self.selected), QColor(0, 0, 0, 0), 4, theme.TEXT, 2.5)

    def _paint_headings(self, painter: Painter) -> None:
        bold = theme.number_font(16, True)
        for digit in range(CLASSES):
            painter.text(self.cell_box(-1, digit), str(digit), bold)
            painter.text(self.cell_box(digit, -1), str(digit), bold)
        for i, name in enumerate(RATIOS):
            box = self.cell_box(-1, CLASSES + i).adjusted(-20, 0, -4, 0)
            painter.text(box, name, theme.font(14, True), align=RIGHT)
        across = QRectF(LEFT_EDGE, 0, self.cell_box(0, 9).right() - LEFT_EDGE, 18)
        name = "the model's answer" + (" (% of each row)" if self.as_shares else "")
        painter.text(across, name, theme.font(), theme.MUTED)
        painter.rotate(-90)
        down = QRectF(-self.height(), 0, self.height() - TOP_EDGE, 18)
        painter.text(down, "true digit", theme.font(), theme.MUTED)
        painter.resetTransform()

    def _paint_cells(self, painter: Painter, confusion: Confusion) -> None:
        values = np.nan_to_num(confusion.row_shares) * 100 if self.as_shares else confusion.counts
        # Mistakes have a scale of their own: on the diagonal's, they would all be white.
        worst = float(values[~np.eye(CLASSES, dtype=bool)].max()) or 1
        size = 15 if self.cell_box(0, 0).width() >= 46 else 12
        plain, bold = theme.number_font(size), theme.number_font(size, True)
        empty = QColor(theme.BACKGROUND)
        boxes = _cell_boxes(self.cell_box(0, 0).getRect())
        for cell, (value, box) in enumerate(zip(values.ravel().tolist(), boxes, strict=True)):
            fill, ink = empty, theme.TEXT
            if value and cell % (CLASSES + 1) == 0:
                fill, ink = theme.mix(theme.CARD, theme.POSITIVE, 0.16), theme.ACCENT
            elif value:
                strength = round(0.1 + 0.9 * (value / worst) ** 0.8, 2)
                fill = theme.mix(theme.CARD, theme.MISTAKE, strength)
                ink = theme.CARD if strength > 0.72 else theme.TEXT
            painter.fillRect(box, fill)
            if value:
                text = f"{value:.1f}" if self.as_shares else str(value)
                painter.text(box, text, bold if ink == theme.CARD else plain, ink)

    def _paint_ratios(self, painter: Painter, column: int, ratios: Floats) -> None:
        for digit, ratio in enumerate(ratios.tolist()):
            box = self.cell_box(digit, column).adjusted(0, 0, -4, 0)
            painter.text(box, percent(ratio), theme.number_font(15), align=RIGHT)


@lru_cache(maxsize=2)
def _cell_boxes(first: tuple[float, float, float, float]) -> list[QRectF]:
    """Row by row, on whole pixels and a little apart."""
    left, top, width, height = first
    lefts, tops = (
        [round(a + i * b) for i in range(CLASSES + 1)] for a, b in ((left, width), (top, height))
    )
    return [
        QRectF(x + 1, y + 1, x2 - x - 2, y2 - y - 2)
        for y, y2 in pairwise(tops)
        for x, x2 in pairwise(lefts)
    ]


def _explain(confusion: Confusion, row: int, column: int) -> str:
    if column >= CLASSES:
        return list(RATIOS.values())[column - CLASSES].format(row)
    count, total = confusion.counts[row, column], confusion.counts[row].sum()
    return f"{count:,} of the {total:,} test digits labelled {row} were read as {column}."
