"""A grid of pictures: weights on one colour scale, or digits."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Label
from digitpad.gui.widgets.enlarged import LargeCopy
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.images import digit_image, limit_of, weight_image
from digitpad.gui.widgets.key import title_font
from digitpad.gui.widgets.painter import LEFT, RIGHT, Painter
from digitpad.gui.widgets.tile import Tile
from digitpad.gui.widgets.tile_grid import TileGrid
from digitpad.models.base import Pictures

HEAD, SCALE_WIDTH = 22, 170
LEAST_CELL, LEAST_NAMED_CELL = QSize(32, 32), QSize(64, 66)  # in which a picture can be made out
ALWAYS_SHOWN = 10
WEIGHTS_TIP = "Blue is positive, and orange negative. Ink on a blue weight raises the weighted sum."
DIGIT_TIP = "Click it to put it on the pad."


class Gallery(QWidget, Exportable):
    """A name stands under its picture, or beside it if that makes the pictures much larger."""

    digit_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.pictures = Pictures("", [], [])
        self._zoom = theme.ZOOM
        self._tiles: list[Tile] = []
        self._shown: list[Tile] = []  # as many of those as there is room for
        self._limit: float | None = None  # the weight at full colour; None if all are digits
        self.caption = Label("", 15, bold=True).yielding()
        self.caption.setParent(self)
        self.grid = TileGrid("Pictures")
        self.grid.setParent(self)
        self.grid.show_parent_behind()
        self.grid.place_chosen.connect(self._choose)
        self.offer_export()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 80) * theme.ZOOM

    def set_zoom(self, zoom: float) -> None:
        if zoom != self._zoom:
            self._zoom = zoom
            self.caption.setFont(title_font(15, zoom))
            self.grid.set_zoom(zoom)
            self._arrange()

    def show_pictures(self, pictures: Pictures) -> None:
        self.pictures = pictures
        for widget in (self, self.grid):
            widget.setAccessibleName(pictures.caption or "Pictures")
        weights = [image for image in pictures.images if image.dtype != np.uint8]
        self._limit = limit_of(np.array(weights)) if weights else None
        self._tiles = [self._tile(place) for place in range(len(pictures.images))]
        has_digits = len(weights) < len(pictures.images)
        self.grid.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_digits else Qt.FocusPolicy.NoFocus)
        self._arrange()

    def _tile(self, place: int) -> Tile:
        values, name = self.pictures.images[place], self.pictures.names[place]
        tile = Tile(name, 14, bold=len(name) == 1, spoken=name or f"Picture {place + 1}")
        if not name and any(self.pictures.names):
            tile.text = " "  # to be as large as the pictures that have names
        if values.dtype == np.uint8:
            tile.image, tile.tip, tile.is_clickable = digit_image(values), DIGIT_TIP, True
        else:
            tile.image, tile.tip = weight_image(values, self._limit or 0), WEIGHTS_TIP
        colour = self.pictures.framed.get(place)
        tile.frame = theme.colour(colour or "muted")
        tile.frame_width = 3 if colour else 1
        return tile

    def _choose(self, place: int) -> None:
        self.digit_clicked.emit(self.pictures.images[place])

    def _arrange(self) -> None:
        head = round(HEAD * self._zoom) if self.pictures.caption else 0
        self.caption.setGeometry(0, 0, self.width(), head)
        self.grid.setGeometry(0, head, self.width(), self.height() - head)
        may_stand_beside = max(map(len, self.pictures.names), default=0) == 1
        self._shown = self._tiles[: self._most_legible()]
        caption = self.pictures.caption
        if len(self._shown) < len(self._tiles):
            caption += f" (first {len(self._shown)} of {len(self._tiles)})"
        self.caption.setText(caption)
        self.grid.show_list(self._shown, self.pictures.columns, may_stand_beside)
        self.update()

    def _most_legible(self) -> int:
        if self.pictures.columns:  # their places have a meaning, so none can be left out
            return len(self._tiles)
        cell = (LEAST_NAMED_CELL if any(self.pictures.names) else LEAST_CELL) * self._zoom
        across, down = self.grid.width() // cell.width(), self.grid.height() // cell.height()
        return max(ALWAYS_SHOWN, across * down)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def large_copy(self, zoom: float) -> LargeCopy:
        copy, shown = Gallery(), None
        copy.set_zoom(zoom)
        copy.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)  # a click closes it

        def follow() -> str:
            nonlocal shown
            if self.pictures is not shown:
                shown = self.pictures
                copy.show_pictures(replace(shown, caption=" "))  # its line has the colour scale
                copy.grid.setAccessibleName(self.accessibleName())
            return self.accessibleName()

        return LargeCopy(copy, follow)

    def boxes(self) -> list[QRectF]:
        """Where each picture is."""
        columns = self.grid.tiles.shape[1]
        boxes = [self.grid.image_box(*divmod(place, columns)) for place in range(len(self._shown))]
        return [box.translated(self.grid.pos()) for box in boxes]

    def paintEvent(self, event: QPaintEvent) -> None:
        """The colour scale, if the caption leaves room for it."""
        taken = self.caption.fontMetrics().horizontalAdvance(self.caption.text())
        has_room = self.pictures.caption and taken < self.width() - SCALE_WIDTH * self._zoom
        if not (self._limit and has_room):
            return
        left, font = self.width() / self._zoom - 112, theme.font(13)
        number = f"{self._limit:.2g}" if self._limit < 10 else f"{self._limit:.0f}"
        with Painter(self, self._zoom) as painter:
            for step in range(-4, 5):
                end = theme.POSITIVE if step > 0 else theme.NEGATIVE
                swatch = QRectF(left + 7 * (step + 4), HEAD / 2 - 6, 7, 12)
                painter.box(swatch, theme.mix(theme.BACKGROUND, end, abs(step) / 4), 0)
            painter.text(QRectF(left - 64, 0, 60, HEAD), f"−{number}", font, theme.MUTED, RIGHT)
            painter.text(QRectF(left + 67, 0, 60, HEAD), f"+{number}", font, theme.MUTED, LEFT)
