"""The item model behind a TileTable. It is what a screen reader reads."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from digitpad.gui.widgets.basic import plain_tip
from digitpad.gui.widgets.table import Index, Role
from digitpad.gui.widgets.tile import Tile

ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class TileModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: Sequence[Sequence[Tile]] = []
        self.shape = (0, 0)
        self.headings: dict[Qt.Orientation, Sequence[Tile]] = {ACROSS: [], DOWN: []}

    def fill(
        self, tiles: Sequence[Sequence[Tile]], across: Sequence[Tile], down: Sequence[Tile]
    ) -> None:
        shape = (len(tiles), len(tiles[0]) if tiles else 0)
        headings = {ACROSS: across, DOWN: down}
        if shape != self.shape:
            self.beginResetModel()
            self.tiles, self.shape, self.headings = tiles, shape, headings
            self.endResetModel()
            return
        # No signal is sent, as Qt would lay the whole table out again. The view repaints itself.
        self.tiles, self.headings = tiles, headings

    def rowCount(self, parent: Index | None = None) -> int:
        return self.shape[0]

    def columnCount(self, parent: Index | None = None) -> int:
        return self.shape[1]

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        headings = self.headings[side]
        return _data(headings[section], role) if 0 <= section < len(headings) else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return _data(self.tiles[index.row()][index.column()], role) if index.isValid() else None


def _data(tile: Tile, role: int) -> str | None:
    if role == Role.DisplayRole:
        return tile.text
    if role == Role.AccessibleTextRole:
        return tile.spoken or f"{tile.note} {tile.text}".strip()
    if role == Role.AccessibleDescriptionRole:
        return tile.tip
    if role == Role.ToolTipRole and tile.tip:
        return plain_tip(tile.tip)
    return None
