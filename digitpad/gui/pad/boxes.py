"""The boxes around the digits of a number on the canvas."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from digitpad.gui import theme
from digitpad.gui.widgets.painter import Painter
from digitpad.state.pad import Pad


def paint_boxes(painter: Painter, pad: Pad, answers: str, cell: float) -> None:
    """`answers` has a character a box, unless the model has not caught up with the pen."""
    digits = pad.digits
    for index, digit in enumerate(digits):
        left, top, right, bottom = (cell * edge for edge in digit.box)
        box = QRectF(left, top, right - left, bottom - top).adjusted(-4, -4, 4, 4)
        chosen = index == pad.chosen
        colour = theme.STROKE if chosen else theme.BOX
        painter.box(box, QColor(0, 0, 0, 0), 3, colour, 3 if chosen else 1.5)
        if len(answers) == len(digits):
            tag = QRectF(box.left(), max(0, box.top() - 20), 18, 20)
            painter.box(tag, colour, 3)
            painter.text(tag, answers[index], theme.font(16, True), theme.PAD)
