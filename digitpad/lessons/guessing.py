"""Holding a chart's results back until the class has guessed them."""

from dataclasses import replace

from digitpad.charts.chart import Chart
from digitpad.lessons.lesson import Slider

GUESS_STEP = Slider("Step {}", (1, 2), 1, "Let the class guess. Step 2 shows the results.")


def held_back(chart: Chart, step: int) -> Chart:
    """In step 1 it has only its axes and its key, which say what there is to guess."""
    if step > 1:
        return chart
    x, y = (
        replace(axis, low=axis.value_at(low), high=axis.value_at(high))
        for axis, (low, high) in ((chart.x, chart.span("x")), (chart.y, chart.span("y")))
    )
    emptied = [replace(series, x=[], y=[]) for series in chart.named]
    return replace(chart, x=x, y=y, marks=emptied, empty="Guess first. Step 2 shows the results.")
