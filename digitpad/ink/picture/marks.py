"""The marks that the ink forms, and which of them make up the digit."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from scipy import ndimage

from digitpad.ink.number import MOST_PIECES, arrange

FAINTEST = 0.06  # ink darkens its paper by at least this share
SPECK = 40  # pixels
_TOUCHING = np.ones((3, 3))


@dataclass(frozen=True, eq=False)
class Mark:
    """One or more patches of ink."""

    low: np.ndarray  # the top row and the left column
    mask: np.ndarray  # True on the ink, within its box
    mass: float

    @property
    def high(self) -> np.ndarray:
        return self.low + self.mask.shape

    def gap_to(self, other: "Mark") -> float:
        return float(np.hypot(*np.maximum(self.low - other.high, other.low - self.high).clip(0)))

    def joined_with(self, other: "Mark") -> "Mark":
        low = np.minimum(self.low, other.low)
        mask = np.zeros(np.maximum(self.high, other.high) - low, bool)
        for mark in (self, other):
            top, left = mark.low - low
            bottom, right = mark.high - low
            mask[top:bottom, left:right] |= mark.mask
        return Mark(low, mask, self.mass + other.mass)


def _grain(ink: np.ndarray) -> float:
    """The noise around the darkest place. Only noise is lighter than paper, so ink has no part."""
    reach = max(ink.shape) // 20
    place = np.unravel_index(ink.argmax(), ink.shape)
    around = ink[tuple(slice(max(0, int(i) - reach), int(i) + reach) for i in place)]
    return max(-float(around.min()) / 2, 1.5 * float(np.median(abs(ink))))


def marks_in(ink: np.ndarray) -> list[Mark]:
    """Heaviest first. Grain, and writing that shows through from behind, are too faint to count."""
    rank = min(ink.size, 25)  # a few dark specks must not set the scale
    darkest = float(np.partition(ink, -rank, axis=None)[-rank])
    grain = _grain(ink)
    if darkest < max(FAINTEST, 7 * grain):
        return []
    patches, _ = ndimage.label(ink > max(0.33 * darkest, 3.5 * grain), _TOUCHING)
    masses = np.bincount(patches.ravel(), (ink**2).ravel())[1:]
    boxes = ndimage.find_objects(patches)
    marks = []
    for index in np.argsort(-masses)[:MOST_PIECES]:
        box = boxes[index]
        mask = patches[box] == index + 1
        if ink[box][mask].max() > 0.5 * darkest:
            marks.append(Mark(np.array([side.start for side in box]), mask, float(masses[index])))
    return marks


def _is_clutter(mark: Mark, shape: tuple[int, ...]) -> bool:
    """A frame, the page's edge or a fold: it keeps to the rim, or crosses the whole picture."""
    rows, columns = (np.argwhere(mark.mask) + mark.low + 0.5).T / np.array(shape)[:, None]
    from_rim = np.minimum.reduce([rows, 1 - rows, columns, 1 - columns])
    crosses = max(np.divide(mark.mask.shape, shape)) > 0.95
    thin = min(np.divide(mark.mask.shape, shape)) < 0.15
    return bool((from_rim.min() < 0.02 and (from_rim < 0.08).mean() > 0.9) or (crosses and thin))


def _writing(marks: list[Mark], shape: tuple[int, ...]) -> list[Mark]:
    largest = max((max(mark.mask.shape) for mark in marks), default=0)
    inside = [mark for mark in marks if not _is_clutter(mark, shape)]
    if not any(max(mark.mask.shape) > largest / 40 for mark in inside):
        # Only a tightly cropped 1 looks like clutter and is the digit.
        inside = [
            mark
            for mark in marks
            if mark.low[1] < shape[1] / 2 < mark.high[1]
            and mark.mask.shape[0] > mark.mask.shape[1] * 2
        ]
    if not inside or (size := max(inside[0].mask.shape)) < max(shape) / 80:
        return []
    if inside[0].mask.sum() < SPECK:
        return []
    # A short mark on the rim, right beside the writing, is a stroke after all.
    near = [m for m in marks if max(m.mask.shape) < size and m.gap_to(inside[0]) < size / 5]
    return inside + [mark for mark in near if mark not in inside]


def digit_among(marks: list[Mark], shape: tuple[int, ...]) -> Mark | None:
    """The heaviest mark with those close to it, such as the loose bar of a 5."""
    if not (writing := _writing(marks, shape)):
        return None
    digit, *rest = writing
    rest = [mark for mark in rest if mark.mass > 0.02 * digit.mass]
    while rest:
        nearest = min(rest, key=digit.gap_to)
        if digit.gap_to(nearest) > 0.25 * max(digit.mask.shape):
            break
        rest.remove(nearest)
        digit = digit.joined_with(nearest)
    return digit


def drawing_among(marks: list[Mark], shape: tuple[int, ...]) -> Mark | None:
    """All but specks, since a drawing may have loose parts, such as a sun's rays."""
    writing = _writing(marks, shape)
    parts = [mark for mark in writing if mark.mass > 0.005 * writing[0].mass]
    return reduce(Mark.joined_with, parts) if parts else None


def number_among(marks: list[Mark], shape: tuple[int, ...]) -> list[list[Mark]]:
    """Lines of digits, in reading order."""
    pieces = [piece for mark in _writing(marks, shape) for piece in _separated(mark)]
    lines = arrange([(np.argwhere(piece.mask) + piece.low)[:, ::-1] * 1.0 for piece in pieces])
    return [
        [reduce(Mark.joined_with, (pieces[i] for i in group.pieces)) for group in line]
        for line in lines
    ]


def _separated(mark: Mark) -> list[Mark]:
    """Digits that touch make one wide mark. Cut it where the least ink crosses."""
    height, width = mark.mask.shape
    if height < 8 or not 1.45 * height < width < 4 * height:  # a wider one is a bar
        return [mark]
    margin = int(0.45 * height) + 1
    off_centre = abs(np.arange(width) - width / 2) / width
    cut = margin + int(np.argmin((mark.mask.mean(axis=0) + 0.2 * off_centre)[margin:-margin]))
    halves = []
    for start, half in (0, mark.mask[:, :cut]), (cut, mark.mask[:, cut:]):
        rows = np.flatnonzero(half.any(axis=1))
        if len(rows) < 0.6 * height:  # a tail or a bar, not a digit
            return [mark]
        low = mark.low + np.array([rows[0], start])
        halves.append(Mark(low, half[rows[0] : rows[-1] + 1], mark.mass / 2))
    return [piece for half in halves for piece in _separated(half)]
