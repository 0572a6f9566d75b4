"""Which columns of a table hold the pixels, and which the label."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from digitpad.data.examples import CLASSES
from digitpad.errors import excerpt
from digitpad.ink import PIXELS

_LABEL = re.compile(r"(class|label|target|digit|category|y)(e?s)?")
_INDEX = re.compile(r"|unnamed: \d+(\.\d+)?|index|level_0|(image|row)?[ _]?id")


class Columns(NamedTuple):
    pixels: Sequence[int]
    label: int | None


def number_in(cell: str) -> float:
    """NaN if there is none."""
    try:
        return float(cell.strip('" ').replace(",", "."))
    except ValueError:
        return np.nan


def _steps_of_one(numbers: np.ndarray) -> np.ndarray:
    """Not by subtracting, since numpy would warn of an infinity before the error that names it."""
    return (numbers[1:] == numbers[:-1] + 1) & (numbers[1:] > numbers[:-1])


def is_header(cells: list[str]) -> bool:
    """Names, or numbers that count up as pandas writes them. One stray word makes no header."""
    numbers = np.array([number_in(cell) for cell in cells if cell.strip()])
    return bool(np.isnan(numbers).mean() > 0.5 or _steps_of_one(numbers).mean() > 0.99)


def columns_of(header: list[str], first: list[str], last: list[str], second: list[str]) -> Columns:
    """The last three are whole columns. Raises ValueError, with the cause, if it is unclear."""
    names = [name.strip("#' \t").lower() for name in header]
    labels = [place for place, name in enumerate(names) if _LABEL.fullmatch(name)]
    if len(labels) > 1:
        raise ValueError(f"both '{names[labels[0]]}' and '{names[labels[1]]}' could be its labels")
    rest = [n for n, name in enumerate(names) if n not in labels and not _INDEX.fullmatch(name)]
    numbered = [place for place in rest if re.search(r"\d", names[place])]
    if len(numbered) == PIXELS and (labels or len(rest) != PIXELS + 1):
        rest = numbered  # the others hold notes
    if len(rest) == PIXELS:
        return Columns(_in_order(rest, names), labels[0] if labels else None)
    if labels or len(rest) not in (PIXELS + 1, PIXELS + 2):
        raise ValueError(f"it has {len(rest):,} columns of pixels, not {PIXELS}")
    if len(numbered) == PIXELS:
        return Columns(_in_order(numbered, names), (set(rest) - set(numbered)).pop())
    known = {0: first, 1: second, len(names) - 1: last}
    return _by_values(rest, {n: np.array([number_in(each) for each in known[n]]) for n in known})


def unnamed(width: int) -> list[str]:
    return [str(place) for place in range(width)]


def _in_order(places: list[int], names: list[str]) -> list[int]:
    """Sorting a table's columns puts pixel10 before pixel2."""
    return sorted(places, key=lambda place: [*map(int, re.findall(r"\d{1,9}", names[place]))])


def _by_values(places: list[int], values: dict[int, np.ndarray]) -> Columns:
    if len(places) == PIXELS + 2:
        index = values.get(places[0], np.zeros(2))
        if len(np.unique(index)) < len(index):
            raise ValueError(f"it has {PIXELS + 2} columns, and the first is not an index")
        places = places[1:]
    if not values.keys() >= {places[0], places[-1]}:
        raise ValueError("no column is called label")
    first, last = values[places[0]], values[places[-1]]
    if len(first) > CLASSES and _steps_of_one(first).all():
        return Columns(places[1:], None)
    # A corner pixel is nearly always 0, and a label mostly is not.
    fit = [np.isin(column, range(CLASSES)).mean() > 0.9 for column in (first, last)]
    used = [np.count_nonzero(column) for column in (first, last)]
    has_words = [np.isnan(column).mean() > 0.5 for column in (first, last)]
    if has_words == [False, True]:
        return Columns(places[:-1], places[-1])
    is_mostly_blank = used[0] <= len(first) / 20
    if has_words[0] or used[0] >= 2 * used[1] or (fit == [True, False] and not is_mostly_blank):
        return Columns(places[1:], places[0])
    if used[1] >= 2 * used[0] or fit == [False, True]:
        return Columns(places[:-1], places[-1])
    raise ValueError("its labels could be the first column or the last; add a header with 'label'")


def remarks_on(columns: Columns, header: list[str]) -> list[str]:
    used = {*columns.pixels, columns.label}
    spare = [
        f"'{excerpt(name, 20)}'" if re.search(r"[^\d\s]", name) else str(place + 1)
        for place, name in enumerate(header)
        if place not in used
    ]
    side = {0: "the first column", len(header) - 1: "the last column"}
    label = (
        [] if columns.label is None else [side.get(columns.label, f"column {columns.label + 1}")]
    )
    return [f"The labels are in {each}." for each in label] + [
        f"Column {each} is not used." for each in spare[:3]
    ]
