"""What a model has learnt, as a grid of pictures."""

import math

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import LEFT, RIGHT, Painter
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.images import digit_image, limit_of, weight_image
from digitpad.models.base import Pictures

HEAD, GAP, NAME_WIDTH = 26, 6, 18


class Gallery(QWidget, Exportable):
    digit_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.pictures = Pictures("", np.empty((0, 0)), [])
        self._images: list[QImage] = []
        self._limit: float | None = None  # the weight at full colour; None for digits
        self.offer_export()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 110)

    def show_pictures(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self.setAccessibleName(pictures.caption)
        if pictures.images.dtype == np.uint8:
            self._limit, self._images = None, list(map(digit_image, pictures.images))
            self.setToolTip("Click a digit to put it on the pad.")
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self._limit = limit = limit_of(pictures.images)
            self._images = [weight_image(weights, limit) for weights in pictures.images]
            self.setToolTip(
                "Ink on a blue pixel raises the weighted sum; on an orange one, lowers it."
            )
            self.unsetCursor()
        self.update()

    def boxes(self) -> list[QRectF]:
        count, width, height = len(self._images), self.width() + GAP, self.height() - HEAD + GAP

        indent = NAME_WIDTH if any(self.pictures.names) else 0

        def pitch_for(rows: int) -> float:
            return min(width / math.ceil(count / rows) - indent, height / rows)

        if not count:
            return []
        rows = max(range(1, count + 1), key=pitch_for)
        columns, pitch = math.ceil(count / rows), pitch_for(rows)
        across = width / columns
        return [
            QRectF(
                round(i % columns * across + (across - pitch + indent) / 2),
                round(HEAD + i // columns * pitch + (height - rows * pitch) / 2),
                int(pitch - GAP),
                int(pitch - GAP),
            )
            for i in range(count)
        ]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, image in zip(self.boxes(), self.pictures.images, strict=True):
            if self._limit is None and box.contains(event.position()):
                self.digit_clicked.emit(image)

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            head = QRectF(0, 0, self.width(), HEAD - 6)
            painter.text(head, self.pictures.caption, theme.font(15, True), align=LEFT)
            caption_width = painter.fontMetrics().horizontalAdvance(self.pictures.caption)
            if self._limit is not None and caption_width < self.width() - 170:
                self._paint_scale(painter, head, self._limit)
            for box, image, name in zip(
                self.boxes(), self._images, self.pictures.names, strict=True
            ):
                painter.drawImage(box, image)
                painter.box(box, QColor(0, 0, 0, 0), 0, theme.MUTED)
                beside = QRectF(box.left() - NAME_WIDTH, box.top(), NAME_WIDTH, box.height())
                painter.text(beside, name, theme.font(17, True))

    def _paint_scale(self, painter: Painter, head: QRectF, limit: float) -> None:
        left = head.right() - 112
        for step in range(-4, 5):
            end = theme.POSITIVE if step > 0 else theme.NEGATIVE
            swatch = QRectF(left + 7 * (step + 4), head.top() + 4, 7, 12)
            painter.box(swatch, theme.mix(theme.BACKGROUND, end, abs(step) / 4), 0)
        number, small = f"{limit:.2g}" if limit < 10 else f"{limit:.0f}", theme.font(13)
        painter.text(
            QRectF(left - 64, 0, 60, head.height()), f"−{number}", small, theme.MUTED, RIGHT
        )
        painter.text(
            QRectF(left + 67, 0, 60, head.height()), f"+{number}", small, theme.MUTED, LEFT
        )
