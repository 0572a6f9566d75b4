"""A list of pictures, in as many columns as makes them largest."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QImage, QResizeEvent

from digitpad.gui.widgets.painter import CENTRE, RIGHT
from digitpad.gui.widgets.tile import Tile, image_box
from digitpad.gui.widgets.tile_table import Span, TileTable

BESIDE_PENALTY = 0.85  # a name goes beside its picture only if that makes it clearly larger


@lru_cache(maxsize=100)
def _best_grid(
    count: int,
    fixed_columns: int | None,
    room: tuple[int, int, float],
    has_text: bool,
    has_inset: bool,
    is_beside: bool,
) -> tuple[float, int, float]:
    """The pictures' side, the number of columns, and the height that a row needs."""
    width, height, zoom = room
    tile = Tile("name" if has_text else "", align=RIGHT if is_beside else CENTRE)
    tile.inset = QImage() if has_inset else None

    def side_with(columns: int) -> float:
        cell = QRectF(0, 0, width // columns, height // math.ceil(count / columns))
        return image_box(tile, cell, zoom).width()

    options = sorted({math.ceil(count / rows) for rows in range(1, count + 1)})
    columns = fixed_columns or max(options, key=side_with)
    margin = 26 if has_text and not is_beside else 8
    return side_with(columns), columns, side_with(columns) / zoom + margin


class TileGrid(TileTable):
    place_chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._asked: tuple[Sequence[Tile], int | None, bool] = ([], None, False)
        self.chosen.connect(self._choose_place)

    def _choose_place(self, row: int, column: int) -> None:
        self.place_chosen.emit(row * self.tiles.shape[1] + column)

    def show_list(
        self, tiles: Sequence[Tile], columns: int | None = None, may_stand_beside: bool = False
    ) -> None:
        self._asked = tiles, columns, may_stand_beside
        if not tiles:
            self.show_tiles([])
            return
        room = self.width(), self.height(), self.zoom
        problem = len(tiles), columns, room, bool(tiles[0].text), tiles[0].inset is not None
        best = _best_grid(*problem, is_beside=False)
        if may_stand_beside:
            beside = _best_grid(*problem, is_beside=True)
            is_beside = beside[0] * BESIDE_PENALTY > best[0]
            best = beside if is_beside else best
            for tile in tiles:
                tile.align = RIGHT if is_beside else CENTRE
        _, across, row_height = best
        padded = [*tiles, *(Tile() for _ in range(-len(tiles) % across))]
        self.set_spans([Span()], [Span(most=row_height)])
        self.show_tiles([padded[start : start + across] for start in range(0, len(padded), across)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_list(*self._asked)
        super().resizeEvent(event)
