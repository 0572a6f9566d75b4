"""A square of cells with their headings. A row is a true class, and a column an answer."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy

from digitpad.data.classes import DIGITS, Classes
from digitpad.data.examples import Integers
from digitpad.gui import theme
from digitpad.gui.widgets.array_view import SELECTABLE, Cell, CellChooser, Section
from digitpad.gui.widgets.class_names import has_short_names, numbered_classes
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.painter import RIGHT, Painter

Look = tuple[QColor, str]  # a cell's fill, and the colour of its text
ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
TITLE_HEIGHT = 17  # of what an axis is called
NAMED_COLUMN = 64  # a column at least this wide is headed by its class's name


class _Header(QHeaderView):
    """It has the axis's title as well as the headings, and its grid paints both."""

    def __init__(self, side: Qt.Orientation, paint: Callable[[Painter], None]) -> None:
        super().__init__(side)
        self._paint = paint
        self.thickness = 0

    def sizeHint(self) -> QSize:
        return QSize(self.thickness, self.thickness)

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self.viewport()) as painter:
            self._paint(painter)


class Grid(CellChooser, Exportable):
    """A subclass says what each cell looks like. With many classes, it scrolls."""

    heading_size = 22  # the room for a row's or a column's heading
    name_room = 70  # more for a row's, if the classes have long names
    least_cell = 12
    extra_headings: tuple[str, ...] = ()  # of columns to the right of the square
    extra_share = 0.28  # of the width, for those

    def __init__(self, name: str, across: str = "predicted") -> None:
        super().__init__(name)
        self.across = across
        self.counts: Integers | None = None
        self.classes = self.answers = DIGITS  # what the rows and the columns are called
        self._top = _Header(ACROSS, self._paint_top)
        self._side = _Header(DOWN, self._paint_side)
        self.setHorizontalHeader(self._top)
        self.setVerticalHeader(self._side)
        for header in (self._top, self._side):
            header.setMinimumSectionSize(theme.px(self.least_cell))
        # The title stays where it is, so scrolling must not just shift the header's pixels.
        self.horizontalScrollBar().valueChanged.connect(lambda: self._top.viewport().update())
        self.verticalScrollBar().valueChanged.connect(lambda: self._side.viewport().update())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._arrange()
        self.offer_export()

    def look(self, row: int, column: int) -> Look:
        """Of a cell whose count is not 0."""
        raise NotImplementedError

    def show_counts(
        self, counts: Integers | None, classes: Classes, answers: Classes, cell: Cell | None
    ) -> None:
        if counts is not None and len(counts) != len(classes):  # the names are another model's
            classes = answers = numbered_classes(len(counts))
        self.counts = counts
        if (classes, answers) != (self.classes, self.answers):
            self.classes, self.answers = classes, answers
            self._arrange()
        self.show_selected(cell)
        self.cells_changed()

    def _arrange(self) -> None:
        count = len(self.classes)
        self.set_shape(count, count + len(self.extra_headings))
        thickness = TITLE_HEIGHT + self.heading_size
        self._top.thickness = theme.px(thickness)
        name_room = 0 if has_short_names(self.classes) else self.name_room
        self._side.thickness = theme.px(thickness + name_room + self.heading_size // 4)
        for header in (self._top, self._side):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.viewport().update()
        self._size_extra_columns()
        self.updateGeometries()

    def _size_extra_columns(self) -> None:
        for place in range(len(self.extra_headings)):
            column = len(self.classes) + place
            width = self.width() * self.extra_share / len(self.extra_headings)
            self._top.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            self._top.resizeSection(column, round(width))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_extra_columns()
        super().resizeEvent(event)

    @property
    def _down(self) -> str:
        return "true digit" if self.classes.are_digits else "true class"

    def heading(self, section: int, side: Qt.Orientation) -> str:
        if side == DOWN:
            return f"labelled {self.classes[section]}"
        if section < len(self.answers):
            return f"classified as {self.answers[section]}"
        return self.extra_headings[section - len(self.answers)]

    def cell_flags(self, row: int, column: int) -> Qt.ItemFlag:
        return SELECTABLE if column < len(self.classes) else Qt.ItemFlag.ItemIsEnabled

    def rows(self) -> list[list[object]] | None:
        if self.counts is None:
            return None
        headings = [self._down, *(f"read as {name}" for name in self.answers.names)]
        lines = zip(self.classes.names, self.counts.tolist(), strict=True)
        return [[*headings], *([name, *counts] for name, counts in lines)]

    def _square_columns(self) -> list[Section]:
        return [each for each in self.visible_columns() if each.number < len(self.classes)]

    def paintEvent(self, event: QPaintEvent) -> None:
        rows, columns = self.visible_rows(), self._square_columns()
        with Painter(self.viewport()) as painter:
            if rows and columns:
                self._paint_cells(painter, rows, columns)
            self.paint_extra_columns(painter, rows)
            for cell, width in ((self.focused, 1), (self.selected, 2.5)):
                if cell:
                    box = self.cell_box(*cell).adjusted(1, 1, -1, -1)
                    painter.box(box, QColor(0, 0, 0, 0), 3, theme.TEXT, width * theme.ZOOM)

    def paint_extra_columns(self, painter: Painter, rows: list[Section]) -> None:
        pass

    def _paint_cells(self, painter: Painter, rows: list[Section], columns: list[Section]) -> None:
        width, height = columns[-1].size, rows[-1].size
        right, bottom = columns[-1].start + width, rows[-1].start + height
        painter.fillRect(0, 0, right, bottom, QColor(theme.BACKGROUND))
        if self.counts is not None:
            font, most_characters = self.cell_font(width, height)
            shown = self.counts[
                rows[0].number : rows[-1].number + 1, columns[0].number : columns[-1].number + 1
            ]
            for down, across in np.argwhere(shown).tolist():
                row, column = rows[down], columns[across]
                box = QRectF(column.start, row.start, column.size, row.size)
                fill, ink = self.look(row.number, column.number)
                painter.fillRect(box, fill)
                text = self.cell_text(row.number, column.number) if most_characters else ""
                if 0 < len(text) <= most_characters:
                    painter.text(box, text, font, ink)
                elif most_characters >= 4 and len(text) == most_characters + 1:
                    smaller = theme.number_font(font.pixelSize() * 4 // 5)  # as for "100.0"
                    painter.text(box, text, smaller, ink)
        if min(width, height) >= 5:  # the gaps between the cells
            gap, card = 2 if min(width, height) > 20 else 1, QColor(theme.CARD)
            for row in rows:
                painter.fillRect(0, row.start - gap // 2, right, gap, card)
            for column in columns:
                painter.fillRect(column.start - gap // 2, 0, gap, bottom, card)

    def cell_font(self, width: int, height: int) -> tuple[QFont, int]:
        """With how many characters fit in a cell. A longer text is left to the tooltip."""
        size = min(width // 3, max(theme.px(15), height // 4), height - theme.px(3))
        font = theme.number_font(max(size, theme.px(10)))
        return font, width // QFontMetrics(font).horizontalAdvance("0")

    @property
    def _names_columns(self) -> bool:
        """Otherwise columns are headed by numbers, and each row's heading gives its number."""
        if has_short_names(self.classes) and has_short_names(self.answers):
            return True
        return self.name_room > 0 and self.columnWidth(0) >= theme.px(NAMED_COLUMN)

    def _heading_font(self, room: int) -> QFont:
        largest = theme.px(min(16, self.heading_size - 2))
        return theme.number_font(max(theme.px(10), min(largest, room - 1)), True)

    def _paint_title(self, painter: Painter, start: int, length: int, text: str) -> None:
        font = theme.zoomed(theme.font(min(self.heading_size - 1, theme.TEXT_SIZE)))
        painter.text(QRectF(start, 0, length, theme.px(TITLE_HEIGHT)), text, font, theme.MUTED)

    def _paint_top(self, painter: Painter) -> None:
        count, top = len(self.classes), theme.px(TITLE_HEIGHT)
        height = self._top.height() - top
        names = (self.answers if self._names_columns else numbered_classes(count)).names
        width = self.columnWidth(count - 1)
        font, step = self._heading_font(min(width, self.rowHeight(count - 1))), 1
        if width < theme.px(NAMED_COLUMN):  # headings that would touch are thinned out
            widest = QFontMetrics(font).horizontalAdvance(max(names, key=len))
            gap = 1 if max(map(len, names)) == 1 else theme.px(4)
            step = math.ceil((widest + gap) / width)
        right = 0
        for number, start, size in self.visible_columns():
            box = QRectF(start, top, size, height)
            if number >= count:
                box.adjust(-theme.px(20), 0, -theme.px(4), 0)
                bold = theme.zoomed(theme.font(14, True))
                painter.text(box, self.extra_headings[number - count], bold, align=RIGHT)
                continue
            right = min(start + size, self._top.width())
            if number % step == 0:
                spare = size * (step - 1) / 2
                painter.name(box.adjusted(-spare, 0, spare, 0), names[number], font)
        self._paint_title(painter, 0, right, self.across)

    def _paint_named_row(self, painter: Painter, box: QRectF, label: int, font: QFont) -> None:
        box = box.adjusted(0, 0, -theme.px(5), 0)
        if not self._names_columns:
            plain = theme.number_font(font.pixelSize())
            painter.text(box, str(label), plain, theme.MUTED, RIGHT)
            room = QFontMetrics(plain).horizontalAdvance(f" {len(self.classes) - 1}")
            box.setRight(box.right() - room)
        painter.name(box, self.classes[label], font, align=RIGHT)

    def _paint_side(self, painter: Painter) -> None:
        left, height = theme.px(TITLE_HEIGHT), self.rowHeight(len(self.classes) - 1)
        font = self._heading_font(min(height, self.columnWidth(len(self.classes) - 1)))
        step = math.ceil(font.pixelSize() / height)
        is_wide = self.name_room > 0 and not has_short_names(self.classes)
        for label, start, size in self.visible_rows():
            if label % step == 0:
                middle = start + size / 2
                if step > 1:  # the heading is taller than its row
                    middle = max(middle, font.pixelSize() / 2)
                box = QRectF(left, middle - font.pixelSize(), 0, 2 * font.pixelSize())
                box.setRight(self._side.width())
                if is_wide:
                    self._paint_named_row(painter, box, label, font)
                else:
                    painter.name(
                        box, self.classes[label] if self._names_columns else str(label), font
                    )
        painter.rotate(-90)
        self._paint_title(painter, -self._side.height(), self._side.height(), self._down)
