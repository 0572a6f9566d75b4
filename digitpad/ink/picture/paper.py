"""Telling ink from paper, whatever their colours and however the light falls."""

from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image
from scipy import ndimage

Outside = Literal["edge", "reflect"]  # how the picture is taken to go on past its rim

WIDEST_PEN = 0.3  # as a share of the picture's side
_SMALL_SIDE = 400  # choices are made on a copy of this size


def resized(values: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    image = Image.fromarray(values.astype(np.float32))
    return np.array(image.resize((shape[1], shape[0]), Image.Resampling.BILINEAR))


def fitted(values: np.ndarray, side: float) -> np.ndarray:
    """Resized so that its longer side is `side`."""
    return resized(values, tuple(max(1, round(n * side / max(values.shape))) for n in values.shape))


def ink_of(colours: np.ndarray) -> np.ndarray:
    """For each pixel, the share of the paper's light that is missing."""
    grey = _dark_on_light(colours)
    if max(grey.shape) < _SMALL_SIDE:
        grey = fitted(grey, _SMALL_SIDE)
    grey = ndimage.gaussian_filter(grey, 0.9)
    window = _window_for(fitted(grey, _SMALL_SIDE))

    def ink_with(outside: Outside) -> np.ndarray:
        return _without_rules(_without_rules(_darkness(grey, window, outside)).T).T

    ink = ink_with("edge")
    # If the writing reaches the rim, a dark band along it is a stroke and not the table.
    return ink_with("reflect") if _reaches_the_rim(ink > ink.max() / 2) else ink


def _reaches_the_rim(strong: np.ndarray) -> bool:
    rim = max(strong.shape) // 20
    inner = strong[rim:-rim, rim:-rim].sum()
    return bool(0.5 * strong.sum() < inner < 0.98 * strong.sum())


def _paper(grey: np.ndarray, window: float, outside: Outside = "edge") -> np.ndarray:
    """Fill in whatever dark thing is narrower than `window`, a share of the side.

    Shadows, dark corners and the table are wider, or run off the picture, and so count as paper.
    """
    half = max(2, round(window * max(grey.shape) / 2))
    closed = ndimage.grey_closing(np.pad(grey, half, mode=outside), size=2 * half + 1)
    return closed[half:-half, half:-half]


def _darkness(grey: np.ndarray, window: float, outside: Outside = "edge") -> np.ndarray:
    paper = _paper(grey, window, outside)
    missing = paper - grey
    return (missing - np.median(missing[::2, ::2])) / (paper + 0.1)  # grain alone misses some


def _dark_on_light(colours: np.ndarray) -> np.ndarray:
    """The channel in which strokes stand out most, inverted if they are the lighter."""

    def strength(grey: np.ndarray, around: np.ndarray) -> float:
        # A stroke is narrow and unlike most of what is around it. A loop's inside is only narrow.
        return float(
            (np.minimum(_paper(grey, WIDEST_PEN) - grey, around - grey).clip(0) ** 3).sum()
        )

    options = []
    # Grey has the least noise, so one colour must be clearly better.
    for channel, bonus in [(colours.mean(axis=2), 3), *((colours[:, :, i], 1) for i in range(3))]:
        small = fitted(channel, _SMALL_SIDE)
        coarse = ndimage.median_filter(fitted(small, 24), 15, mode="reflect")
        around = resized(coarse, small.shape)
        options.append((bonus * strength(small, around), channel, False))
        options.append((bonus * strength(1 - small, 1 - around), channel, True))
    _, channel, invert = max(options, key=lambda option: option[0])
    return 1 - channel if invert else channel


def _window_for(grey: np.ndarray) -> float:
    """Twice the narrowest window that keeps the sharp edges: a wide one lets shadows in."""

    def edges(window: float) -> float:
        ink = _darkness(grey, window)
        return float(sum((abs(np.diff(ink, axis=axis)) ** 3).sum() for axis in (0, 1)))

    enough = 0.75 * edges(WIDEST_PEN)
    narrow = (WIDEST_PEN / n for n in (16, 8, 4))
    return next((2 * window for window in narrow if edges(window) >= enough), WIDEST_PEN)


def _without_rules(ink: np.ndarray) -> np.ndarray:
    """Subtract lines that cross the page from left to right, if there are three or more."""
    rows = np.arange(len(ink))[:, None]
    columns = np.arange(ink.shape[1])[None]
    sampled = columns[0, :: max(1, ink.shape[1] // 48)]
    # rolled[i, shift] is the i-th sampled column, moved up by that many rows.
    rolled = sliding_window_view(np.tile(ink[:, sampled].T.copy(), 2), len(ink), axis=1)

    def along(slope: float) -> np.ndarray:
        """The ink that a line at this slope has nearly all the way, for each row."""
        levelled = rolled[np.arange(len(sampled)), np.round(slope * sampled).astype(int) % len(ink)]
        return np.sort(levelled, axis=0)[len(sampled) // 4].clip(0)

    slope = max(np.linspace(-0.15, 0.15, 151), key=lambda slope: (along(slope) ** 2).sum())
    profile = along(slope)
    lines, count = ndimage.label(profile > max(0.02, profile.max() / 2))
    if count < 3 or np.bincount(lines)[1:].mean() > len(ink) / 50:
        return ink
    profile = ndimage.maximum_filter1d(profile, 3, mode="wrap")
    rules = profile[(rows - np.round(slope * columns).astype(int)) % len(ink)]
    return ink - np.minimum(1.2 * rules, ink.clip(0))
