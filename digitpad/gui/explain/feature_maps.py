"""A CNN, layer by layer: its filters, and where each one fires on the drawing."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from digitpad.gui import theme
from digitpad.gui.explain.view import InsideView
from digitpad.gui.widgets.figure import number
from digitpad.gui.widgets.images import as_square, glow_image, input_image, limit_of, weight_image
from digitpad.gui.widgets.painter import LEFT, WRAPPED, Painter
from digitpad.metrics.counts import percent
from digitpad.models.insides import FeatureMaps
from digitpad.state.workspace import Workspace

STAGE, STAGE_PITCH = 84, 143
GRID = QRectF(0, 158, 580, 342)
X, WIDTH = 600, 208


def mosaic(tiles: np.ndarray, gap: float) -> np.ndarray:
    """(n, side, side) in a square, with lines of the value `gap` between them."""
    across, side = math.ceil(math.sqrt(len(tiles))), tiles.shape[1] + 1
    padded = np.full((across * across, side, side), gap, tiles.dtype)
    padded[: len(tiles), :-1, :-1] = tiles
    return (
        padded.reshape(across, across, side, side)
        .swapaxes(1, 2)
        .reshape(across * side, -1)[:-1, :-1]
    )


class FeatureMapsView(InsideView[FeatureMaps]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Filters and feature maps", workspace)
        self.layer = 0
        self.chosen: int | None = None  # None follows the map that fires most

    def _open(self, layer: int) -> None:
        self.layer, self.chosen = layer, None

    def paint_inside(self, painter: Painter, inside: FeatureMaps) -> None:
        limits = [0.7 * limit_of(maps) for maps in inside.maps]
        self._paint_stages(painter, inside, limits)
        maps = inside.maps[self.layer]
        chosen = (
            int(maps.max(axis=(1, 2)).argmax()) if self.chosen is None else self.chosen % len(maps)
        )
        # The layer becomes one picture, of which the grid shows a piece at a time.
        self._paint_grid(painter, inside, glow_image(mosaic(maps, 0), limits[self.layer]), chosen)
        self._paint_chosen(painter, inside, chosen, limits[self.layer])

    def _paint_stages(self, painter: Painter, inside: FeatureMaps, limits: list[float]) -> None:
        stages = [("drawing" if inside.x.any() else "Draw a digit", input_image(inside.x))]
        for maps, limit in zip(inside.maps, limits, strict=True):
            busiest = maps[np.sort(np.argsort(-maps.sum(axis=(1, 2)))[:4])]
            sheet = glow_image(mosaic(busiest, limit / 6), limit)
            stages.append(
                (f"{len(maps)} map{'s' * (len(maps) > 1)}, {maps.shape[1]}×{maps.shape[2]}", sheet)
            )
        stages.append(
            (f"{len(inside.dense)} units", glow_image(as_square(inside.dense), inside.dense.max()))
        )
        for place, (caption, image) in enumerate(stages):
            box, layer = QRectF(4 + place * STAGE_PITCH, 4, STAGE, STAGE), place - 1
            painter.picture(box, image)
            painter.text(
                box.adjusted(-28, STAGE + 4, 28, 26), caption, theme.font(15, layer == self.layer)
            )
            painter.text(
                box.adjusted(STAGE, 0, STAGE_PITCH - STAGE, 0), "→", theme.font(24), theme.MUTED
            )
            if 0 <= layer < len(limits):
                self.spot(
                    ("layer", layer),
                    box,
                    f"Click to open layer {place}.",
                    partial(self._open, layer),
                )
            if layer == self.layer:
                painter.frame(box, theme.STROKE, 4)
        if inside.x.any():
            box = QRectF(4 + len(stages) * STAGE_PITCH, 4, STAGE, STAGE)
            answer = self.said("answer", self.classes[inside.digit])
            painter.name(box, answer, theme.font(60, True), self.colour)
            sure = percent(inside.probabilities.max())
            painter.text(box.adjusted(0, STAGE + 4, 0, 26), sure, theme.number_font(16, True))

    def _paint_grid(
        self, painter: Painter, inside: FeatureMaps, sheet: QImage, chosen: int
    ) -> None:
        filters, (count, side, _) = inside.filters[self.layer], inside.maps[self.layer].shape
        title = "each filter, and where it fires" if self.layer == 0 else "where each filter fires"
        painter.text(
            QRectF(0, 124, 580, 28),
            f"Layer {self.layer + 1}: {title}",
            theme.font(19, True),
            self.colour,
            LEFT,
        )
        wide = 1.45 if self.layer == 0 else 1  # room for the filter beside its map

        def pitch_for(columns: int) -> float:
            return min(GRID.width() / columns / wide, GRID.height() / math.ceil(count / columns))

        columns = max(range(1, count + 1), key=pitch_for)
        pitch, across, limit = (
            int(pitch_for(columns)),
            math.ceil(math.sqrt(count)),
            limit_of(filters[:, 0]),
        )
        for index in range(count):
            left, top = round(index % columns * pitch * wide), GRID.top() + index // columns * pitch
            box = QRectF(left + round(pitch * (wide - 1)), top, pitch - 4, pitch - 4)
            piece = QRectF(index % across * (side + 1), index // across * (side + 1), side, side)
            painter.drawImage(box, sheet, piece)
            if self.layer == 0:
                small = round(pitch * 0.4)
                painter.drawImage(
                    QRectF(box.left() - small - 1, top, small, small),
                    weight_image(filters[index, 0], limit),
                )
            if index == chosen:
                painter.frame(box, theme.STROKE, 3)
            self.spot(
                index,
                box,
                "Bright where this filter finds its shape. Click to enlarge it.",
                partial(setattr, self, "chosen", index),
            )

    def _paint_chosen(
        self, painter: Painter, inside: FeatureMaps, chosen: int, limit: float
    ) -> None:
        weights, values = inside.filters[self.layer][chosen], inside.maps[self.layer][chosen]
        painter.text(
            QRectF(X, 124, WIDTH, 28),
            self.said("filter", f"Filter {chosen + 1}"),
            theme.font(19, True),
            self.colour,
            LEFT,
        )
        top, bottom = QRectF(X, 158, 140, 140), QRectF(X, 360, 140, 140)
        painter.drawImage(top, weight_image(mosaic(weights, 0), limit_of(weights)))
        self.spot(
            "weights", top, "It fires where the blue inputs are lit and the orange ones are not."
        )
        painter.drawImage(bottom, glow_image(values, limit))
        size = "×".join(map(str, weights.shape[1:]))
        about = f"Its {size} weights on " + (
            "each map of the layer before" if self.layer else "the pixels"
        )
        painter.text(QRectF(X, 302, WIDTH, 44), about, theme.font(15), align=WRAPPED)
        peak = self.said("peak", f"Its map; at most {number(values.max())}")
        painter.text(QRectF(X + 146, 360, 62, 140), peak, theme.font(14), theme.MUTED, WRAPPED)
