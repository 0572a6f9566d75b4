"""Made-up photos and doodles, for tests and benchmarks."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from digitpad.ink.drawing import Drawing, Stroke


def arc(x, y, rx, ry, start=0, end=360):
    angles = np.radians(np.linspace(start, end, 30))
    return np.column_stack([x + rx * np.cos(angles), y + ry * np.sin(angles)])


# In a box 0.6 wide and 1 high. The 4, 5, 7 and 8 are made of separate strokes.
DIGITS = {
    "0": [arc(0.3, 0.5, 0.3, 0.5)],
    "1": [[(0.32, 0), (0.28, 1)]],
    "2": [[*arc(0.28, 0.26, 0.26, 0.26, 190, 390), (0, 1), (0.62, 1)]],
    "3": [[*arc(0.26, 0.24, 0.26, 0.24, 200, 450), *arc(0.26, 0.74, 0.32, 0.26, 270, 510)]],
    "4": [[(0.12, 0), (0, 0.55), (0.42, 0.55)], [(0.5, 0.02), (0.48, 1)]],
    "5": [[(0.1, 0.04), *arc(0.24, 0.7, 0.32, 0.3, 235, 500)], [(0.22, 0.02), (0.65, 0)]],
    "6": [[(0.45, 0), (0.15, 0.3), *arc(0.3, 0.75, 0.27, 0.25, 190, -170)]],
    "7": [[(0, 0), (0.6, 0), (0.25, 1)], [(0.15, 0.52), (0.65, 0.5)]],
    "8": [arc(0.3, 0.23, 0.23, 0.23), arc(0.3, 0.74, 0.28, 0.26)],
    "9": [[*arc(0.28, 0.24, 0.26, 0.24, 360, 0), (0.5, 1)]],
}

_TURNS = np.linspace(0, 6 * np.pi, 90)
_STAR = [(np.sin(a), -np.cos(a)) for a in np.arange(6) * 4 * np.pi / 5]
DOODLES = {
    "X": [[(0, 0), (1, 1)], [(1, 0), (0, 1)]],
    "+": [[(0.5, 0), (0.5, 1)], [(0, 0.5), (1, 0.5)]],
    "dash": [[(0, 0), (1, 0)]],
    "star": [_STAR],
    "spiral": [np.column_stack([_TURNS * np.cos(_TURNS), _TURNS * np.sin(_TURNS)])],
    "W": [[(0, 0), (0.25, 1), (0.55, 0.2), (0.85, 1), (1.1, 0)]],
    "M": [[(0, 1), (0.05, 0), (0.5, 0.7), (0.95, 0), (1, 1)]],
    "K": [[(0, 0), (0, 1)], [(0.7, 0), (0, 0.5), (0.7, 1)]],
    "#": [[(x, 0), (x - 0.1, 1)] for x in (0.35, 0.75)] + [[(0, y), (1, y)] for y in (0.3, 0.7)],
    "smiley": [arc(0, 0, 1, 1), [(-0.35, -0.3)], [(0.35, -0.3)], arc(0, 0, 0.55, 0.55, 25, 155)],
    "house": [[(0, 0.4), (0, 1), (1, 1), (1, 0.4), (0.5, 0), (0, 0.4), (1, 0.4)]],
    "arrow": [[(0, 0.5), (1, 0.5)], [(0.65, 0.15), (1, 0.5), (0.65, 0.85)]],
}


def doodle(name, rng):
    hand = np.eye(2) + rng.normal(0, 0.08, (2, 2))
    return Drawing(tuple(Stroke(np.array(line, float) @ hand) for line in DOODLES[name]))


def written(text, pitch=0.85, slope=0.0):
    """The strokes of `text`, with digits 1 high."""
    return [
        np.array(line) + np.array([column * pitch, row * 1.6 + column * slope])
        for row, digits in enumerate(text.split("\n"))
        for column, digit in enumerate(digits)
        for line in DIGITS[digit]
    ]


def ink(text, size=(480, 400), height=200, at=(180, 100), pen=7, **layout):
    """From 0 on paper to 1 on ink."""
    image = Image.new("L", size)
    for line in written(text, **layout):
        ImageDraw.Draw(image).line([*map(tuple, line * height + at)], 255, pen, joint="curve")
    return np.array(image.filter(ImageFilter.GaussianBlur(0.7))) / 255


def photo(marks, paper=(0.85, 0.82, 0.78), pen=(0.15, 0.15, 0.25), light=1.0, grain=0.012):
    colours = np.add(paper, marks[:, :, None] * np.subtract(pen, paper)) * np.atleast_3d(light)
    colours += np.random.default_rng(0).normal(0, grain, colours.shape)
    return Image.fromarray((255 * colours.clip(0, 1)).astype(np.uint8))
