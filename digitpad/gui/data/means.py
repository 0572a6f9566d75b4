"""The classes in a row: each one's name, mean image and count."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from digitpad.data.classes import DIGITS, Classes
from digitpad.data.overview import Overview
from digitpad.errors import counted
from digitpad.gui import theme
from digitpad.gui.widgets.array_view import CellChooser
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.images import digit_image
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import Painter
from digitpad.state.derived import Derived

SIDE, LINE = 56, 20
HEIGHT = SIDE + 2 * LINE + 4


class Means(CellChooser, Exportable):
    """A table of one row, which scrolls if there are many classes."""

    def __init__(self, overview: Derived[Overview]) -> None:
        super().__init__("Class counts and mean images")
        self._derived = overview
        self._classes = DIGITS
        self.setToolTip("The mean image of each class, and its number of examples.")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setMinimumSectionSize(theme.px(SIDE + 2))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.show_classes(DIGITS)
        listen(self, overview.changed, self.cells_changed)
        self.offer_export()

    @property
    def _overview(self) -> Overview | None:
        """For a moment it may still be that of another set, with other classes."""
        overview = self._derived.result
        return overview if overview and len(overview.counts) == len(self._classes) else None

    def show_classes(self, classes: Classes, marked: int | None = None) -> None:
        self._classes = classes
        self.set_shape(1, len(classes))
        self._make_room_to_scroll()
        self.show_selected(None if marked is None else (0, marked))
        self.cells_changed()

    def _make_room_to_scroll(self) -> None:
        scrolls = len(self._classes) * theme.px(SIDE + 2) > self.width()
        bar = self.horizontalScrollBar().sizeHint().height() if scrolls else 0
        self.setFixedHeight(theme.px(HEIGHT) + bar)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._make_room_to_scroll()

    def cell_text(self, row: int, column: int) -> str:
        name = self._classes[column]
        if overview := self._overview:
            return f"{name}: {counted(int(overview.counts[column]), self._classes.noun)}"
        return name

    def rows(self) -> list[list[object]] | None:
        if (overview := self._overview) is None:
            return None
        counts = enumerate(overview.counts.tolist())
        lines = [[label, self._classes[label], count] for label, count in counts]
        return [["label", "class", "count"], *lines]

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self.viewport(), theme.ZOOM) as painter:
            for label, left, width in self.visible_columns():
                box = QRectF(left / theme.ZOOM, 0, width / theme.ZOOM, HEIGHT)
                self._paint_class(painter, label, box)

    def _paint_class(self, painter: Painter, label: int, box: QRectF) -> None:
        frame = box.adjusted(1, 1, -1, -1)
        if (0, label) == self.selected:
            painter.box(frame, theme.SELECTED, 6, theme.ACCENT, 1.5)
        elif (0, label) == self.focused:
            painter.box(frame, QColor(0, 0, 0, 0), 6, theme.LINE)
        name = QRectF(box.left() + 2, 2, box.width() - 4, LINE)
        painter.name(name, self._classes[label], theme.font(16, True))
        square = QRectF(round(box.center().x() - SIDE / 2), LINE + 2, SIDE, SIDE)
        painter.fillRect(square, theme.TRACK)
        if overview := self._overview:
            if count := overview.counts[label]:
                painter.drawImage(square, digit_image(overview.means[label]))
            under = name.translated(0, LINE + SIDE)
            painter.text(under, f"{count:,}", theme.number_font(), theme.MUTED)
