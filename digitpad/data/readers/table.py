"""CSV files with an image in each row, in the forms in which they circulate."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import TextIO

import numpy as np

from digitpad.data.collection import UNLABELLED, Collection
from digitpad.data.labels import LabelList, name_of
from digitpad.data.readers.class_files import named_by_mapping
from digitpad.data.readers.columns import (
    Columns,
    columns_of,
    is_header,
    number_in,
    remarks_on,
    unnamed,
)
from digitpad.data.readers.common import check_count, check_line_count, filled_lines, unpacked
from digitpad.errors import InputError, counted, excerpt
from digitpad.ink import PIXELS
from digitpad.progress import Work
from digitpad.tables import text_in

MAX_LINE = 100_000  # characters
MOST_TITLES = 20
_SEPARATORS = ("\t", ";", ",", " ")
_NOTHING = "".join(_SEPARATORS) + '"\n'
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}([.,][0-9]*(e[-+][0-9]{2})?)?", re.IGNORECASE)
_MISSING = ("nan", "NaN", "NA", "#N/A")  # as numpy, pandas, R and spreadsheets write it
_AT_ONCE = 1000  # rows
Row = tuple[int, str]  # its number, as a spreadsheet counts, and its text


def read(path: Path, labelled: bool = True) -> Work[Collection]:
    with unpacked(path) as raw, TextIOWrapper(raw, "utf-8-sig", "replace") as file:  # type: ignore[type-var]
        try:
            return (yield from _Table(path, file).read(labelled))
        except csv.Error as error:
            raise InputError(f"{path} is not a table: {error}.") from error


@lru_cache(maxsize=1000)
def label_in(cell: str) -> str:
    """Programs write the label 7 as 7.0, 7,0 or 7.000e+00 too."""
    text = cell.strip()
    if _NUMBER.fullmatch(text) and number_in(text).is_integer():
        return name_of(int(number_in(text)))
    return "" if text in _MISSING else text_in(text)


@dataclass
class _Table:
    path: Path
    file: TextIO
    separator: str = ","
    header: list[str] = field(default_factory=list)
    top: int = 0  # the number of the last row above the images
    remarks: list[str] = field(default_factory=list)

    def rows(self) -> Iterator[Row]:
        for number, line in filled_lines(self.file, self.path, MAX_LINE, "rows"):
            if number > self.top and line.strip(_NOTHING):
                yield number, line.strip(" ").rstrip(f" \n{self.separator}")

    def cells(self, line: str) -> list[str]:
        if '"' not in line:
            return line.split(self.separator)
        return next(csv.reader([line], delimiter=self.separator, skipinitialspace=True))

    def cell(self, line: str, column: int) -> str:
        """Quicker than `cells`."""
        if '"' in line:
            return self.cells(line)[column]
        if column == len(self.header) - 1:
            return line.rpartition(self.separator)[2]
        return line.split(self.separator, column + 1)[column]

    def refuse(self, number: int, cause: str) -> InputError:
        return InputError(f"{self.path}, row {number}: {cause}.")

    def find_header(self) -> None:
        above = [*islice(self.rows(), MOST_TITLES + 1)]
        if any("\0" in line for _, line in above):
            raise InputError(f"{self.path} is not data: it is not UTF-8 text, IDX or npz.")
        for number, line in above:
            self.separator = next((s for s in _SEPARATORS if line.count(s) >= PIXELS // 2), ",")
            cells = self.cells(line.rstrip(self.separator))
            filled = [cell for cell in cells if cell.strip()]
            if len(filled) >= PIXELS // 2:
                has_header = is_header(cells)
                self.header = cells if has_header else unnamed(len(cells))
                self.top = number - (not has_header)
                return
            if len(filled) > 1 and not np.isnan([number_in(each) for each in filled]).any():
                if _widest(line for _, line in above) < PIXELS:
                    break
                raise self.refuse(
                    number, f"it has {len(filled)} columns of numbers, too few for a row of pixels"
                )
            self.remarks.append(f"Row {number} was skipped as a title: '{excerpt(line, 30)}'.")
        if above and _widest(line for _, line in above) == 1:
            (number, line), neither = above[0], f"is neither a drawing nor a row of {PIXELS} pixels"
            raise InputError(f"{self.path}, line {number}: '{excerpt(line)}' {neither}.")
        raise InputError(f"{self.path} {_what_else([line for _, line in above])}.")

    def survey(self) -> Work[tuple[int, Columns]]:
        """Counts the rows and checks their widths, which is far quicker than reading them."""
        width, separator = len(self.header), self.separator
        first, second, last = [], [], []
        short: dict[int, int] = {}  # the first row of each lesser width

        def misfit(number: int, count: int) -> InputError:
            has = counted(count, "column")
            cut = "; it may be cut off" if count < width else ""
            return self.refuse(number, f"it has {has}, but the top row has {width}{cut}")

        for number, line in self.rows():
            if '"' in line or line.count(separator) != width - 1:
                cells = self.cells(line)
                if not PIXELS <= len(cells) <= width:
                    raise misfit(number, len(cells))
                short.setdefault(len(cells), number)
            else:
                cells = [*line.split(separator, 2)[:2], line[line.rfind(separator) + 1 :]]
            first.append(cells[0])
            second.append(cells[1])
            last.append(cells[-1])
            if not len(first) % _AT_ONCE:
                yield 0
        check_count(self.path, len(first), "rows of pixels")
        try:
            columns = columns_of(self.header, first, last, second)
        except ValueError as error:
            raise InputError(f"{self.path} cannot be read: {error}.") from error
        for count, number in short.items():
            if count <= max(columns.label or 0, *columns.pixels):  # else it only lacks a note
                raise misfit(number, count)
        return len(first), columns

    def numbers(self, rows: list[Row], wanted: list[int]) -> np.ndarray:
        lines = [line for _, line in rows]
        if self.separator != ",":
            lines = [line.replace(",", ".") for line in lines]
        are_whole = not "".join(lines).encode().translate(None, b'0123456789,;\t "')
        kind = np.int32 if are_whole else np.float32  # whole numbers are read five times as fast
        try:
            return np.loadtxt(
                lines, kind, None, self.separator, usecols=wanted, ndmin=2, quotechar='"'
            )
        except ValueError:  # quoted decimal commas, or a fault that `check` will name
            table = (self.cells(line) for _, line in rows)
            with np.errstate(over="ignore"):
                return np.array([[number_in(row[n]) for n in wanted] for row in table], np.float32)

    def check(self, rows: list[Row], fine: np.ndarray, columns: list[int], complaint: str) -> None:
        if not fine.all():
            row, place = np.argwhere(~fine)[0].tolist()
            (number, line), column = rows[row], columns[place]
            raise self.refuse(
                number, complaint.format(excerpt(self.cells(line)[column]), column + 1)
            )

    def add_labels(self, rows: list[Row], column: int, labels: LabelList) -> None:
        for number, line in rows:
            try:
                labels.add(label_in(self.cell(line, column)))
            except InputError as error:
                raise self.refuse(number, str(error)) from error

    def read(self, labelled: bool) -> Work[Collection]:
        self.find_header()
        yield from check_line_count(self.path, 2 * PIXELS - 1, "rows", headings=self.top)
        count, columns = yield from self.survey()
        if labelled and columns.label is None:
            raise InputError(
                f"{self.path} has no column of labels, which training and evaluating need; "
                "digitpad predict reads it as it is."
            )
        pixels = [*columns.pixels]
        images, found = np.empty((count, PIXELS), np.uint8), LabelList()
        rows, stretches, small = self.rows(), range(0, count, _AT_ONCE), []
        largest = 0.0, 0  # and its row
        for start in stretches:
            some, here = [*islice(rows, _AT_ONCE)], slice(start, start + _AT_ONCE)
            if labelled and columns.label is not None:
                self.add_labels(some, columns.label, found)
            values = self.numbers(some, pixels)
            is_pixel = (values >= 0) & (values <= 255)
            self.check(some, is_pixel, pixels, "'{}', in column {}, is not a number from 0 to 255")
            darkest = values.max(axis=1)
            largest = max(largest, (float(darkest.max()), some[darkest.argmax()][0]))
            if darkest.max() <= 1:
                small.append(here)
                values *= 255
            images[here] = values.round()
            yield start / count
        if 1 < largest[0] < 2:
            raise self.refuse(largest[1], f"{largest[0]:.4g} is over 1, but the rest are 0 to 1")
        if len(small) == len(stretches):
            self.remarks.append("The values run from 0 to 1.")
        else:  # they were only faint
            for here in small:
                images[here] = images[here] > 127
        remarks = (*self.remarks, *remarks_on(columns, self.header))
        if not labelled:
            return Collection.of(self.path.name, images, np.full(count, UNLABELLED))
        labels, classes = found.finish(images)
        whole = Collection.of(self.path.name, images, labels, classes=classes, remarks=remarks)
        return named_by_mapping(whole, self.path)


def _what_else(lines: list[str]) -> str:
    """What a file with no row of pixels is."""
    if not lines:
        return "is empty"
    if any(re.fullmatch(r"\W*imageid\W+label\W*", line.lower()) for line in lines):
        return "is a Kaggle submission file, which has no pixels; use train.csv"
    has = counted(_widest(lines), "column")
    return f"has {has}, but a row needs {PIXELS} pixels and may have a label"


def _widest(lines: Iterable[str]) -> int:
    return max(line.count(separator) + 1 for line in lines for separator in _SEPARATORS[:3])
