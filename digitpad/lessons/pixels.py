"""An image is a vector."""

import numpy as np

from digitpad.charts.chart import Axis, Bars, Cells, Chart, Line, Mark, Rule
from digitpad.data.examples import as_vectors
from digitpad.ink import PIXELS, SIDE, Pixels
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Changes, Scene, Takeaway, Touchable, above, beside

REACH = 3  # cells around the pointer that are magnified


def outline(top: float, left: float, side: int) -> Line:
    x, y = np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]]) * side
    return Line(left + x, -top - y, "highlight", width=3)


def cells_chart(title: str, cells: Cells, *marks: Mark) -> Chart:
    height, width = cells.values.shape
    axes = Axis("", 0, width, ticks={}), Axis("", -height, 0, ticks={})
    return Chart(title, *axes, [cells, *marks], "0 is paper, and 1 is full ink.")


def show(digit: Pixels, index: int) -> Scene:
    x = as_vectors(digit)
    table = x.reshape(SIDE, SIDE)
    row, column = divmod(index, SIDE)
    tenths = np.minimum(9, np.ceil(9 * table)).astype(int).astype(str)
    whole = cells_chart("28 × 28 numbers, in ninths", Cells(table, tenths), outline(row, column, 1))
    top, left = np.clip([row - REACH, column - REACH], 0, SIDE - 2 * REACH - 1).tolist()
    near = table[top : top + 2 * REACH + 1, left : left + 2 * REACH + 1]
    close = cells_chart(
        f"Around row {row}, column {column}",
        Cells(near, np.char.mod("%.2f", near)),
        outline(row - top, column - left, 1),
    )
    marks: list[Mark] = [
        Bars(np.flatnonzero(x), x[x > 0], "accent", width=1.6),
        Rule(
            index, colour="negative", text=f"x[{index}] = {x[index]:.2f}", width=2.5, dashed=False
        ),
    ]
    axes = Axis("place in the vector", 0, PIXELS), Axis("", 0, 1.35, ticks={0: "0", 1: "1"})
    vector = Chart("The same numbers, row after row", *axes, marks, "Each comb's tooth is a row.")

    def point_at_cell(across: float, up: float) -> Changes:
        down, along = np.clip([-up, across], 0, SIDE - 1).astype(int).tolist()
        return {"index": SIDE * down + along}

    def conclude() -> Takeaway:
        inked = int(np.count_nonzero(x))
        return Takeaway(
            f"Row {row}, column {column} is place 28 × {row} + {column} = {index}. Only {inked} of "
            "the 784 numbers are not 0. Pixels that touch from above and below are 28 places "
            "apart: a vector does not know which pixels are neighbours.",
            index=index,
            row=row,
            column=column,
            value=x[index],
            inked=inked,
        )

    along = Touchable(vector, lambda at, _: {"index": min(max(round(at), 0), PIXELS - 1)}, True)
    picture = beside(Touchable(whole, point_at_cell, True), above(close, along), shares=(4, 5))
    return Scene(picture, conclude)


LESSON = Lesson(
    name="pixels",
    topic="Images as vectors",
    title="What does a computer see in a digit?",
    intro="The drawing is a table of 28 × 28 numbers, from 0 for paper to 1 for ink. "
    "Write its rows one after another, and it is a single vector x. Every model starts from that.",
    formula=r"x_{28r + c} = \mathrm{image}_{r,c}, \quad x \in [0, 1]^{784}",
    prompt="Move the pointer one cell down in the table. How far does it jump in the vector?",
    controls={"index": Slider("Place {}", range(PIXELS), 378, "A place in the vector.")},
    show=show,
)
