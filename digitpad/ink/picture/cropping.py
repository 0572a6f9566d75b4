"""Cutting a page out of a photo that shows the table round it."""

import numpy as np
from PIL import Image
from scipy import ndimage

from digitpad.ink.picture.filters import closed, fitted, grown

_SIDE = 160  # the page is looked for on a copy of this size
_INSET = 0.97  # leaves out the page's blurred edge


def page_in(colours: np.ndarray) -> np.ndarray:
    """The page, stretched to a rectangle; or the picture as it is, if it shows no such page."""
    if min(colours.shape[:2]) < _SIDE:
        return colours
    small = np.dstack([fitted(colours[:, :, channel], _SIDE) for channel in range(3)])
    # In its darkest channel, a coloured table is darker than even the paper's shadow.
    grey = small.min(axis=2)
    if (corners := _corners_of_a_page(grey, small)) is None:
        return colours
    corners = (corners + 0.5) * max(colours.shape) / _SIDE
    corners = corners.mean(axis=0) + _INSET * (corners - corners.mean(axis=0))
    left, bottom, right, top = np.hypot(*(np.roll(corners, -1, axis=0) - corners).T)
    size = round(max(top, bottom)), round(max(left, right))
    picture = Image.fromarray((255 * colours + 0.5).astype(np.uint8))
    page = picture.transform(
        size, Image.Transform.QUAD, corners.ravel().tolist(), Image.Resampling.BILINEAR
    )
    return np.asarray(page, np.float32) / 255


def _corners_of_a_page(grey: np.ndarray, colours: np.ndarray) -> np.ndarray | None:
    """(4, 2): x and y, anticlockwise from the top left."""
    dark, light = np.quantile(grey, (0.03, 0.85))
    is_light = grey > 0.55 * dark + 0.45 * light
    regions, count = ndimage.label(is_light)
    if not count or light < 1.3 * dark:
        return None
    page = ndimage.binary_fill_holes(regions == np.bincount(regions[is_light]).argmax())
    corners = _largest_quadrilateral(np.argwhere(page)[:, ::-1])
    sides = np.hypot(*(np.roll(corners, -1, axis=0) - corners).T)
    # A light, broad digit is hollow, or narrow, or no quadrilateral.
    is_a_sheet = is_light[page].mean() > 0.8 and 0.9 < _area(corners) / page.sum() < 1.04
    if not (is_a_sheet and 0.12 < page.mean() < 0.95 and sides.min() > sides.max() / 4):
        return None
    is_whole = _lies_on_a_table(page, grey) and not _goes_on_in_shadow(page, grey, colours)
    return corners if is_whole else None


def _area(corners: np.ndarray) -> float:
    (x, y), (next_x, next_y) = corners.T, np.roll(corners, -1, axis=0).T
    return float(abs(x @ next_y - y @ next_x) / 2)


def _largest_quadrilateral(points: np.ndarray) -> np.ndarray:
    """A corner is the point that lies furthest along a diagonal, however the page is turned."""

    def corners_at(turn: float) -> np.ndarray:
        angles = np.radians(np.array([225, 135, 45, 315]) + turn)
        return points[(points @ [np.cos(angles), np.sin(angles)]).argmax(axis=0)]

    return max(map(corners_at, (0, -20, 20, -40, 40)), key=_area)


def _ink(grey: np.ndarray, window: float) -> np.ndarray:
    """The share of the paper's light that marks narrower than `window` take away."""
    paper = closed(grey, window)
    return (paper - grey) / (paper + 0.1)


def _lies_on_a_table(page: np.ndarray, grey: np.ndarray) -> bool:
    """A patch of light has a soft edge. A shadow lies to one side, and may have writing in it."""
    just_outside, just_inside = grown(page, 3) & ~grown(page, 1), page & grown(~page, 3)
    if not just_outside.any():
        return False
    step = np.median(grey[just_inside]) - np.median(grey[just_outside])
    paper_level, table_level = np.median(grey[page]), np.median(grey[~page])
    if table_level > 0.8 * paper_level or step < 0.6 * (paper_level - table_level):
        return False
    rim = np.concatenate([page[0], page[-1], page[:, 0], page[:, -1]])
    ink_outside = _ink(grey, 0.1)[~grown(page, 2)]
    return bool(rim.mean() < 0.3 or (ink_outside > 0.05).mean() < 0.001)


def _goes_on_in_shadow(page: np.ndarray, grey: np.ndarray, colours: np.ndarray) -> bool:
    """Whether there is ink as strong as the page's just beside it, on a plain ground of its hue."""
    ink = _ink(grey, 0.03)
    hues = colours / (colours.sum(axis=2, keepdims=True) + 0.01)
    has_its_hue = abs(hues - np.median(hues[page], axis=0)).max(axis=2) < 0.025
    beside = grown(page, 20) & ~grown(page, 2) & grown(has_its_hue, 1)  # ink has its own
    is_ink = ink > max(0.08, 0.5 * np.quantile(ink[page], 0.999))
    return bool(10 < is_ink[beside].sum() < 0.15 * beside.sum())
