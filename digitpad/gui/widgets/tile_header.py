"""The row or column headings of a TileTable."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QHeaderView

from digitpad.gui import theme
from digitpad.gui.widgets.painter import Painter
from digitpad.gui.widgets.tile import paint_tile
from digitpad.gui.widgets.tile_model import ACROSS, TileModel


def sections_on_show(header: QHeaderView, start: int, end: int) -> list[tuple[int, int, int]]:
    """Each section between two positions in the viewport: its number, position and length."""
    sections = []
    for section in range(max(0, header.logicalIndexAt(start)), header.count()):
        position = header.sectionViewportPosition(section)
        if position > end:
            break
        sections.append((section, position, header.sectionSize(section)))
    return sections


class TileHeader(QHeaderView):
    def __init__(self, side: Qt.Orientation, model: TileModel) -> None:
        super().__init__(side)
        self._model = model
        self.zoom = theme.ZOOM
        self.thickness = 0
        self.setMinimumSectionSize(1)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self.thickness, self.thickness) * self.zoom

    def repaint_section(self, section: int) -> None:
        position, length = self.sectionViewportPosition(section), self.sectionSize(section)
        if self.orientation() == ACROSS:
            self.viewport().update(position, 0, length, self.height())
        else:
            self.viewport().update(0, position, self.width(), length)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, is_across = event.rect(), self.orientation() == ACROSS
        headings = self._model.headings[self.orientation()]
        ends = (area.left(), area.right()) if is_across else (area.top(), area.bottom())
        with Painter(self.viewport()) as painter:
            painter.fillRect(area, theme.CARD)
            for section, position, length in sections_on_show(self, *ends) if headings else []:
                if is_across:
                    cell = QRectF(position, 0, length, self.height())
                else:
                    cell = QRectF(0, position, self.width(), length)
                paint_tile(painter, headings[section], cell, self.zoom)
