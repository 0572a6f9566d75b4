"""A small table of numbers, shaded by their size and sign."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF

from digitpad.gui import theme
from digitpad.gui.lessons.panel import PanelView
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.painter import RIGHT, Painter
from digitpad.lessons.scene import Row, Table

LEAST_PITCH, MOST_PITCH = 1.3, 1.8  # from row to row, in type sizes
PADDING = 0.25  # in type sizes
DEEPEST_SHADE = 0.35


class TableView(PanelView[Table], Exportable):
    def __init__(self) -> None:
        super().__init__("Values")
        self.offer_export()

    def _rows(self) -> list[Row]:
        return [self.panel.headings, *self.panel.rows]

    def rows(self) -> list[list[object]]:
        return [[row.name, *(text.replace("−", "-") for text in row.texts)] for row in self._rows()]

    def spoken(self) -> str:
        return ". ".join(f"{row.name}: {', '.join(row.texts)}" for row in self._rows())

    def _widths(self, size: int) -> tuple[float, float]:
        """What the names need, and what each other column needs."""
        width = QFontMetricsF(theme.number_font(size)).horizontalAdvance
        names = max(width(row.name) for row in self._rows())
        cells = max(width(text) for row in self._rows() for text in row.texts)
        return names + PADDING * size, cells + PADDING * size

    def _pitch(self) -> float:
        return self.height() / (1 + max(self.panel.room_for, len(self.panel.rows)))

    def fits(self, size: int) -> bool:
        names, cell = self._widths(size)
        width = names + cell * len(self.panel.headings.texts)
        return width <= self.width() and LEAST_PITCH * size <= self._pitch()

    def paint(self, painter: Painter, size: int) -> None:
        names, pitch = self._widths(size)[0], min(MOST_PITCH * size, self._pitch())
        width = (self.width() - names) / len(self.panel.headings.texts)
        for place, row in enumerate(self._rows()):
            box = QRectF(0, place * pitch, self.width(), pitch)
            if row.is_marked:
                painter.box(box.adjusted(0, 1, 0, -1), theme.WARNING_FILL)
            name = QRectF(0, box.top(), names - PADDING * size / 2, pitch)
            painter.text(name, row.name, theme.font(size), theme.MUTED, RIGHT)
            for column, text in enumerate(row.texts):
                cell = QRectF(names + column * width, box.top(), width, pitch)
                if len(row.shades) and (shade := float(row.shades[column])):
                    end = theme.POSITIVE if shade > 0 else theme.NEGATIVE
                    fill = theme.mix(theme.CARD, end, round(DEEPEST_SHADE * abs(shade), 2))
                    painter.box(cell.adjusted(1, 2, -1, -1), fill)
                painter.text(cell, text, theme.number_font(size, bold=not place))
        painter.line(QPointF(0, pitch), QPointF(self.width(), pitch), theme.LINE, 1.5)
