"""A sentence that explains the step on show."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from digitpad.gui import theme
from digitpad.gui.lessons.panel import PanelView
from digitpad.gui.widgets.painter import LEFT, Painter
from digitpad.lessons.scene import Sentence

_WRAPPED = LEFT | Qt.TextFlag.TextWordWrap


def sentence_height(text: str, size: int, width: float) -> float:
    room = QRectF(0, 0, width, 10_000)
    return QFontMetricsF(theme.font(size)).boundingRect(room, _WRAPPED, text).height()


def paint_sentence(painter: Painter, box: QRectF, text: str, size: int) -> None:
    painter.text(box, text, theme.font(size), theme.WARNING, _WRAPPED)


class SentenceView(PanelView[Sentence]):
    def __init__(self) -> None:
        super().__init__("Explanation")

    def spoken(self) -> str:
        return self.panel.text

    def fits(self, size: int) -> bool:
        return sentence_height(self.panel.text, size, self.width()) <= self.height()

    def paint(self, painter: Painter, size: int) -> None:
        paint_sentence(painter, QRectF(self.rect()), self.panel.text, size)
