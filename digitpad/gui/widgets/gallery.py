"""A grid of pictures: weights on one colour scale, or digits."""

import math

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import ARROWS
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.images import digit_image, limit_of, weight_image
from digitpad.gui.widgets.painter import CENTRE, LEFT, RIGHT, Painter
from digitpad.models.base import Pictures

HEAD, GAP, NAME = 23, 6, 17


class Gallery(QWidget, Exportable):
    """A name stands under its picture, or beside it if that makes the pictures much larger."""

    digit_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.pictures, self._zoom = Pictures("", [], []), theme.ZOOM
        self._images: list[QImage] = []
        self._keyed = -1
        self._limit: float | None = None  # the weight at full colour; None if all are digits
        self.offer_export()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 80) * theme.ZOOM

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom

    def show_pictures(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self.setAccessibleName(pictures.caption or "Pictures")
        weights = [image for image in pictures.images if image.dtype != np.uint8]
        self._limit = limit_of(np.array(weights)) if weights else None
        self._images = [
            digit_image(image) if image.dtype == np.uint8 else weight_image(image, self._limit or 0)
            for image in pictures.images
        ]
        self.setToolTip(
            "Blue is positive, and orange negative. Ink on a blue weight raises the weighted sum."
            if weights
            else "Click a digit to put it on the pad."
        )
        has_digits = len(weights) < len(pictures.images)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_digits else Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.ArrowCursor if weights else Qt.CursorShape.PointingHandCursor)
        self.update()

    def _grid(self) -> tuple[float, int, float, float]:
        """The pitch, the columns, and the room for a name beside a picture and under it."""
        count, room = len(self._images) or 1, NAME * self._zoom
        longest, (width, height) = max(map(len, self.pictures.names), default=0), self._room
        fewest_columns = [math.ceil(count / rows) for rows in range(1, count + 1)]
        grids = [
            (min(width / n - indent, height / math.ceil(count / n) - under), n, indent, under)
            for n in ([self.pictures.columns] if self.pictures.columns else fewest_columns)
            for indent, under in [(0, room * bool(longest)), *[(room + GAP, 0)] * (longest == 1)]
        ]
        return max(grids, key=lambda grid: grid[0] * (0.85 if grid[2] else 1))

    @property
    def _head(self) -> float:
        return HEAD * self._zoom * bool(self.pictures.caption) + 2

    @property
    def _room(self) -> tuple[float, float]:
        return self.width() + GAP - 3, self.height() - self._head + GAP - 2

    def boxes(self) -> list[QRectF]:
        (pitch, columns, indent, under), (width, height) = self._grid(), self._room
        count, across = len(self._images), width / columns
        top = self._head + (height - math.ceil(count / columns) * (pitch + under)) / 2
        return [
            QRectF(
                round(i % columns * across + (across - pitch + indent) / 2) + 1,
                round(top + i // columns * (pitch + under)),
                int(pitch - GAP),
                int(pitch - GAP),
            )
            for i in range(count)
        ]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, image in zip(self.boxes(), self.pictures.images, strict=True):
            is_digit = image.dtype == np.uint8 and event.button() == Qt.MouseButton.LeftButton
            if is_digit and box.contains(event.position()):
                self.digit_clicked.emit(image)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows put each of its digits on the pad in turn."""
        digits = [image for image in self.pictures.images if image.dtype == np.uint8]
        if digits and event.key() in ARROWS:
            self._keyed = (self._keyed + sum(ARROWS[event.key()])) % len(digits)
            self.digit_clicked.emit(digits[self._keyed])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        pictures, zoom, (*_, indent, under) = self.pictures, self._zoom, self._grid()
        with Painter(self) as painter:
            head = QRectF(0, 0, self.width(), (HEAD - 3) * zoom)
            painter.text(head, pictures.caption, theme.font(round(15 * zoom), True), align=LEFT)
            caption_width = painter.fontMetrics().horizontalAdvance(pictures.caption)
            if self._limit and caption_width < self.width() - 170 * zoom:
                painter.scale(zoom, zoom)
                self._paint_scale(painter, QRectF(0, 0, self.width() / zoom, HEAD - 3), self._limit)
                painter.scale(1 / zoom, 1 / zoom)
            for place, box in enumerate(self.boxes()):
                painter.drawImage(box, self._images[place])
                colour = pictures.framed.get(place)
                painter.frame(
                    box, theme.colour(colour or "muted"), 3 if colour else 1 + self.hasFocus()
                )
                name, spot = pictures.names[place], box.translated(-box.width() - 5, 0)
                if not indent:
                    spot = QRectF(box.left() - 3, box.bottom() + 2, box.width() + 6, under)
                font = theme.font(round(14 * zoom), bold=len(name) == 1)
                painter.name(spot, name, font, align=RIGHT if indent else CENTRE)

    def _paint_scale(self, painter: Painter, head: QRectF, limit: float) -> None:
        left = head.right() - 112
        for step in range(-4, 5):
            end = theme.POSITIVE if step > 0 else theme.NEGATIVE
            swatch = QRectF(left + 7 * (step + 4), head.center().y() - 6, 7, 12)
            painter.box(swatch, theme.mix(theme.BACKGROUND, end, abs(step) / 4), 0)
        number, small = f"{limit:.2g}" if limit < 10 else f"{limit:.0f}", theme.font(13)
        painter.text(
            QRectF(left - 64, 0, 60, head.height()), f"−{number}", small, theme.MUTED, RIGHT
        )
        painter.text(
            QRectF(left + 67, 0, 60, head.height()), f"+{number}", small, theme.MUTED, LEFT
        )
