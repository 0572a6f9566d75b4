"""A diagram of a network: its units, their connections, and any numbers on them."""

from collections.abc import Sequence
from itertools import pairwise, product

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF

from digitpad.gui import theme
from digitpad.gui.lessons.panel import TEXT_SIZE, PanelView
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.painter import CENTRE, LEFT, Painter
from digitpad.lessons.network import Label, Layer, Network, Unit

PITCH = 1.25  # from line to line, in type sizes
UNIT_WIDTH, WEIGHT_WIDTH = 5.9, 7.2  # for units and connections with numbers, in type sizes
CROSSING = 0.31  # how far along a slanting connection its label is, so that two do not meet


class NetworkView(PanelView[Network], Exportable):
    largest = 15

    def __init__(self) -> None:
        super().__init__("Network")
        self.offer_export()

    def spoken(self) -> str:
        layers = self.panel.layers
        labels = [label.text for layer in layers for unit in layer.units for label in unit.labels]
        return ", ".join([self.panel.title, *(layer.name for layer in layers), *labels])

    def fits(self, size: int) -> bool:
        layers = self.panel.layers
        names = QFontMetricsF(theme.font(size)).horizontalAdvance
        width = sum(
            max(names(layer.name) + size / 2, UNIT_WIDTH * size * bool(layer.units[0].labels))
            + WEIGHT_WIDTH * size * bool(layer.weights)
            for layer in layers
        )
        lines = max(sum(len(unit.labels) + 0.7 for unit in layer.units) for layer in layers)
        return width <= self.width() and (1 + lines) * PITCH * size <= self.height()

    def paint(self, painter: Painter, size: int) -> None:
        layers, room = self.panel.layers, QRectF(self.rect()).adjusted(2, 2, -2, -PITCH * size)
        if self.panel.title:
            head = QRectF(0, 0, self.width(), 21 * self.zoom)
            painter.name(
                head, self.panel.title, theme.font(round(TEXT_SIZE * self.zoom), True), align=LEFT
            )
            room.setTop(head.bottom() + 4)
        boxes = [self._boxes(place, room, size) for place in range(len(layers))]
        for (before, starts), (layer, ends) in pairwise(zip(layers, boxes, strict=True)):
            self._connect(painter, before, starts, layer, ends, size)
        for layer, own in zip(layers, boxes, strict=True):
            for unit, box in zip(layer.units, own, strict=True):
                self._paint_unit(painter, unit, box, size)
            middle = own[0].center().x()
            if layer.is_abridged:
                gap = (own[-1].center() + own[-2].center()).y() / 2
                dots = [QPointF(middle, gap + n * size / 3) for n in (-1, 0, 1)]
                painter.dots(dots, theme.TEXT, size / 6)
            foot = QRectF(middle, room.bottom(), 0, PITCH * size)
            flags = CENTRE | Qt.TextFlag.TextDontClip
            painter.text(foot, layer.name, theme.font(size), theme.MUTED, flags)

    def _boxes(self, place: int, room: QRectF, size: int) -> list[QRectF]:
        """Where the units of a layer are."""
        layers = self.panel.layers
        layer = layers[place]
        if lines := len(layer.units[0].labels):
            shape = QSizeF(UNIT_WIDTH * size, (lines + 0.4) * PITCH * size)
            tallest = (max(len(each.units[0].labels) for each in layers) + 0.4) * PITCH * size
            edge, pitch = shape.width() / 2, (room.height() - tallest) / (len(layer.units) - 1)
        else:
            pitch = room.height() / max(len(each.units) + each.is_abridged for each in layers)
            side = min(0.72 * pitch, 1.5 * size)
            shape, edge = QSizeF(side, side), size
        x = room.left() + edge + (room.width() - 2 * edge) * place / (len(layers) - 1)
        slots = list(range(len(layer.units)))
        slots[-1] += layer.is_abridged  # the dots stand before the last unit
        boxes = [QRectF(QPointF(), shape) for _ in slots]
        for box, slot in zip(boxes, slots, strict=True):
            box.moveCenter(QPointF(x, room.center().y() + (slot - slots[-1] / 2) * pitch))
        return boxes

    def _connect(
        self,
        painter: Painter,
        before: Layer,
        starts: list[QRectF],
        layer: Layer,
        ends: list[QRectF],
        size: int,
    ) -> None:
        spots = {}
        for i, j in product(range(len(starts)), range(len(ends))):
            if not (before.units[i].is_dropped or layer.units[j].is_dropped):
                start = QPointF(starts[i].right(), starts[i].center().y())
                end = QPointF(ends[j].left(), ends[j].center().y())
                painter.line(
                    start, end, theme.MUTED if layer.weights else theme.FAINT_INK, self.zoom
                )
                spots[i, j] = start + (end - start) * (0.5 if i == j else CROSSING)
        for (i, j), labels in layer.weights.items():
            width = QFontMetricsF(theme.number_font(size)).horizontalAdvance
            box = QRectF(0, 0, max(width(each.text) for each in labels) + 8, 0)
            box.setHeight(len(labels) * PITCH * size)
            box.moveCenter(spots[i, j])
            painter.box(box.adjusted(-2, -2, 2, 2), theme.CARD, 5, theme.LINE)
            self._paint_labels(painter, labels, box, size)

    def _paint_unit(self, painter: Painter, unit: Unit, box: QRectF, size: int) -> None:
        centre, radius, pen = box.center(), box.width() / 2, 1.5 * self.zoom
        if unit.labels:
            painter.box(box, theme.CARD, size / 2, theme.ACCENT, pen)
            self._paint_labels(painter, unit.labels, box.adjusted(4, 0, -4, 0), size)
        elif unit.is_dropped:
            painter.disc(centre, radius, theme.CARD, theme.FAINT_INK, pen)
            for reach in (QPointF(radius, radius) * 0.55, QPointF(radius, -radius) * 0.55):
                painter.line(centre - reach, centre + reach, theme.MISTAKE, 1.3 * pen)
        else:
            painter.disc(centre, radius, theme.SELECTED, theme.ACCENT, pen)

    def _paint_labels(
        self, painter: Painter, labels: Sequence[Label], box: QRectF, size: int
    ) -> None:
        pitch = PITCH * size
        line = QRectF(box.left(), box.center().y() - pitch * len(labels) / 2, box.width(), pitch)
        for label in labels:
            if label.is_marked:
                painter.box(line, theme.WARNING_FILL)
            flags = CENTRE | Qt.TextFlag.TextDontClip
            font = theme.number_font(size)
            painter.text(line, label.text, font, theme.colour(label.colour), flags)
            line.translate(0, pitch)
