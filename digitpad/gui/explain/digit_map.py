"""The stored examples on a 2-D map, with the drawing moving through them."""

from collections import deque

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.data.classes import DIGITS, Classes
from digitpad.data.examples import Floats
from digitpad.gui import theme
from digitpad.gui.widgets.painter import Painter, room_of
from digitpad.models.insides import Neighbours

MOST_LINKS = 50
MOST_LETTERS = 60  # more would hide the map, so then only the neighbours' classes are named
NAME_RADIUS = 12


def class_colour(label: int) -> str:
    return theme.DIGIT_COLOURS[label % len(theme.DIGIT_COLOURS)]


class DigitMap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("A map of the stored examples and the drawing")
        self.setToolTip(
            "The map shows only 2 of the 784 dimensions, so the nearest neighbours may not look "
            "nearest."
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.trail: deque[Floats] = deque(maxlen=150)
        self._inside: Neighbours | None = None
        self._classes = DIGITS
        self._low, self._span = np.zeros(2), np.ones(2)
        self._backdrop: QPixmap | None = None

    def show_inside(self, inside: Neighbours, classes: Classes, is_drawn: bool) -> None:
        old = self._inside
        if not (old and old.map_places is inside.map_places and classes == self._classes):
            low, high = inside.map_places.min(axis=0), inside.map_places.max(axis=0)
            margin = 0.04 * (high - low) + 0.1
            self._low, self._span = low - margin, high - low + 2 * margin
            self._backdrop = None
            self.trail.clear()
        self._inside, self._classes = inside, classes
        if not (is_drawn and inside.x.any()):  # only a drawing gets there stroke by stroke
            self.trail.clear()
        if inside.x.any():
            self.trail.append(inside.own_place)
        self.update()

    @property
    def _can_name_all(self) -> bool:
        return sum(map(len, self._classes.names)) <= MOST_LETTERS

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._backdrop = None

    def _pixels(self, places: Floats) -> Floats:
        """What lies off the map is shown at its edge."""
        room = room_of(self)
        shares = ((places - self._low) / self._span).clip(0.01, 0.99).reshape(-1, 2)
        return shares * (room.width(), -room.height()) + (0, room.height())

    def _points(self, places: Floats) -> list[QPointF]:
        return [QPointF(x, y) for x, y in self._pixels(places).tolist()]

    def paintEvent(self, event: QPaintEvent) -> None:
        inside = self._inside
        with Painter(self, theme.ZOOM) as painter:
            if inside is None:
                painter.fillRect(room_of(self), theme.BACKGROUND)
                return
            sharpness = painter.deviceTransform().m11()
            if not self._backdrop or self._backdrop.devicePixelRatio() != sharpness:
                self._backdrop = self._stored_examples(inside, sharpness)
            painter.drawPixmap(0, 0, self._backdrop)
            if inside.x.any():
                self._paint_drawing(painter, inside)

    def _paint_drawing(self, painter: Painter, inside: Neighbours) -> None:
        painter.polyline(self._points(np.array(self.trail)), theme.WARNING)
        [own] = self._points(inside.own_place)
        others = self._points(inside.places[:MOST_LINKS])
        for place in others:
            painter.line(own, place, theme.TEXT, 2 if len(others) < 12 else 1)
        for place, label in zip(others, inside.labels.tolist(), strict=False):
            painter.disc(place, 6, class_colour(label), theme.TEXT)
        if not self._can_name_all:
            self._paint_names(painter, inside, np.unique(inside.labels[:4]).tolist())
        painter.disc(own, 9, theme.STROKE, theme.TEXT, 2.5)

    def _stored_examples(self, inside: Neighbours, sharpness: float) -> QPixmap:
        pixmap = QPixmap((room_of(self).size() * sharpness).toSize())
        pixmap.setDevicePixelRatio(sharpness)
        pixmap.fill(theme.BACKGROUND)
        labels = np.unique(inside.map_labels).tolist()
        with Painter(pixmap) as painter:
            for label in labels:
                faint = theme.mix(theme.BACKGROUND, class_colour(label), 0.6)
                painter.dots(self._points(inside.map_places[inside.map_labels == label]), faint, 4)
            if self._can_name_all:
                self._paint_names(painter, inside, labels)
        return pixmap

    def _paint_names(self, painter: Painter, inside: Neighbours, labels: list[int]) -> None:
        """Each in the middle of its class."""
        groups = {label: inside.map_places[inside.map_labels == label] for label in labels}
        middles = {label: np.median(own, axis=0) for label, own in groups.items() if len(own)}
        if not middles:
            return
        places = _apart(self._pixels(np.array([*middles.values()])))
        for label, (x, y) in zip(middles, places.tolist(), strict=True):
            name = self._classes[label]
            font = theme.font(17 if len(name) == 1 else 13, True)
            painter.setFont(font)
            width = min(100, painter.fontMetrics().horizontalAdvance(name) + 14)
            width = max(2 * NAME_RADIUS, width)
            box = QRectF(x - width / 2, y - NAME_RADIUS, width, 2 * NAME_RADIUS)
            box.moveLeft(max(2, min(box.left(), room_of(self).width() - width - 2)))
            painter.box(box, theme.CARD, NAME_RADIUS, class_colour(label), 3)
            painter.name(box.adjusted(4, 0, -4, 0), name, font)


def _apart(places: Floats) -> Floats:
    """Nudged until no name covers the middle of another."""
    for _ in range(20):
        away = places[:, None] - places
        distances = np.linalg.norm(away, axis=2, keepdims=True)
        overlaps = (2.3 * NAME_RADIUS - distances).clip(0)
        places = places + (away / np.maximum(distances, 0.1) * overlaps / 4).sum(axis=1)
    return places
