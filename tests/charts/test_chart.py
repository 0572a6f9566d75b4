import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from digitpad.charts.chart import Axis, Chart, Line
from digitpad.tables import as_csv

SCALES = ["linear", "log", "near 0", "near 1", "logit"]


@given(st.sampled_from(SCALES), st.floats(0.001, 0.4), st.floats(0.6, 1), st.integers(3, 12))
def test_an_axis_goes_both_ways_and_its_ticks_lie_on_it(scale, low, high, most):
    axis = Axis("", scale=scale)
    start, end = axis.place([low, high])
    assert [axis.value_at(start), axis.value_at(end)] == pytest.approx([low, high])
    ticks = axis.ticks_between(start, end, most)
    assert len(ticks) <= 2 * most
    for place, text in ticks:
        value = 1 - float(text[2:]) if text.startswith("1−") else float(text.replace("−", "-"))
        assert axis.place(value) == pytest.approx(place)


def test_a_spreadsheet_takes_no_name_for_a_formula():
    row = ["=1+1", " @x", "-a", 'say "a,b"', -2, float("nan")]
    assert next(csv.reader(io.StringIO(as_csv([row])))) == [
        *("'=1+1", "' @x", "'-a", 'say "a,b"', "-2", "")
    ]


def test_evenly_spaced_values_are_exported_as_they_are():
    across = Axis("k", stands_for={0: 1, 1: 3, 2: 50})
    chart = Chart("", across, Axis("correct"), [Line([0, 1, 2], [0.9, 0.8, 0.7], "text", "a")])
    assert [row[1] for row in chart.rows()[1:]] == [1, 3, 50]
