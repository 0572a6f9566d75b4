"""A scrolling grid of digits. Its cost does not depend on how many there are."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from digitpad.data.examples import Integers
from digitpad.gui import theme
from digitpad.gui.widgets.images import digit_image
from digitpad.gui.widgets.painter import Painter
from digitpad.ink import PIXELS, SIDE, Pixels

PITCH = 2 * SIDE + 4
LINE = 18  # pixels, of a caption
Key, Modifier = Qt.Key, Qt.KeyboardModifier


class DigitGrid(QAbstractScrollArea):
    digit_chosen = Signal(int)  # its row in the images
    selection_changed = Signal()
    delete_pressed = Signal()

    def __init__(
        self, name: str, caption_lines: int, lines: int | None, many: bool = False
    ) -> None:
        """Without a number of lines, it takes the height on offer. With `many`, Shift selects."""
        super().__init__()
        self._many, self._pitch = many, theme.px(PITCH)
        self.set_caption_lines(caption_lines)
        self._images: Pixels = np.empty((0, PIXELS), np.uint8)
        self._caption: Callable[[int], str] = str
        self.rows: Integers = np.empty(0, int)
        self._selected, self._current, self._anchor = np.empty(0, bool), -1, 0
        self.empty = ""  # said when there is no digit
        if lines:
            self.setFixedHeight(lines * self._height + 2)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setToolTip("Click a digit to put it on the pad." + " Shift or Ctrl adds more." * many)
        self.setAccessibleName(name)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.verticalScrollBar().setSingleStep(self._height // 3)

    def show_digits(
        self, images: Pixels, rows: Integers, caption: Callable[[int], str] = str
    ) -> None:
        """`caption` is given a digit's place in the grid."""
        if images is not self._images or not np.array_equal(rows[: len(self.rows)], self.rows):
            self._selected, self._current, self._anchor = np.empty(0, bool), -1, 0
        self._selected = np.pad(self._selected, (0, len(rows) - len(self._selected)))
        self._images, self.rows, self._caption = images, rows, caption
        self._lay_out()
        self.selection_changed.emit()

    def set_caption_lines(self, count: int) -> None:
        self._caption_lines, self._height = count, self._pitch + theme.px(LINE) * count

    @property
    def selected_rows(self) -> Integers:
        return self.rows[self._selected]

    @property
    def _columns(self) -> int:
        return max(1, self.viewport().width() // self._pitch)

    def box_of(self, place: int) -> QRectF:
        line, column = divmod(place, self._columns)
        top = line * self._height - self.verticalScrollBar().value()
        return QRectF(column * self._pitch, top, self._pitch, self._pitch)

    def _lay_out(self) -> None:
        bar, room = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, math.ceil(len(self.rows) / self._columns) * self._height - room))
        bar.setPageStep(max(1, room // self._height) * self._height)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        first = self.verticalScrollBar().value() // self._height * self._columns
        end = first + (self.viewport().height() // self._height + 2) * self._columns
        tall, font = theme.px(LINE), theme.zoomed(theme.number_font())
        with Painter(self.viewport()) as painter:
            if not len(self.rows):
                painter.text(
                    QRectF(self.rect()), self.empty, theme.zoomed(theme.font(16)), theme.MUTED
                )
            for place in range(first, min(end, len(self.rows))):
                box = self.box_of(place)
                if self._selected[place]:
                    painter.fillRect(
                        box.adjusted(0, 0, 0, self._height - box.height()), theme.SELECTED
                    )
                    painter.fillRect(box, theme.STROKE)
                image = digit_image(self._images[self.rows[place]])
                painter.drawImage(box.adjusted(2, 2, -2, -2), image)
                lines = self._caption(place).split("\n") if self._caption_lines else []
                for line, text in enumerate(lines):
                    under = QRectF(box.left(), box.bottom() - 1 + line * tall, box.width(), tall)
                    painter.name(under, text, font)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        line = int(event.position().y() + self.verticalScrollBar().value()) // self._height
        column = int(event.position().x()) // self._pitch
        if column < self._columns and (place := line * self._columns + column) < len(self.rows):
            self._go_to(place, event.modifiers())

    def event(self, event: QEvent) -> bool:
        is_override = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_override and self._many and event.key() == Key.Key_Delete:  # type: ignore[attr-defined]
            event.accept()  # or it would clear the pad
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        count, columns = len(self.rows), self._columns
        moves: dict[int, int] = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_Home: -count}
        moves |= {Key.Key_Up: -columns, Key.Key_Down: columns, Key.Key_End: count}
        if count and event.key() in moves:
            place = min(max(self._current + moves[event.key()], 0), count - 1)
            self._go_to(place, event.modifiers())
        elif self._many and event.matches(QKeySequence.StandardKey.SelectAll):
            self._selected[:] = True
            self._lay_out()
            self.selection_changed.emit()
        elif event.key() == Key.Key_Delete:
            self.delete_pressed.emit()
        else:
            super().keyPressEvent(event)

    def _go_to(self, place: int, keys: Qt.KeyboardModifier) -> None:
        self._current = place
        if self._many and keys & Modifier.ControlModifier:
            self._selected[place] ^= True
        elif self._many and keys & Modifier.ShiftModifier:
            self._selected[:] = False
            self._selected[min(place, self._anchor) : max(place, self._anchor) + 1] = True
        else:
            self._selected, self._anchor = np.arange(len(self.rows)) == place, place
            self.digit_chosen.emit(int(self.rows[place]))
        bar, top = self.verticalScrollBar(), place // self._columns * self._height
        bar.setValue(min(max(bar.value(), top + self._height - self.viewport().height()), top))
        self.viewport().update()
        self.selection_changed.emit()
