"""Ten by ten cells with their headings. A row is a true class, and a column an answer."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from digitpad.data.classes import DIGITS
from digitpad.data.examples import CLASSES, Integers
from digitpad.gui import theme
from digitpad.gui.widgets.basic import ARROWS, plain_tip
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.painter import RIGHT, Painter, room_of

Cell = tuple[int, int]  # the true digit, and the answer
Look = tuple[QColor, str, str]  # a cell's fill, its text, and the colour of that
RATIOS = {
    "Precision": "Of the digits read as {0}, the share that really are {0}: TP / (TP + FP).",
    "Recall": "Of the digits that really are {0}, the share read as {0}: TP / (TP + FN).",
    "F1": "The harmonic mean of precision and recall for {0}.",
}


class Grid(QWidget, Exportable):
    """A subclass says what each cell looks like."""

    cell_chosen = Signal(int, int)
    left_edge, top_edge, heading = 44, 42, 22
    table_share = 0.0  # of the width, for columns beside the cells
    across = "the model's answer"
    classes = answers = DIGITS  # what the rows and the columns are called
    name_room = 70  # beside each row, if its class has a name

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.selected: Cell | None = None
        self.offer_export()

    @property
    def counts(self) -> Integers | None:
        raise NotImplementedError

    def looks(self) -> list[Look | None]:
        """Row by row."""
        raise NotImplementedError

    def explain(self, row: int, column: int) -> str:
        raise NotImplementedError

    def rows(self) -> list[list[object]] | None:
        if self.counts is None:
            return None
        headings = [self._down, *(f"read as {name}" for name in self.answers.names)]
        lines = zip(self.classes.names, self.counts.tolist(), strict=True)
        return [[*headings], *([name, *counts] for name, counts in lines)]

    @property
    def _down(self) -> str:
        return "true class" if self.classes.are_named else "true digit"

    @property
    def _left(self) -> int:
        return self.left_edge + self.name_room * self.classes.are_named

    def cell_box(self, row: int, column: int) -> QRectF:
        """Columns from 10 on are the ratios'; row or column -1 is the heading."""
        table = room_of(self).width() * self.table_share
        width = (room_of(self).width() - table - self._left) / CLASSES
        height = (room_of(self).height() - self.top_edge) / CLASSES
        left = self._left + column * width
        if column >= CLASSES:
            width = table / len(RATIOS)
            left = room_of(self).width() - table + (column - CLASSES) * width
        box = QRectF(left, self.top_edge + row * height, width, height)
        if row < 0:
            box.setTop(box.bottom() - self.heading)
        if column < 0:
            box.setLeft(self.left_edge - self.heading)
        return box

    def _cell_at(self, position: QPointF) -> Cell | None:
        cells = np.ndindex(CLASSES, CLASSES + len(RATIOS))
        return next(
            ((r, c) for r, c in cells if self.cell_box(r, c).contains(position / theme.ZOOM)), None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (cell := self._cell_at(event.position())) and cell[1] < CLASSES:
            self.cell_chosen.emit(*cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            (across, up), (row, column) = ARROWS[event.key()], self.selected or (0, 0)
            self.cell_chosen.emit((row - up) % CLASSES, (column + across) % CLASSES)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.counts is not None:
            cell = self._cell_at(QPointF(event.pos()))
            QToolTip.showText(
                event.globalPos(), plain_tip(self.explain(*cell)) if cell else "", self
            )
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self, theme.ZOOM) as painter:
            self._paint_headings(painter)
            self._paint_cells(painter)
            self.paint_table(painter)
            if self.selected:
                painter.box(self.cell_box(*self.selected), QColor(0, 0, 0, 0), 4, theme.TEXT, 2.5)

    def paint_table(self, painter: Painter) -> None:
        pass

    def _paint_headings(self, painter: Painter) -> None:
        size = min(16, self.heading - 2)
        bold, plain = theme.number_font(size, True), theme.font(min(size + 1, theme.TEXT_SIZE))
        for digit in range(CLASSES):
            painter.text(self.cell_box(-1, digit), str(digit), bold)
            if self._left > self.left_edge:
                box, name = self.cell_box(digit, -1).adjusted(0, 0, -4, 0), self.classes[digit]
                painter.name(
                    box, name if name == str(digit) else f"{name} {digit}", bold, align=RIGHT
                )
            else:
                painter.text(self.cell_box(digit, -1), str(digit), bold)
        across = QRectF(self._left, 0, self.cell_box(0, 9).right() - self._left, 17)
        painter.text(across, self.across, plain, theme.MUTED)
        painter.rotate(-90)
        down = QRectF(-room_of(self).height(), 0, room_of(self).height() - self.top_edge, 17)
        painter.text(down, self._down, plain, theme.MUTED)
        painter.rotate(90)

    def _paint_cells(self, painter: Painter) -> None:
        first, empty = self.cell_box(0, 0), QColor(theme.BACKGROUND)
        size = 15 if first.width() >= 46 else 13 if first.width() >= 36 else 11
        font = theme.number_font(min(size, max(9, int(first.height()) - 3)))
        looks = [None] * CLASSES**2 if self.counts is None else self.looks()
        for look, box in zip(looks, _cell_boxes(first.getRect()), strict=True):
            fill, text, ink = look or (empty, "", "")
            painter.fillRect(box, fill)
            if text:
                painter.text(box, text, font, ink)


@lru_cache(maxsize=4)
def _cell_boxes(first: tuple[float, float, float, float]) -> list[QRectF]:
    """Row by row, on whole pixels and a little apart."""
    left, top, width, height = first
    lefts, tops = (
        [round(a + i * b) for i in range(CLASSES + 1)] for a, b in ((left, width), (top, height))
    )
    gap = 2 if width > 24 else 1
    return [
        QRectF(x + 1, y + 1, x2 - x - gap, y2 - y - gap)
        for y, y2 in pairwise(tops)
        for x, x2 in pairwise(lefts)
    ]
