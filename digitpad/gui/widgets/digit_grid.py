"""A scrolling grid of digits that draws only those in sight."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from digitpad.data.examples import Integers
from digitpad.gui import theme
from digitpad.gui.widgets.basic import CENTRE
from digitpad.gui.widgets.images import digit_image
from digitpad.ink import PIXELS, SIDE, Pixels

Index = QModelIndex | QPersistentModelIndex
PITCH = 2 * SIDE + 4
CAPTION = 36  # pixels, for two lines


class _Digits(QAbstractListModel):
    images: Pixels = np.empty((0, PIXELS), np.uint8)
    rows: Integers = np.empty(0, int)
    caption: Callable[[int], str] = str  # of the digit at that place

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> None:
        return None  # the delegate paints straight from the arrays


class _Thumbnail(QStyledItemDelegate):
    def __init__(self, digits: _Digits, height: int) -> None:
        super().__init__(digits)
        self._digits, self._height = digits, height

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(PITCH, self._height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        square = option.rect.adjusted(0, 0, 0, PITCH - self._height)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(square, theme.STROKE)
        image = self._digits.images[self._digits.rows[index.row()]]
        painter.drawImage(square.adjusted(2, 2, -2, -2), digit_image(image))
        if self._height > PITCH:
            painter.setFont(theme.number_font(14))
            painter.setPen(theme.TEXT)
            under = option.rect.adjusted(0, PITCH - 2, 0, 0)
            painter.drawText(under, CENTRE, self._digits.caption(index.row()))


class DigitGrid(QListView):
    digit_chosen = Signal(int)  # its row in the images

    def __init__(self, name: str, captioned: bool, lines: int | None) -> None:
        """Without a number of lines, it takes the height that is on offer."""
        super().__init__()
        height = PITCH + CAPTION * captioned
        if lines:
            self.setFixedHeight(lines * height + 2)
        self._digits = _Digits(self)
        self.setModel(self._digits)
        self.setItemDelegate(_Thumbnail(self._digits, height))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setToolTip("Click a digit to put it on the pad.")
        self.setAccessibleName(name)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for signal in (self.clicked, self.activated):
            signal.connect(lambda index: self.digit_chosen.emit(int(self.rows[index.row()])))

    @property
    def rows(self) -> Integers:
        return self._digits.rows

    def show_digits(
        self, images: Pixels, rows: Integers, caption: Callable[[int], str] = str
    ) -> None:
        self._digits.caption = caption
        self.viewport().update()
        if images is not self._digits.images or not np.array_equal(rows, self.rows):
            self._digits.beginResetModel()
            self._digits.images, self._digits.rows = images, rows
            self._digits.endResetModel()
