"""Table views of arrays.

Qt provides the layout, scrolling, selection, keyboard and screen reader's interface. The cells are
painted in one pass, because a Python model and delegate would be called several times for each.
"""

from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QAccessible, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView, QToolTip

from digitpad.gui.widgets.basic import plain_tip
from digitpad.gui.widgets.table import Index, Role

Cell = tuple[int, int]  # a row and a column
SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
REPLACE_SELECTION = QItemSelectionModel.SelectionFlag.ClearAndSelect
KEEP_SELECTION = QItemSelectionModel.SelectionFlag.NoUpdate
_TEXT_ROLES = (Role.DisplayRole, Role.AccessibleTextRole)


class Section(NamedTuple):
    """A row or a column, with where it lies in the viewport."""

    number: int
    start: int
    size: int


def visible_sections(header: QHeaderView, length: int) -> list[Section]:
    sections: list[Section] = []
    for number in range(max(0, header.logicalIndexAt(0)), header.count()):
        start = header.sectionViewportPosition(number)
        if start >= length:
            break
        sections.append(Section(number, start, header.sectionSize(number)))
    return sections


class _Model(QAbstractTableModel):
    """It holds nothing, and asks its view for a text only when Qt wants one."""

    def __init__(self, view: "ArrayView") -> None:
        super().__init__(view)
        self._view = view
        self.shape = (0, 0)

    def rowCount(self, parent: Index | None = None) -> int:
        return self.shape[0]

    def columnCount(self, parent: Index | None = None) -> int:
        return self.shape[1]

    def flags(self, index: Index) -> Qt.ItemFlag:
        return self._view.cell_flags(index.row(), index.column())

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role in _TEXT_ROLES:
            return self._view.cell_text(index.row(), index.column())
        if role == Role.AccessibleDescriptionRole:
            return self._view.explain(index.row(), index.column())
        return None

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return self._view.heading(section, side) if role in _TEXT_ROLES else None


class ArrayView(QTableView):
    """A subclass says what each cell holds, and paints those that are visible."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)

    def cell_text(self, row: int, column: int) -> str:
        raise NotImplementedError

    def explain(self, row: int, column: int) -> str:
        """A sentence about a cell, for its tooltip and for a screen reader."""
        return ""

    def heading(self, section: int, side: Qt.Orientation) -> str:
        return ""

    def cell_flags(self, row: int, column: int) -> Qt.ItemFlag:
        return SELECTABLE

    def set_shape(self, rows: int, columns: int) -> bool:
        """True if it changed, which also clears the selection."""
        if (rows, columns) == self._model.shape:
            return False
        self._model.beginResetModel()
        self._model.shape = (rows, columns)
        self._model.endResetModel()
        return True

    def cells_changed(self) -> None:
        self.viewport().update()
        rows, columns = self._model.shape
        if rows and QAccessible.isActive():  # only a screen reader keeps the old texts
            last = self._model.index(rows - 1, columns - 1)
            self._model.dataChanged.emit(self._model.index(0, 0), last)

    def visible_rows(self) -> list[Section]:
        return visible_sections(self.verticalHeader(), self.viewport().height())

    def visible_columns(self) -> list[Section]:
        return visible_sections(self.horizontalHeader(), self.viewport().width())

    def cell_box(self, row: int, column: int) -> QRectF:
        """In the viewport."""
        return QRectF(self.visualRect(self._model.index(row, column)))

    def keyboardSearch(self, text: str) -> None:
        """Qt would read every cell, in search of one that begins with the typed letter."""

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            index = self.indexAt(event.pos())
            tip = self.explain(index.row(), index.column()) if index.isValid() else ""
            QToolTip.showText(event.globalPos(), plain_tip(tip) if tip else self.toolTip(), self)
            return True
        return super().viewportEvent(event)


class CellChooser(ArrayView):
    """The user chooses one cell. Its owner answers with `show_selected`."""

    cell_chosen = Signal(int, int)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.selected: Cell | None = None
        self.selectionModel().selectionChanged.connect(self._follow_selection)

    def show_selected(self, cell: Cell | None) -> None:
        is_new, self.selected = cell != self.selected, cell
        selection = self.selectionModel()
        if cell is None:
            selection.clearSelection()
        elif is_new or not selection.hasSelection():
            index = self._model.index(*cell)
            selection.setCurrentIndex(index, REPLACE_SELECTION)
            if not self.viewport().rect().contains(self.visualRect(index)):
                self.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)

    @property
    def focused(self) -> Cell | None:
        index = self.currentIndex()
        return (index.row(), index.column()) if self.hasFocus() and index.isValid() else None

    def _follow_selection(self, selected: QItemSelection, _: QItemSelection) -> None:
        self.viewport().update()
        for index in selected.indexes()[:1]:
            if (index.row(), index.column()) != self.selected:
                self.cell_chosen.emit(index.row(), index.column())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on the selected cell counts too, so that its owner can let go of it."""
        index = self.indexAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and index.flags() == SELECTABLE:
            self.cell_chosen.emit(index.row(), index.column())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Dragging selects nothing."""
