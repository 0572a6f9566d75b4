"""A table whose cells have a value to sort and export, and a text to show."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from digitpad.gui import theme
from digitpad.gui.widgets.basic import plain_tip
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.painter import LEFT, RIGHT

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole


@dataclass(frozen=True)
class Cell:
    value: object
    text: str
    bold: bool = False
    fill: str = ""
    tip: str = ""
    ticked: bool | None = None
    icon: QIcon | None = None


def plain(value: object, bold: bool = False) -> Cell:
    return Cell(value, f"{value:,}" if isinstance(value, int) else str(value), bold)


class Cells(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.headings: dict[str, str] = {}  # each with its tooltip
        self.cells: list[list[Cell]] = []
        self.size = 15
        self.arrow = (-1, "")  # the column that it is sorted by, and what is added to its heading

    def fill(self, headings: dict[str, str], cells: list[list[Cell]]) -> None:
        if headings == self.headings and len(cells) == len(self.cells):
            changed = [row for row, new in enumerate(cells) if new != self.cells[row]]
            self.cells = cells
            for row in changed:
                self.dataChanged.emit(self.index(row, 0), self.index(row, len(headings) - 1))
        else:
            self.beginResetModel()
            self.headings, self.cells = headings, cells
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.cells)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.headings)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if side == Qt.Orientation.Vertical or section >= len(self.headings):
            return None
        name, tip = list(self.headings.items())[section]
        if section == self.arrow[0]:
            name += self.arrow[1]
        roles: dict[int, object] = {
            Role.DisplayRole: name,
            Role.ToolTipRole: tip,
            Role.TextAlignmentRole: RIGHT if section else LEFT,
        }
        return roles.get(role)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        cell = self.cells[index.row()][index.column()]
        match role:
            case Role.DisplayRole | Role.EditRole:
                return cell.text
            case Role.FontRole:
                return theme.zoomed(theme.number_font(self.size, cell.bold))
            case Role.TextAlignmentRole:
                return RIGHT if index.column() else LEFT
            case Role.BackgroundRole if cell.fill:
                return QColor(cell.fill)
            case Role.ToolTipRole if cell.tip:
                return plain_tip(cell.tip)
            case Role.DecorationRole:
                return cell.icon
            case Role.CheckStateRole if cell.ticked is not None:
                return Qt.CheckState.Checked if cell.ticked else Qt.CheckState.Unchecked
        return None


class Table(QTableView, Exportable):
    """Unless a subclass says otherwise, it stretches to show every cell."""

    is_plot = False

    def __init__(self, name: str, tip: str, cells: Cells | None = None) -> None:
        super().__init__()
        self.cells = cells or Cells()
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setToolTip(tip)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(theme.px(18))
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.offer_export()

    def rows(self) -> list[list[object]]:
        return [[*self.cells.headings], *([cell.value for cell in row] for row in self.cells.cells)]
