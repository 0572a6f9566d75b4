"""A number for each digit, as a bar chart or as a row of a table."""

import numpy as np

from digitpad.charts.chart import Axis, Bars, Chart, Mark
from digitpad.lessons.lab import DIGITS
from digitpad.lessons.scene import Row, Table

DIGIT_AXIS = Axis("digit", -0.4, 9.4, ticks=DIGITS)


def fixed(value: float, decimals: int = 2) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−")


def signed_bars(values: np.ndarray) -> list[Mark]:
    places = np.arange(len(values))
    return [
        Bars(places[values >= 0], values[values >= 0], "positive"),
        Bars(places[values < 0], values[values < 0], "negative"),
    ]


def digit_chart(title: str, name: str, values: np.ndarray) -> Chart:
    up = Axis(name, min(0, values.min()), max(0, values.max()))
    return Chart(title, DIGIT_AXIS, up, signed_bars(values))


def shaded_row(name: str, values: np.ndarray, decimals: int = 2) -> Row:
    largest = abs(values).max() or 1
    return Row(name, [fixed(value, decimals) for value in values], (values / largest).tolist())


def digit_table(*rows: Row) -> Table:
    return Table(Row("digit", list(DIGITS.values())), rows)
