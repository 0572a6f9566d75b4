"""A table as text for a spreadsheet."""

import csv
import io
import math
from collections.abc import Sequence

_FORMULA_SIGNS = ("=", "+", "-", "@")


def _cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_SIGNS):
        return f"'{value}"  # or a spreadsheet would run it
    return "" if isinstance(value, float) and math.isnan(value) else value


def text_in(cell: str) -> str:
    """Without the apostrophe that keeps it from being a formula."""
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA_SIGNS) else cell


def as_csv(rows: Sequence[Sequence[object]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([_cell(each) for each in row] for row in rows)
    return text.getvalue()
