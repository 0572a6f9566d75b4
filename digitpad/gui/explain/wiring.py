"""The picture of a network's strongest units and the links between them."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.data.examples import Integers
from digitpad.explain.paths import strongest_links
from digitpad.gui import theme
from digitpad.gui.widgets.numbers import number
from digitpad.gui.widgets.painter import Painter, room_of
from digitpad.models.insides import Unit, Units

UNITS_SHOWN, LINKS_SHOWN = 8, 16
LARGEST_RADIUS = 18

Places = dict[int, QPointF]  # of one layer's units that are on show


class Wiring(QWidget):
    """The inputs are at the middle of its left edge, and the outputs along its right edge."""

    unit_chosen = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The strongest paths through the network")
        self.setToolTip(
            "The units that contribute most to the prediction, with their activations. Click a "
            "unit to inspect it."
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self._inside: Units | None = None
        self._shown: list[Integers] = []
        self._chosen: Unit = (0, 0)
        self._colour = ""

    def show_paths(
        self, inside: Units, shown: list[Integers], labels: list[int], chosen: Unit, colour: str
    ) -> None:
        """`shown` has each hidden layer's units, and `labels` the outputs."""
        self._inside = replace(
            inside,
            weights=[*inside.weights[:-1], inside.weights[-1][labels]],
            probabilities=inside.probabilities[labels],
            digit=labels.index(inside.digit),
        )
        self._shown, self._chosen, self._colour = shown, chosen, colour
        self.update()

    def _spread(self, x: float, units: list[int]) -> Places:
        pitch = self.height() // len(units) / theme.ZOOM  # whole pixels, like the outputs' rows
        return {unit: QPointF(x, (place + 0.5) * pitch) for place, unit in enumerate(units)}

    def places(self) -> list[Places]:
        """Before zooming."""
        width, layers = room_of(self).width(), len(self._shown)
        return [
            self._spread((layer + 0.5) * width / layers, units.tolist())
            for layer, units in enumerate(self._shown)
        ]

    def _radius(self) -> float:
        room = room_of(self)
        across = 0.4 * room.width() / max(1, len(self._shown))
        return min(LARGEST_RADIUS, across, 0.46 * room.height() / UNITS_SHOWN)

    def _unit_at(self, position: QPointF) -> Unit | None:
        point, radius = position / theme.ZOOM, self._radius()
        for layer, places in enumerate(self.places()):
            for unit, place in places.items():
                if max(abs(point.x() - place.x()), abs(point.y() - place.y())) <= radius:
                    return layer, unit
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._unit_at(event.position()):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.unsetCursor()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        unit = self._unit_at(event.position())
        if unit and event.button() == Qt.MouseButton.LeftButton:
            self.unit_chosen.emit(*unit)

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self, theme.ZOOM) as painter:
            painter.fillRect(room_of(self).adjusted(0, 0, 1, 1), theme.CARD)
            if self._inside:
                places = self.places()
                self._paint_links(painter, self._inside, places)
                for layer, own in enumerate(places):
                    self._paint_units(painter, self._inside, layer, own)

    def _paint_links(self, painter: Painter, inside: Units, hidden: list[Places]) -> None:
        room = room_of(self)
        places = [*hidden, self._spread(room.width(), [*range(len(inside.probabilities))])]
        for place in places[0].values():
            painter.line(QPointF(0, room.center().y()), place, theme.FAINT_INK)
        most = max(UNITS_SHOWN, min(LINKS_SHOWN, 60 // len(hidden)))
        for layer, links in enumerate(strongest_links(inside, self._shown, most)):
            into_answer = max((abs(k.term) for k in links if k.target == inside.digit), default=1)
            for link in links:
                decides = layer == len(hidden) - 1 and link.target == inside.digit
                strongest = into_answer if decides else abs(links[-1].term)
                strength = round(abs(link.term) / strongest, 1)
                sign = theme.POSITIVE if link.term > 0 else theme.NEGATIVE
                colour = theme.mix(theme.CARD, sign, 0.3 + 0.7 * strength)
                start, end = places[layer][link.source], places[layer + 1][link.target]
                painter.line(start, end, colour, 0.8 + 3.5 * strength)

    def _paint_units(self, painter: Painter, inside: Units, layer: int, places: Places) -> None:
        largest = float(abs(inside.h[layer]).max()) or 1
        radius = self._radius()
        font = theme.font(13 if radius >= 16 else 11, True)
        for unit, place in places.items():
            h = float(inside.h[layer][unit])
            share = round(abs(h) / largest, 1)
            fill = theme.mix(theme.CARD, self._colour, share * 0.55 if share < 0.6 else 1)
            if self._chosen == (layer, unit):
                painter.disc(place, radius, fill, theme.STROKE, 4)
            else:
                painter.disc(place, radius, fill, self._colour, 1.5)
            if radius >= 13:
                box = QRectF(place.x() - radius, place.y() - radius, 2 * radius, 2 * radius)
                painter.text(box, number(h, 1 if abs(h) < 100 else 0), font, theme.ink_on(fill))
