"""MNIST's normalisation: fit the ink in 20×20, then centre its mass in 28×28."""

from dataclasses import replace

import numpy as np
from PIL import Image

from digitpad.ink import SIDE, Pixels, Points
from digitpad.ink.drawing import Drawing
from digitpad.ink.raster import cells_of, rasterise

BOX = 20
CENTRE = 14.5  # MNIST's centres of mass average to the middle of cell (14, 14)


def seen_by_models(drawing: Drawing, normalise: bool = True) -> Pixels:
    if not normalise or drawing.from_dataset or drawing.is_blank:
        return cells_of(drawing)
    return _normalise_strokes(drawing) if drawing.strokes else normalise_image(cells_of(drawing))


def _fits_the_box(image: Pixels) -> bool:
    """With some slack, since a pen's soft edge reaches past the box."""
    corners = Image.fromarray(image).getbbox()
    if corners is None:
        return False
    left, top, right, bottom = corners
    is_centred = abs(centre_of_mass(image) - CENTRE).max() <= 1.5
    return bool(is_centred and abs(max(right - left, bottom - top) - BOX) <= 2)


def are_normalised(images: Pixels) -> bool:
    """Whether nine in ten of a sample are centred and scaled already."""
    sample = images[:: 1 + len(images) // 200].reshape(-1, SIDE, SIDE)
    return sum(map(_fits_the_box, sample)) >= 0.9 * len(sample)


def centred_and_scaled(image: Pixels) -> Pixels:
    """A row of pixels. Doing it twice changes nothing more, as a rule."""
    square = image.reshape(SIDE, SIDE)
    return image if _fits_the_box(square) or not image.any() else normalise_image(square).ravel()


def centre_of_mass(image: Pixels) -> Points:
    middles = np.arange(SIDE) + 0.5
    return np.array([image.sum(axis=0) @ middles, image.sum(axis=1) @ middles]) / image.sum()


def _normalise_strokes(drawing: Drawing) -> Pixels:
    """Scale the centre lines and keep the pen's width, so that size and place change nothing.

    A picture under the strokes is scaled along with them.
    """
    points = np.concatenate([stroke.points for stroke in drawing.strokes])
    # Each layer's two corners, and the margin of ink around them, which is not scaled.
    layers = [(points.min(axis=0), points.max(axis=0), max(s.width for s in drawing.strokes) / 2)]
    picture = Image.fromarray(drawing.picture) if drawing.picture is not None else None
    if picture and (corners := picture.getbbox()):
        layers.append((np.array(corners[:2]), np.array(corners[2:]), 0.0))
    shrink = max(
        (high - low).max() / (BOX - margin - other_margin)
        for low, _, margin in layers
        for _, high, other_margin in layers
    )
    shrink = shrink or 1.0  # a dot has no size
    lows, highs, _ = zip(*layers, strict=True)
    middle = (np.min(lows, axis=0) + np.max(highs, axis=0)) / 2

    def placed_at(place: Points) -> Pixels:
        cells = rasterise(
            replace(stroke, points=(stroke.points - middle) / shrink + place)
            for stroke in drawing.strokes
        )
        if picture is None:
            return cells
        x, y = middle - place * shrink
        source = (x, y, x + SIDE * shrink, y + SIDE * shrink)
        moved = picture.transform(
            (SIDE, SIDE), Image.Transform.EXTENT, source, Image.Resampling.BILINEAR
        )
        return np.maximum(cells, np.array(moved))

    place = np.full(2, SIDE / 2)
    return placed_at(place + CENTRE - centre_of_mass(placed_at(place)))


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
