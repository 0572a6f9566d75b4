"""A scrolling grid of digits that draws only those in sight."""

import numpy as np
from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from digitpad.data.examples import Integers
from digitpad.gui import theme
from digitpad.gui.widgets.images import digit_image
from digitpad.ink import PIXELS, SIDE, Pixels

Index = QModelIndex | QPersistentModelIndex
PITCH = 2 * SIDE + 4


class _Digits(QAbstractListModel):
    images: Pixels = np.empty((0, PIXELS), np.uint8)
    rows: Integers = np.empty(0, int)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> None:
        return None  # the delegate paints straight from the arrays


class _Thumbnail(QStyledItemDelegate):
    def __init__(self, digits: _Digits) -> None:
        super().__init__(digits)
        self._digits = digits

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(PITCH, PITCH)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.STROKE)
        image = self._digits.images[self._digits.rows[index.row()]]
        painter.drawImage(option.rect.adjusted(2, 2, -2, -2), digit_image(image))


class DigitGrid(QListView):
    digit_chosen = Signal(int)  # its row in the images

    def __init__(self) -> None:
        super().__init__()
        self._digits = _Digits(self)
        self.setModel(self._digits)
        self.setItemDelegate(_Thumbnail(self._digits))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setToolTip("Click a digit to put it on the pad.")
        self.setAccessibleName("Digits")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for signal in (self.clicked, self.activated):
            signal.connect(lambda index: self.digit_chosen.emit(int(self.rows[index.row()])))

    @property
    def rows(self) -> Integers:
        return self._digits.rows

    def show_digits(self, images: Pixels, rows: Integers) -> None:
        if images is not self._digits.images or not np.array_equal(rows, self.rows):
            self._digits.beginResetModel()
            self._digits.images, self._digits.rows = images, rows
            self._digits.endResetModel()
