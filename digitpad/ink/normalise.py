"""MNIST's normalisation: fit the ink in 20×20, then centre its mass in 28×28."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from digitpad.ink import SIDE, Pixels, Points
from digitpad.ink.drawing import Drawing, Stroke
from digitpad.ink.raster import cells_of, rasterise

BOX = 20
CENTRE = 14.5  # MNIST's centres of mass average to the middle of cell (14, 14)


def seen_by_models(drawing: Drawing, normalise: bool = True) -> Pixels:
    if not normalise or drawing.from_dataset or drawing.is_blank:
        return cells_of(drawing)
    if drawing.has_picture:
        return normalise_image(cells_of(drawing))
    return normalise_strokes(drawing.strokes)


def centre_of_mass(image: Pixels) -> Points:
    middles = np.arange(SIDE) + 0.5
    return np.array([image.sum(axis=0) @ middles, image.sum(axis=1) @ middles]) / image.sum()


def normalise_strokes(strokes: Sequence[Stroke]) -> Pixels:
    """Scale the centre lines and keep the pen's width, so that size and place change nothing."""
    points = np.concatenate([stroke.points for stroke in strokes])
    low, high = points.min(axis=0), points.max(axis=0)
    extent = (high - low).max() or 1.0  # a dot has none
    room = BOX - max(stroke.width for stroke in strokes)

    def placed_at(middle: Points) -> Pixels:
        return rasterise(
            replace(stroke, points=(stroke.points - (low + high) / 2) / extent * room + middle)
            for stroke in strokes
        )

    middle = np.full(2, SIDE / 2)
    return placed_at(middle + CENTRE - centre_of_mass(placed_at(middle)))


def normalise_image(image: Pixels) -> Pixels:
    """Move by whole cells, as MNIST did, so that a digit already in its form is not blurred."""
    whole = Image.fromarray(image)
    ink = whole.crop(whole.getbbox())
    width, height = (max(1, round(side * BOX / max(ink.size))) for side in ink.size)
    ink = ink.resize((width, height), Image.Resampling.BICUBIC)

    def placed_at(left: int, top: int) -> Pixels:
        paper = Image.new("L", (SIDE, SIDE))
        paper.paste(ink, (left, top))
        return np.array(paper)

    in_corner = placed_at(0, 0)
    if not in_corner.any():  # faint specks can shrink to nothing
        return image
    x, y = CENTRE - centre_of_mass(in_corner)
    return placed_at(round(x), round(y))
