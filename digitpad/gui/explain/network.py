"""An MLP as a diagram, lit by the drawing."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage

from digitpad.data.examples import CLASSES, Integers
from digitpad.explain.paths import strongest_links, strongest_units
from digitpad.explain.unit_statistics import UnitStatistics
from digitpad.gui import theme
from digitpad.gui.explain.unit import paint_unit
from digitpad.gui.explain.view import InsideView
from digitpad.gui.widgets.figure import cell_at, cell_box, number
from digitpad.gui.widgets.images import as_square, heat_image, input_image
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import LEFT, RIGHT, Painter
from digitpad.metrics.counts import percent
from digitpad.models.insides import Unit, Units
from digitpad.state.workspace import Workspace

UNITS_SHOWN, LINKS_SHOWN = 8, 16
INPUT = QRectF(0, 268, 84, 84)
FIRST_X, OUTPUT_X, TOP, BOTTOM = 70, 482, 150, 500

Places = dict[int, QPointF]  # of one layer's units that are on show


def _spread(x: float, units: list[int]) -> Places:
    pitch = (BOTTOM - TOP) / len(units)
    return {unit: QPointF(x, TOP + (i + 0.5) * pitch) for i, unit in enumerate(units)}


class NetworkView(InsideView[Units]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("The network's units", workspace)
        self.chosen: Unit | None = None
        self.off: frozenset[Unit] = frozenset()
        self._whole: Units | None = None  # with no unit switched off
        listen(self, workspace.explainer.statistics_changed, self.update)

    @property
    def statistics(self) -> UnitStatistics | None:
        explainer = self.workspace.explainer
        statistics, inside = explainer.statistics, self.inside
        fits = statistics and inside and [*map(len, statistics.dead)] == [*map(len, inside.h)]
        return statistics if fits else None  # for a moment, the two can be of different models

    def show_inside(self, inside: Units) -> None:
        if (before := self._whole) and before.weights[0] is not inside.weights[0]:
            same_layers = [*map(len, before.h)] == [*map(len, inside.h)]
            if not (same_layers and self.workspace.models.current.in_training):
                self.chosen, self.off = None, frozenset()
        self._whole = inside
        self.switch_off(self.off)

    def toggle(self, unit: Unit) -> None:
        self.chosen = unit
        self.switch_off(self.off ^ {unit})

    def switch_off(self, units: frozenset[Unit]) -> None:
        assert self._whole
        self.off = units
        super().show_inside(self._whole.switched_off(units) if units else self._whole)

    def paint_inside(self, painter: Painter, inside: Units) -> None:
        assert self._whole
        shown = strongest_units(inside, UNITS_SHOWN)
        pitch = (OUTPUT_X - FIRST_X - 70) / len(shown)
        xs = [FIRST_X + 20 + (layer + 0.5) * pitch for layer in range(len(shown))]
        places = [_spread(x, units.tolist()) for x, units in zip(xs, shown, strict=True)]
        outputs = _spread(OUTPUT_X, [*range(CLASSES)])
        chosen = self.chosen or (0, int(shown[0][inside.h[0][shown[0]].argmax()]))
        self._paint_links(painter, inside, shown, [*places, outputs])
        painter.drawImage(INPUT, input_image(inside.x))
        caption = "784 pixels" if inside.x.any() else "Draw a digit"
        painter.text(INPUT.adjusted(-4, 84, 6, 24), caption, theme.font(15))
        for layer, x in enumerate(xs):
            self._paint_layer(painter, inside, layer, x, pitch, chosen)
            self._paint_units(painter, inside, layer, places[layer], min(18, 0.4 * pitch), chosen)
        self._paint_outputs(painter, inside, self._whole, outputs)
        self._paint_key(painter)
        on_show = frozenset((layer, u) for layer, units in enumerate(places) for u in units)
        paint_unit(self, painter, inside, chosen, on_show)

    def _paint_links(
        self, painter: Painter, inside: Units, shown: list[Integers], places: list[Places]
    ) -> None:
        for place in places[0].values():
            painter.line(QPointF(INPUT.right(), INPUT.center().y()), place, theme.FAINT_INK)
        most = max(UNITS_SHOWN, min(LINKS_SHOWN, 60 // len(shown)))
        for layer, links in enumerate(strongest_links(inside, shown, most)):
            into_answer = max((abs(k.term) for k in links if k.target == inside.digit), default=1)
            for link in links:
                decides = layer == len(shown) - 1 and link.target == inside.digit
                strength = round(
                    abs(link.term) / (into_answer if decides else abs(links[-1].term)), 1
                )
                sign = theme.POSITIVE if link.term > 0 else theme.NEGATIVE
                colour = theme.mix(theme.CARD, sign, 0.3 + 0.7 * strength)
                ends = places[layer][link.source], places[layer + 1][link.target]
                painter.line(*ends, colour, 0.8 + 3.5 * strength)

    def _paint_layer(
        self, painter: Painter, inside: Units, layer: int, x: float, pitch: float, chosen: Unit
    ) -> None:
        """Every unit of the layer, as one cell of a square."""
        h, size = inside.h[layer], min(100, pitch - 4)
        box = QRectF(round(x - size / 2), 22 + (100 - size) // 2, int(size), int(size))
        square, statistics = as_square(abs(h)), self.statistics
        image, side = heat_image(square, square.max(), self.colour), len(square)
        dead = np.flatnonzero(statistics.dead[layer]).tolist() if statistics else []
        _mark(image, [*range(len(h), side * side)], theme.CARD)
        _mark(image, dead, theme.TEXT)
        _mark(image, [unit for its_layer, unit in self.off if its_layer == layer], theme.STROKE)
        painter.drawImage(box, image)
        if chosen[0] == layer:
            painter.frame(cell_box(box, divmod(chosen[1], side), side), theme.TEXT, 2)
        about = f"{len(h):,} × {inside.activations[layer]}"
        counted = f"{len(dead):,} dead" if statistics else ""
        if pitch >= 100:
            painter.text(QRectF(x - 70, 0, 140, 20), about, theme.font(15, True))
            text = self.said(("dead", layer), counted)
            painter.text(QRectF(x - 70, 124, 140, 20), text, theme.font(14), theme.MUTED)

        def choose() -> None:
            if (cell := cell_at(box, self.pointer, side)) and (u := cell[0] * side + cell[1]) < len(
                h
            ):
                self.chosen = (layer, u)

        tip = (
            f"Layer {layer + 1}: {about}. {counted and counted + '. '}Click a cell to see its unit."
        )
        self.spot(("layer", layer), box, tip, choose)

    def _paint_units(
        self, painter: Painter, inside: Units, layer: int, at: Places, radius: float, chosen: Unit
    ) -> None:
        largest = float(abs(inside.h[layer]).max()) or 1
        for unit, place in at.items():
            h, is_chosen = float(inside.h[layer][unit]), chosen == (layer, unit)
            share = round(abs(h) / largest, 1)
            fill = theme.mix(theme.CARD, self.colour, share * 0.55 if share < 0.6 else 1)
            painter.disc(
                place, radius, fill, *((theme.STROKE, 4) if is_chosen else (self.colour, 1.5))
            )
            box = QRectF(place.x() - radius, place.y() - radius, 2 * radius, 2 * radius)
            if radius >= 15:
                ink = theme.ink_on(fill)
                painter.text(box, number(h, 1 if abs(h) < 100 else 0), theme.font(13, True), ink)
            tip = "One of the units that weigh most in the answer, with its value. Click to see it."
            self.spot((layer, unit), box, tip, partial(setattr, self, "chosen", (layer, unit)))

    def _paint_outputs(self, painter: Painter, inside: Units, whole: Units, at: Places) -> None:
        for digit, place in at.items():
            p, wins = float(inside.probabilities[digit]), digit == inside.digit and inside.x.any()
            fill = self.colour if wins else theme.mix(theme.CARD, self.colour, round(p, 1) / 2)
            painter.disc(place, 15, fill, self.colour, 1.5)
            box = QRectF(place.x() - 15, place.y() - 15, 30, 30)
            painter.text(box, str(digit), theme.font(18, True), theme.CARD if wins else theme.TEXT)
            self.spot(("output", digit), box, self.classes[digit] * self.classes.are_named)
            text = self.said(("probability", digit), percent(p))
            painter.text(
                box.adjusted(30, 0, 68, 0), text, theme.number_font(16, bool(wins)), align=RIGHT
            )
        if inside.x.any():
            answer = self.said("answer", self.classes[inside.digit])
            painter.name(QRectF(470, 30, 100, 66), answer, theme.font(60, True), self.colour)
        if self.off:
            name, sure = self.classes[whole.digit], percent(whole.probabilities.max())
            was = f"{len(self.off):,} off; was {name}\nat {sure}"
            painter.text(
                QRectF(450, 96, 130, 44), self.said("was", was), theme.font(15), theme.WARNING
            )

    def _paint_key(self, painter: Painter) -> None:
        keys = {"active": self.colour, "dead": theme.TEXT, "off": theme.STROKE}
        for place, (text, colour) in enumerate(keys.items()):
            painter.fillRect(QRectF(0, 44 + 20 * place, 12, 12), colour)
            painter.text(QRectF(17, 40 + 20 * place, 60, 20), text, theme.font(14), align=LEFT)
        for place, (text, colour) in enumerate(
            {"— adds": theme.POSITIVE, "— takes": theme.NEGATIVE}.items()
        ):
            painter.text(
                QRectF(0, 456 + 20 * place, 80, 20), text, theme.font(14, True), colour, LEFT
            )


def _mark(image: QImage, units: list[int], colour: str) -> None:
    rgb, side = QColor(colour).rgb(), image.width()
    for unit in units:
        image.setPixel(unit % side, unit // side, rgb)
