"""Highlighted Python, with the line that has just run marked."""

from functools import lru_cache
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from digitpad.gui import theme
from digitpad.gui.lessons.panel import PanelView
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.painter import LEFT, Painter
from digitpad.lessons.scene import Code

LEAST_PITCH, MOST_PITCH = 1.12, 1.7  # from line to line, in type sizes
FUNCTION_GAP = 0.3  # in lines
MARGIN = 0.6  # in characters


@lru_cache(maxsize=100)
def coloured(line: str) -> list[tuple[str, str]]:
    """Its pieces, each with the role of its colour."""
    from pygments.lexers.python import PythonLexer  # most launches show no code
    from pygments.token import Keyword, Name, Number, Operator, String

    roles: dict[Any, str] = {Keyword: "positive", Operator.Word: "positive", Name.Function: "good"}
    roles |= {Name.Builtin: "good", Number: "mistake", String: "mistake"}
    return [
        (text, next((role for kind, role in roles.items() if token in kind), "text"))
        for _, token, text in PythonLexer().get_tokens_unprocessed(line)
    ]


def _indent(line: str) -> float:
    """In characters. It is halved, so that the longest lines fit."""
    return (len(line) - len(line.lstrip())) / 2


class CodeView(PanelView[Code], Exportable):
    def __init__(self) -> None:
        super().__init__("Code")
        self.offer_export()

    def spoken(self) -> str:
        return f"The marked line is {self.panel.lines[self.panel.marked].strip()}"

    def _tops(self) -> list[float]:
        """Where each line starts, and where the last one ends, in lines."""
        tops, top = [], 0.0
        for line in self.panel.lines:
            if top and line.startswith("def "):
                top += FUNCTION_GAP
            tops.append(top)
            top += 1
        return [*tops, top]

    def fits(self, size: int) -> bool:
        columns = max(_indent(line) + len(line.lstrip()) for line in self.panel.lines) + 2 * MARGIN
        width = columns * QFontMetricsF(theme.code_font(size)).horizontalAdvance("0")
        return width <= self.width() and self._tops()[-1] * LEAST_PITCH * size <= self.height()

    def paint(self, painter: Painter, size: int) -> None:
        font, tops = theme.code_font(size), self._tops()
        advance = QFontMetricsF(font).horizontalAdvance("0")
        pitch = min(MOST_PITCH * size, self.height() / tops[-1])
        painter.box(QRectF(self.rect()), theme.BACKGROUND, 6)
        spare = min(size / 3, (self.height() - pitch * tops[-1]) / 2)
        for place, line in enumerate(self.panel.lines):
            box = QRectF(0, spare + tops[place] * pitch, self.width(), pitch)
            if place == self.panel.marked:
                painter.box(box.adjusted(1, 0, -1, 0), theme.WARNING_FILL, 4, theme.STROKE, 2)
            box.setLeft((MARGIN + _indent(line)) * advance)
            for text, role in coloured(line.lstrip()):
                painter.text(box, text, font, theme.colour(role), LEFT | Qt.TextFlag.TextDontClip)
                box.setLeft(box.left() + len(text) * advance)
