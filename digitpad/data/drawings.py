"""Drawings files: JSON Lines, one drawing a line."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from digitpad.data.examples import CLASSES, MAX_EXAMPLES, Examples
from digitpad.errors import InputError, excerpt
from digitpad.files import naming_failures
from digitpad.ink import PIXELS, SIDE, Pixels
from digitpad.ink.drawing import Drawing, Stroke
from digitpad.ink.normalise import seen_by_models
from digitpad.ink.number import MOST_PIECES, Digit, digits_in

MAX_LINE = 1_000_000  # characters
MAX_POINTS = 20_000  # in one drawing
MAX_COORDINATE = 1e15


@dataclass(frozen=True, eq=False)
class Entry:
    line: int
    image: Pixels  # (784,), as the models see it
    label: int | None


def _drawings(path: Path, labelled: bool = True) -> Iterator[tuple[int, Drawing, int | None]]:
    number = 0
    for number, line in _lines(path):
        try:
            yield number, *_parse(line, labelled)
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}.") from error
    if not number:
        raise InputError(f"{path} has no drawings in it.")


def read_entries(path: Path) -> list[Entry]:
    return [Entry(line, seen_by_models(d).ravel(), label) for line, d, label in _drawings(path)]


def read_numbers(path: Path) -> list[list[Digit]]:
    """Each drawing, split into digits."""
    numbers = []
    for line, drawing, _ in _drawings(path, labelled=False):
        if len(drawing.strokes) > MOST_PIECES:
            raise InputError(f"{path}, line {line}: a number has at most {MOST_PIECES} strokes.")
        whole = [] if drawing.is_blank else [Digit(seen_by_models(drawing), (0, 0, SIDE, SIDE), 0)]
        numbers.append(digits_in(drawing.strokes) if drawing.strokes else whole)
    return numbers


def read_examples(path: Path) -> Examples:
    """The file's drawings, all of which must have ink and a label."""
    entries = read_entries(path)
    for entry in entries:
        if entry.label is None or not entry.image.any():
            lacks = '"label"' if entry.label is None else "ink"
            raise InputError(
                f"{path}, line {entry.line}: the drawing has no {lacks}, "
                "which training and evaluating need."
            )
    return Examples(np.stack([e.image for e in entries]), np.array([e.label for e in entries]))


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with naming_failures(path, "read"), path.open(encoding="utf-8-sig") as file:

        def filled_lines() -> Iterator[tuple[int, str]]:
            file.seek(0)
            lines = enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), start=1)
            return ((number, line) for number, line in lines if line.strip())

        try:
            # Limits come first, since drawing a million digits takes minutes.
            for count, (number, line) in enumerate(filled_lines(), start=1):
                if count > MAX_EXAMPLES:
                    raise InputError(f"{path} has more than {MAX_EXAMPLES:,} drawings, the limit.")
                if len(line.rstrip("\n")) > MAX_LINE:
                    raise InputError(
                        f"{path}, line {number}: it is over the limit of {MAX_LINE:,} characters."
                    )
        except UnicodeDecodeError as error:
            raise InputError(f"{path} is not a drawings file: it is not UTF-8 text.") from error
        yield from filled_lines()


def _parse(line: str, labelled: bool) -> tuple[Drawing, int | None]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise ValueError(
            f"'{excerpt(line)}' is not a drawing; each line must be one whole JSON object, "
            'such as {"label": 7, "strokes": [[[0, 0], [9, 0], [3, 12]]]}'
        )
    fields = {key.strip().lower(): value for key, value in record.items() if value is not None}
    label = _label(fields["label"]) if labelled and "label" in fields else None
    if "pixels" in fields and not fields.get("strokes"):
        return Drawing.of_digit(_pixels(fields["pixels"])), label
    if "strokes" in fields:
        return Drawing(_strokes(fields["strokes"])), label
    raise ValueError('the drawing has neither "strokes" nor "pixels"')


def _label(value: object) -> int:
    text = str(value).strip().removesuffix(".0")
    if text not in map(str, range(CLASSES)):
        raise ValueError(f"the label is '{excerpt(value)}', not a digit 0 to 9")
    return int(text)


def _numbers(value: object, complaint: str) -> np.ndarray:
    try:
        return np.array(value, dtype=float)
    except (ValueError, TypeError, OverflowError):
        raise ValueError(complaint) from None


def _pixels(value: object) -> Pixels:
    complaint = f'"pixels" must be {PIXELS} numbers from 0 to 255'
    pixels = _numbers(value, complaint)
    if pixels.size != PIXELS or not ((pixels >= 0) & (pixels <= 255)).all():
        raise ValueError(complaint)
    if 0 < pixels.max() <= 1:
        raise ValueError(f"{complaint}, but these run from 0 to 1; multiply them by 255")
    return pixels.round().astype(np.uint8)


def _strokes(value: object) -> tuple[Stroke, ...]:
    complaint = '"strokes" must be a list of strokes, each a list of [x, y] numbers'
    if not isinstance(value, list):
        raise ValueError(complaint)
    lines = [_numbers(points, complaint) for points in value if points != []]
    if any(points.shape[1:] != (2,) for points in lines):
        raise ValueError(complaint)
    if not all((abs(points) <= MAX_COORDINATE).all() for points in lines):
        raise ValueError(f"every x and y must be a number between ±{MAX_COORDINATE:g}")
    if sum(map(len, lines)) > MAX_POINTS:
        raise ValueError(f"the drawing is over the limit of {MAX_POINTS:,} points")
    return tuple(map(Stroke, lines))
