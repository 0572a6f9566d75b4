"""A group of pictures, tables and labels that is copied or saved as one."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Label
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.painter import Painter


class Figure(QWidget, Exportable):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        # Or else the styled card behind it would be repainted whenever a label changes.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.offer_export()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.CARD)


class _FittedLabel(Label):
    """A line that is too long gets smaller type, and only then an ellipsis."""

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = self.palette().windowText().color().name()
        with Painter(self) as painter:
            painter.name(QRectF(self.rect()), self.text(), self.font(), colour, self.alignment())


def caption(
    text: str = "", size: int = 15, *, lines: int = 1, bold: bool = False, colour: str = ""
) -> Label:
    """A label whose size does not depend on its text, so nothing moves when that changes."""
    kind = Label if lines > 1 else _FittedLabel
    label = kind(text, size, bold=bold, colour=colour, wrap=lines > 1).yielding()
    label.setFixedHeight(lines * label.fontMetrics().lineSpacing() + theme.px(3))
    if lines > 1:
        label.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
    return label


def divider(*, is_vertical: bool = False) -> QFrame:
    line = QFrame()
    line.setStyleSheet(f"background: {theme.LINE}")
    if is_vertical:
        line.setFixedWidth(1)
    else:
        line.setFixedHeight(1)
    return line
