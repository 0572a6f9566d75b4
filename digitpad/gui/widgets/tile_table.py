"""A Qt table of numbers and pictures that is quick enough to follow the pen.

Qt would ask the model about a dozen roles for each cell, which is slow in Python. So the cells on
show are painted in one pass. Scrolling, the keyboard, tooltips and accessibility are Qt's own.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QItemSelectionModel, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QTableView

from digitpad.gui import theme
from digitpad.gui.widgets.painter import Painter
from digitpad.gui.widgets.picture import Pixel, pixel_at
from digitpad.gui.widgets.table import Index
from digitpad.gui.widgets.tile import Tile, image_box, paint_tile
from digitpad.gui.widgets.tile_header import TileHeader, sections_on_show
from digitpad.gui.widgets.tile_model import ACROSS, DOWN, TileModel

PRESS_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Span(NamedTuple):
    """The width of a column or the height of a row, before zooming."""

    least: float = 1  # with less room than this, the table scrolls
    share: float = 1  # of the room that the fixed spans leave; 0 makes it a fixed span
    most: float = math.inf


def lengths_of(spans: Sequence[Span], count: int, room: int, zoom: float) -> list[int]:
    """The last span is repeated until there are `count`."""
    spans = [spans[min(place, len(spans) - 1)] for place in range(count)]
    spare = room - sum(int(span.least * zoom) for span in spans if not span.share)
    unit = spare / (sum(span.share for span in spans) or 1)
    return [int(max(s.least * zoom, min(s.most * zoom, s.share * unit))) for s in spans]


class TileTable(QTableView):
    chosen = Signal(int, int, object)  # a clickable tile's row and column, and a Pixel or None
    pointed = Signal(int, int, object)  # likewise; the pixel is None when it is at no picture

    def __init__(self, name: str, heading_height: int = 0, heading_width: int = 0) -> None:
        super().__init__()
        self.tiles = TileModel()
        self.zoom = theme.ZOOM
        self.ground = theme.CARD
        self._spans: dict[Qt.Orientation, Sequence[Span]] = {ACROSS: [Span()], DOWN: [Span()]}
        self._headers = {side: TileHeader(side, self.tiles) for side in (ACROSS, DOWN)}
        self.setHorizontalHeader(self._headers[ACROSS])
        self.setVerticalHeader(self._headers[DOWN])
        for side, thickness in ((ACROSS, heading_height), (DOWN, heading_width)):
            self._headers[side].thickness = thickness
            self._headers[side].setVisible(thickness > 0)
        self.setModel(self.tiles)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet(f"QTableCornerButton::section {{ background: {theme.CARD}; border: 0 }}")
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.selectionModel().selectionChanged.connect(self._choose_selected)

    def sizeHint(self) -> QSize:
        return QSize(30, 30) * self.zoom

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_parent_behind(self) -> None:
        """For a table that may not stand on a card."""
        self.ground = ""
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)
        self.setStyleSheet("QTableView { background: transparent }")

    def set_spans(self, columns: Sequence[Span], rows: Sequence[Span]) -> None:
        if {ACROSS: columns, DOWN: rows} != self._spans:
            self._spans = {ACROSS: columns, DOWN: rows}
            self._fit()

    def set_zoom(self, zoom: float) -> None:
        if zoom != self.zoom:
            self.zoom = zoom
            for header in self._headers.values():
                header.zoom = zoom
            self.updateGeometries()
            self.viewport().update()
            self._fit()

    def show_tiles(
        self,
        tiles: Sequence[Sequence[Tile]],
        column_headings: Sequence[Tile] = (),
        row_headings: Sequence[Tile] = (),
    ) -> None:
        model = self.tiles
        old_shape, old_tiles, old_headings = model.shape, model.tiles, model.headings
        model.fill(tiles, column_headings, row_headings)
        if model.shape != old_shape:
            self._fit()
            self.viewport().update()
            return
        # Only what has changed is repainted.
        for side, header in self._headers.items():
            for section, tile in enumerate(model.headings[side]):
                if [tile] != old_headings[side][section : section + 1]:
                    header.repaint_section(section)
        viewport = self.viewport()
        for row, top, height in sections_on_show(self._headers[DOWN], 0, viewport.height()):
            if tiles[row] != old_tiles[row]:
                viewport.update(0, top, viewport.width(), height)
        if self.hasFocus() and (current := self.currentIndex()).isValid():
            model.dataChanged.emit(current, current)  # for a screen reader

    def _fit(self) -> None:
        rooms = {ACROSS: self.viewport().width(), DOWN: self.viewport().height()}
        for side, header in self._headers.items():
            lengths = lengths_of(self._spans[side], header.count(), rooms[side], self.zoom)
            for section, length in enumerate(lengths):
                header.resizeSection(section, length)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, region = event.rect(), event.region()
        columns = sections_on_show(self._headers[ACROSS], area.left(), area.right())
        with Painter(self.viewport()) as painter:
            if self.ground:
                painter.fillRect(area, self.ground)
            for row, top, height in sections_on_show(
                self._headers[DOWN], area.top(), area.bottom()
            ):
                if not region.intersects(QRect(area.left(), top, area.width(), height)):
                    continue
                tiles = self.tiles.tiles[row]
                for column, left, width in columns:
                    paint_tile(painter, tiles[column], QRectF(left, top, width, height), self.zoom)
            if self.hasFocus() and self.currentIndex().isValid():
                cell = QRectF(self.visualRect(self.currentIndex()))
                painter.frame(cell.adjusted(2, 2, -2, -2), theme.POSITIVE, 2)

    def image_box(self, row: int, column: int) -> QRectF:
        cell = QRectF(self.visualRect(self.tiles.index(row, column)))
        return image_box(self.tiles.tiles[row][column], cell, self.zoom)

    def _at(self, point: QPointF) -> tuple[int, int, Pixel | None]:
        index = self.indexAt(point.toPoint())
        row, column = index.row(), index.column()
        image = self.tiles.tiles[row][column].image if index.isValid() else None
        if image is None:
            return row, column, None
        return row, column, pixel_at(self.image_box(row, column), point, image.width())

    def _is_clickable(self, row: int, column: int) -> bool:
        return min(row, column) >= 0 and self.tiles.tiles[row][column].is_clickable

    def _choose(self, row: int, column: int, pixel: Pixel | None = None) -> None:
        if self._is_clickable(row, column):
            self.chosen.emit(row, column, pixel)

    def selectionCommand(
        self, index: Index, event: QEvent | None = None
    ) -> QItemSelectionModel.SelectionFlag:
        return QItemSelectionModel.SelectionFlag.NoUpdate  # moving to a tile does not choose it

    def _choose_selected(self) -> None:
        """A screen reader presses a cell by selecting it."""
        for index in self.selectedIndexes()[:1]:
            self.clearSelection()
            self._choose(index.row(), index.column())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose(*self._at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row, column, pixel = self._at(event.position())
        if self._is_clickable(row, column):
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.viewport().unsetCursor()
        self.pointed.emit(row, column, pixel)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(-1, -1, None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in PRESS_KEYS:
            self._choose(self.currentIndex().row(), self.currentIndex().column())
        else:
            super().keyPressEvent(event)
