"""A CNN, layer by layer: its filters, and where each one fires on the drawing."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QImage

from digitpad.data.examples import Floats
from digitpad.gui import theme
from digitpad.gui.explain.view import InsideView
from digitpad.gui.widgets.basic import column, row
from digitpad.gui.widgets.figure import caption
from digitpad.gui.widgets.images import as_square, glow_image, input_image, limit_of, weight_image
from digitpad.gui.widgets.numbers import number
from digitpad.gui.widgets.picture import Picture
from digitpad.gui.widgets.tile import Tile
from digitpad.gui.widgets.tile_grid import TileGrid
from digitpad.gui.widgets.tile_table import Span, TileTable
from digitpad.metrics.counts import percent
from digitpad.models.insides import FeatureMaps
from digitpad.state.workspace import Workspace

MAP_TIP = "The map is bright where this filter detects its pattern. Click to enlarge it."
WEIGHTS_TIP = (
    "The filter responds most where the inputs are high under its blue weights and low under its "
    "orange ones."
)


def mosaic(tiles: np.ndarray, gap: float) -> np.ndarray:
    """(n, side, side) in a square, with lines of the value `gap` between them."""
    across, side = math.ceil(math.sqrt(len(tiles))), tiles.shape[1] + 1
    padded = np.full((across * across, side, side), gap, tiles.dtype)
    padded[: len(tiles), :-1, :-1] = tiles
    square = padded.reshape(across, across, side, side).swapaxes(1, 2).reshape(across * side, -1)
    return square[:-1, :-1]


@dataclass
class MapChoice:
    layer: int = 0
    filter: int | None = None  # None follows the map that fires most


class FeatureMapsView(InsideView[FeatureMaps]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Filters and feature maps", workspace)
        self.choice: MapChoice = workspace.view_state.setdefault("explain.maps", MapChoice())
        self._filters: Floats | None = None  # of the first layer
        self._filter_images: list[QImage] = []
        self._weights: Floats = np.empty(0)  # of the filter that is enlarged
        self.stages = TileTable("From the drawing to the prediction")
        self.stages.chosen.connect(self._open_layer)
        self.layer_title = caption(size=19, bold=True)
        self.grid = TileGrid("The layer's feature maps")
        self.grid.place_chosen.connect(self._open_filter)
        self.filter_title = caption(size=19, bold=True)
        self.weights = Picture("The filter's weights", WEIGHTS_TIP, is_centred=False)
        self.about_weights = caption(size=14, lines=2)
        self.map = Picture("The filter's feature map", has_caption=True, is_centred=False)
        layer = column(self.layer_title, (self.grid, 1), gap=4)
        chosen = column(
            self.filter_title,
            (self.weights, 6),
            self.about_weights,
            (self.map, 7),
            gap=4,
        )
        self.setLayout(column((self.stages, 3), (row((layer, 7), (chosen, 2), gap=14), 10), gap=6))

    def _open_layer(self, _row: int, place: int) -> None:
        self.choice.layer = place // 2 - 1  # arrows stand between, and the drawing comes first
        self.choice.filter = None
        self.refresh()

    def _open_filter(self, place: int) -> None:
        self.choice.filter = place
        self.refresh()

    def fill(self, inside: FeatureMaps) -> None:
        layer = self.choice.layer = min(self.choice.layer, len(inside.maps) - 1)
        maps = inside.maps[layer]
        chosen = self.choice.filter
        if chosen is None or chosen >= len(maps):
            chosen = int(maps.max(axis=(1, 2)).argmax())
        limits = [0.7 * limit_of(each) for each in inside.maps]
        self._show_stages(inside, limits)
        self._show_layer(inside, layer, chosen, limits[layer])
        self._show_filter(inside, layer, chosen, limits[layer])

    def _show_stages(self, inside: FeatureMaps, limits: list[float]) -> None:
        drawing = Tile(image=input_image(inside.x), spoken="The drawing")
        stages = [(drawing, Tile(self.drawing_caption(inside)))]
        for layer, (maps, limit) in enumerate(zip(inside.maps, limits, strict=True)):
            busiest = maps[np.sort(np.argsort(-maps.sum(axis=(1, 2)))[:4])]
            is_open, tip = layer == self.choice.layer, f"Click to open layer {layer + 1}."
            picture = Tile(spoken=f"Layer {layer + 1}", tip=tip, is_clickable=True, frame_width=4)
            picture.image = glow_image(mosaic(busiest, limit / 6), limit)
            picture.frame = theme.STROKE if is_open else ""
            count, height, width = maps.shape
            text = f"{count} {'map' if count == 1 else 'maps'}, {height}×{width}"
            stages.append((picture, Tile(text, bold=is_open, tip=tip, is_clickable=True)))
        dense = glow_image(as_square(inside.dense), inside.dense.max())
        units = Tile(f"{len(inside.dense)} units")
        stages.append((Tile(image=dense, spoken="The dense layer"), units))
        if inside.x.any():
            name = self.classes[inside.digit]
            answer = Tile(name, 56 if len(name) < 3 else 22, True, self.colour)
            stages.append((answer, Tile(percent(inside.probabilities.max()), 16, True)))
        else:
            stages.append((Tile(), Tile()))
        pictures, captions, spans = [], [], []
        for picture, text_tile in stages:
            pictures += [Tile("→", 22, colour=theme.MUTED, spoken="then"), picture]
            captions += [Tile(), text_tile]
            spans += [Span(22, share=0), Span(share=1.3 if picture.is_clickable else 1)]
        self.stages.set_spans(spans[1:], [Span(), Span(22, share=0)])
        self.stages.show_tiles([pictures[1:], captions[1:]])

    def _show_layer(self, inside: FeatureMaps, layer: int, chosen: int, limit: float) -> None:
        title = "filters and their feature maps" if layer == 0 else "feature maps"
        self.layer_title.setText(f"Layer {layer + 1}: {title}")
        self.layer_title.set_colour(self.colour)
        count, side, _ = inside.maps[layer].shape
        # Colouring the maps as one tall picture is much quicker than one by one.
        strip = glow_image(inside.maps[layer].reshape(-1, side), limit)
        tiles = []
        for place in range(count):
            image = strip.copy(0, place * side, side, side)
            tile = Tile(image=image, spoken=f"Filter {place + 1}", tip=MAP_TIP, is_clickable=True)
            if layer == 0:
                tile.inset = self._first_filters(inside.filters[0])[place]
            tiles.append(tile)
        tiles[chosen].frame = theme.STROKE
        self.grid.show_list(tiles)

    def _first_filters(self, filters: Floats) -> list[QImage]:
        if filters is not self._filters:
            limit = limit_of(filters)
            self._filters = filters
            self._filter_images = [weight_image(weights, limit) for weights in filters[:, 0]]
        return self._filter_images

    def _show_filter(self, inside: FeatureMaps, layer: int, chosen: int, limit: float) -> None:
        weights, values = inside.filters[layer][chosen], inside.maps[layer][chosen]
        self.filter_title.setText(f"Filter {chosen + 1}")
        self.filter_title.set_colour(self.colour)
        if not np.array_equal(weights, self._weights):
            self._weights = weights
            self.weights.show_image(weight_image(mosaic(weights, 0), limit_of(weights)))
        size = "×".join(map(str, weights.shape[1:]))
        source = f"each map of layer {layer}" if layer else "the pixels"
        self.about_weights.setText(f"{size} weights on {source}")
        self.map.show_image(glow_image(values, limit), f"Feature map, max {number(values.max())}")
