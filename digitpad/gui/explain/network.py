"""An MLP as a diagram, lit by the drawing."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QGridLayout

from digitpad.explain.paths import strongest_units
from digitpad.explain.unit_statistics import UnitStatistics
from digitpad.gui import theme
from digitpad.gui.explain.unit import UnitPanel
from digitpad.gui.explain.view import InsideView
from digitpad.gui.explain.wiring import UNITS_SHOWN, Wiring
from digitpad.gui.widgets.basic import STRETCH, Label, column, row
from digitpad.gui.widgets.classes import labels_shown
from digitpad.gui.widgets.figure import divider
from digitpad.gui.widgets.images import as_square, heat_image, input_image
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import CENTRE, RIGHT
from digitpad.gui.widgets.picture import Picture, Pixel
from digitpad.gui.widgets.tile import Tile
from digitpad.gui.widgets.tile_table import Span, TileTable
from digitpad.metrics.counts import percent
from digitpad.models.insides import Unit, Units
from digitpad.state.workspace import Workspace

INPUT_WIDTH, PROBABILITY_WIDTH, PANEL_WIDTH = 84, 62, 204


@dataclass
class UnitChoices:
    chosen: Unit | None = None  # None follows the first layer's strongest unit
    off: frozenset[Unit] = frozenset()
    whole: Units | None = None  # the network that they belong to, with no unit switched off


class NetworkView(InsideView[Units]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("The network's units", workspace)
        self.choices: UnitChoices = workspace.view_state.setdefault("explain.units", UnitChoices())
        self._unit: Unit = (0, 0)  # in the panel
        self._on_show: frozenset[Unit] = frozenset()
        self.layers = TileTable("The hidden layers", heading_height=20)
        self.layers.set_spans([Span(66)], [Span(), Span(20, share=0)])
        self.layers.chosen.connect(self._choose_pixel)
        self.input = Picture("The drawing", has_caption=True)
        self.wiring = Wiring()
        self.wiring.unit_chosen.connect(self._choose)
        self.answer = TileTable("The prediction")
        self.answer.set_spans([Span()], [Span(), Span(42, share=0)])
        self.outputs = TileTable("The probability of each class")
        self.outputs.set_spans([Span(), Span(PROBABILITY_WIDTH, share=0)], [Span()])
        self.panel = UnitPanel(workspace)
        self.panel.unit_chosen.connect(self._choose)
        self.panel.switch.clicked.connect(self._toggle)
        self.panel.shown_off.clicked.connect(self._switch_off_shown)
        self.panel.all_on.clicked.connect(lambda: self._switch_off(frozenset()))
        self._active_key = Label("■")
        self._lay_out()
        listen(self, workspace.explainer.statistics_changed, self.refresh)

    def _lay_out(self) -> None:
        signs = {
            "active": self._active_key,
            "dead": Label("■"),
            "off": Label("■", colour=theme.STROKE),
            "positive": Label("—", bold=True, colour=theme.POSITIVE),
            "negative": Label("—", bold=True, colour=theme.NEGATIVE),
        }
        keys = [row(sign, Label(text, 13), STRETCH, gap=4) for text, sign in signs.items()]
        under = self.input.caption.height()
        self.input.setFixedSize(theme.px(INPUT_WIDTH), theme.px(INPUT_WIDTH) + under)
        inputs = column(STRETCH, self.input, STRETCH, gap=0)
        inputs.insertSpacing(0, under)  # so that the picture itself is in the middle
        grid = QGridLayout()
        grid.setHorizontalSpacing(0)
        grid.setVerticalSpacing(theme.px(4))
        grid.addLayout(column(STRETCH, *keys, STRETCH, gap=1), 0, 0)
        grid.addWidget(self.layers, 0, 1)
        grid.addWidget(self.answer, 0, 2)
        grid.addLayout(inputs, 1, 0)
        grid.addWidget(self.wiring, 1, 1)
        grid.addWidget(self.outputs, 1, 2)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(0, 2)
        grid.setRowStretch(1, 5)
        self.panel.setMinimumWidth(theme.px(PANEL_WIDTH))
        self.setLayout(row((grid, 11), divider(is_vertical=True), (self.panel, 4), gap=8))

    @property
    def statistics(self) -> UnitStatistics | None:
        statistics = self.workspace.explainer.statistics
        if statistics and self.inside and _sizes(statistics.dead) == _sizes(self.inside.h):
            return statistics
        return None  # for a moment, the two can be of different models

    def show_inside(self, inside: Units) -> None:
        choices = self.choices
        if choices.whole and choices.whole.weights[0] is not inside.weights[0]:
            has_same_layers = _sizes(choices.whole.h) == _sizes(inside.h)
            if not (has_same_layers and self.workspace.models.current.in_training):
                choices.chosen, choices.off = None, frozenset()
        choices.whole = inside
        self._switch_off(choices.off)

    def _switch_off(self, units: frozenset[Unit]) -> None:
        self.choices.off = units
        if whole := self.choices.whole:
            super().show_inside(whole.switched_off(units) if units else whole)

    def _switch_off_shown(self) -> None:
        self._switch_off(self.choices.off | self._on_show)

    def _toggle(self) -> None:
        self.choices.chosen = self._unit
        self._switch_off(self.choices.off ^ {self._unit})

    def _choose(self, layer: int, place: int) -> None:
        if self.inside:
            self.choices.chosen = layer, min(place, len(self.inside.h[layer]) - 1)
            self.refresh()

    def _choose_pixel(self, _row: int, layer: int, pixel: Pixel | None) -> None:
        if self.inside:
            down, across = pixel or (0, 0)
            self._choose(layer, down * len(as_square(self.inside.h[layer])) + across)

    def fill(self, inside: Units) -> None:
        shown = strongest_units(inside, UNITS_SHOWN)
        strongest = int(shown[0][inside.h[0][shown[0]].argmax()])
        self._unit = self.choices.chosen or (0, strongest)
        self._on_show = frozenset(
            (layer, place) for layer, places in enumerate(shown) for place in places.tolist()
        )
        labels, statistics = labels_shown(inside.probabilities, inside.digit), self.statistics
        self._active_key.set_colour(self.colour)
        self.input.show_image(input_image(inside.x), self.drawing_caption(inside, "784 pixels"))
        self.wiring.show_paths(inside, shown, labels, self._unit, self.colour)
        self._show_layers(inside, statistics)
        self._show_outputs(inside, labels)
        self._show_answer(inside, len(labels))
        self.panel.show_unit(inside, self._unit, self._unit in self.choices.off, statistics)

    def _show_layers(self, inside: Units, statistics: UnitStatistics | None) -> None:
        """Every unit of a layer is one pixel of a square."""
        headings, pictures, counts = [], [], []
        for layer, h in enumerate(inside.h):
            square = as_square(abs(h))
            image = heat_image(square, square.max(), self.colour)
            dead = np.flatnonzero(statistics.dead[layer]).tolist() if statistics else []
            off = [place for its_layer, place in self.choices.off if its_layer == layer]
            _colour_pixels(image, [*range(len(h), square.size)], theme.CARD)
            _colour_pixels(image, dead, theme.TEXT)
            _colour_pixels(image, off, theme.STROKE)
            picture = Tile(image=image, spoken=f"Layer {layer + 1}", is_clickable=True)
            picture.tip = f"Layer {layer + 1}. Click a cell to see its unit."
            if self._unit[0] == layer:
                picture.marked, picture.mark_colour = divmod(self._unit[1], len(square)), theme.TEXT
            pictures.append(picture)
            headings.append(Tile(f"{len(h):,} × {inside.activations[layer]}", bold=True))
            counts.append(Tile(f"{len(dead):,} dead" if statistics else "", 14, colour=theme.MUTED))
        self.layers.show_tiles([pictures, counts], headings)

    def _show_outputs(self, inside: Units, labels: list[int]) -> None:
        is_short = max(map(len, self.classes.names)) <= 2
        width = theme.px(PROBABILITY_WIDTH + (34 if is_short else 76))
        if self.outputs.maximumWidth() != width:
            self.outputs.setFixedWidth(width)
            self.answer.setFixedWidth(width)
        rows = []
        for label in labels:
            name, p = self.classes[label], float(inside.probabilities[label])
            wins = label == inside.digit and bool(inside.x.any())
            badge = Tile(name, 17 if is_short else 14, True, frame=self.colour, tip=name)
            badge.colour = theme.CARD if wins else theme.TEXT
            badge.fill = theme.mix(theme.CARD, self.colour, 1 if wins else round(p, 1) / 2)
            rows.append([badge, Tile(percent(p), 16, wins, align=RIGHT)])
        self.outputs.show_tiles(rows)

    def _show_answer(self, inside: Units, count: int) -> None:
        name = self.classes[inside.digit] if inside.x.any() else ""
        answer = Tile(name, 56 if len(name) < 3 else 24, True, self.colour, CENTRE)
        remark, whole = Tile(size=14), self.choices.whole
        if self.choices.off and whole:
            remark.note = f"{len(self.choices.off):,} off; was {self.classes[whole.digit]}"
            remark.text = f"at {percent(whole.probabilities.max())}"
            remark.colour = theme.WARNING
        elif count < len(self.classes):
            remark.note, remark.text = f"The {count} likeliest", f"of {len(self.classes)} classes"
            remark.colour = theme.MUTED
        self.answer.show_tiles([[answer], [remark]])


def _sizes(layers: list[np.ndarray]) -> list[int]:
    return [len(layer) for layer in layers]


def _colour_pixels(image: QImage, places: list[int], colour: str) -> None:
    rgb, side = QColor(colour).rgb(), image.width()
    for place in places:
        image.setPixel(place % side, place // side, rgb)
