"""The stored digits on a 2-D map, with the drawing moving through them."""

from collections import deque

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPixmap

from digitpad.data.classes import Classes
from digitpad.data.examples import Floats
from digitpad.gui import theme
from digitpad.gui.widgets.painter import LEFT, RIGHT, Painter
from digitpad.models.insides import Neighbours

MAP = QRectF(440, 24, 368, 412)
MOST_LINKS = 50
NAME_RADIUS = 12


class DigitMap:
    """For one set of stored digits."""

    def __init__(self, inside: Neighbours, classes: Classes) -> None:
        self.classes = classes
        self.places, self._labels = inside.map_places, inside.map_labels
        self.trail: deque[Floats] = deque(maxlen=150)
        low, high = self.places.min(axis=0), self.places.max(axis=0)
        margin = 0.04 * (high - low) + 0.1
        self._low, self._span = low - margin, high - low + 2 * margin
        self._backdrop: QPixmap | None = None

    def _pixels(self, places: Floats) -> Floats:
        """What lies off the map is shown at its edge."""
        shares = ((places - self._low) / self._span).clip(0.01, 0.99).reshape(-1, 2)
        return shares * (MAP.width(), -MAP.height()) + (MAP.left(), MAP.bottom())

    def points(self, places: Floats) -> list[QPointF]:
        return [QPointF(x, y) for x, y in self._pixels(places).tolist()]

    def paint(self, painter: Painter, inside: Neighbours) -> None:
        head = QRectF(MAP.left(), 0, MAP.width(), 22)
        title = f"A map of {len(self._labels):,} stored {self.classes.noun}s"
        painter.text(head, title, theme.font(14, True), align=LEFT)
        painter.text(head, "your drawing", theme.font(14), align=RIGHT)
        painter.disc(QPointF(MAP.right() - 98, 11), 6, theme.STROKE, theme.TEXT, 2)
        axes = "principal axis 1 →      principal axis 2 ↑"
        painter.text(MAP.adjusted(0, MAP.height(), 0, 22), axes, theme.font(14), theme.MUTED)
        sharpness = painter.deviceTransform().m11()
        if not self._backdrop or self._backdrop.devicePixelRatio() != sharpness:
            self._backdrop = self._stored_digits(sharpness)
        painter.drawPixmap(MAP.topLeft(), self._backdrop)
        if not inside.x.any():
            return
        painter.polyline(self.points(np.array(self.trail)), theme.WARNING)
        [own], others = self.points(inside.own_place), self.points(inside.places[:MOST_LINKS])
        for place in others:
            painter.line(own, place, theme.TEXT, 2 if len(others) < 12 else 1)
        for place, label in zip(others, inside.labels.tolist(), strict=False):
            painter.disc(place, 6, theme.DIGIT_COLOURS[label], theme.TEXT)
        painter.disc(own, 9, theme.STROKE, theme.TEXT, 2.5)

    def _stored_digits(self, sharpness: float) -> QPixmap:
        pixmap = QPixmap((MAP.size() * sharpness).toSize())
        pixmap.setDevicePixelRatio(sharpness)
        pixmap.fill(theme.BACKGROUND)
        digits = {d: self.places[self._labels == d] for d in np.unique(self._labels).tolist()}
        middles = self._pixels(np.array([np.median(p, axis=0) for p in digits.values()]))
        with Painter(pixmap) as painter:
            painter.translate(-MAP.topLeft())
            for digit, places in digits.items():
                faint = theme.mix(theme.BACKGROUND, theme.DIGIT_COLOURS[digit], 0.6)
                painter.dots(self.points(places), faint, 4)
            for digit, (x, y) in zip(digits, _apart(middles).tolist(), strict=True):
                colour = theme.DIGIT_COLOURS[digit]
                painter.disc(QPointF(x, y), NAME_RADIUS, theme.CARD, colour, 3)
                painter.text(QRectF(x - 12, y - 12, 24, 24), str(digit), theme.font(17, True))
                if self.classes.are_named:
                    under = QRectF(x - 40, y + NAME_RADIUS, 80, 17)
                    painter.name(under, self.classes[digit], theme.font(13, True))
        return pixmap


def _apart(places: Floats) -> Floats:
    """Nudged until no name covers another."""
    for _ in range(20):
        away = places[:, None] - places
        distances = np.linalg.norm(away, axis=2, keepdims=True)
        overlaps = (2.3 * NAME_RADIUS - distances).clip(0)
        places = places + (away / np.maximum(distances, 0.1) * overlaps / 4).sum(axis=1)
    return places
