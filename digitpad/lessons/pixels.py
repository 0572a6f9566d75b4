"""An image is a vector."""

import numpy as np

from digitpad.charts.chart import Axis, Bars, Cells, Chart, Line, Mark, Rule
from digitpad.data.examples import as_vectors
from digitpad.ink import PIXELS, SIDE, Pixels
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Changes, Scene, Takeaway, Touchable, above, beside

REACH = 2  # cells around the pointer that are magnified
MAGNIFIED = 2 * REACH + 1


def outline(top: float, left: float, side: int, colour: str = "highlight") -> Line:
    x, y = np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]]) * side
    return Line(left + x, -top - y, colour, width=2.5)


def cells_chart(title: str, cells: Cells, *marks: Mark, square: bool = False) -> Chart:
    height, width = cells.values.shape
    axes = Axis("", 0, width, ticks={}), Axis("", -height, 0, ticks={})
    return Chart(
        title, *axes, [cells, *marks], "A pixel is 0 for no ink, and 1 for full ink.", square=square
    )


def show(digit: Pixels, index: int) -> Scene:
    x = as_vectors(digit)
    table = x.reshape(SIDE, SIDE)
    row, column = divmod(index, SIDE)
    top, left = np.clip([row - REACH, column - REACH], 0, SIDE - MAGNIFIED).tolist()
    outlines = outline(top, left, MAGNIFIED, "run 4"), outline(row, column, 1)
    whole = cells_chart("The image: 28 × 28 pixels", Cells(table), *outlines, square=True)
    near = table[top : top + MAGNIFIED, left : left + MAGNIFIED]
    close = cells_chart(
        f"The values around row {row}, column {column}",
        Cells(near, np.char.mod("%.2f", near)),
        outline(row - top, column - left, 1),
    )
    marks: list[Mark] = [
        Bars(np.flatnonzero(x), x[x > 0], "accent", width=1.6),
        Rule(
            index, colour="negative", text=f"x[{index}] = {x[index]:.2f}", width=2.5, dashed=False
        ),
    ]
    axes = Axis("index in the vector", 0, PIXELS), Axis("value", 0, 1.5, ticks={0: "0", 1: "1"})
    vector = Chart("The vector x: row after row", *axes, marks, "Each group of bars is one row.")

    def point_at_cell(across: float, up: float) -> Changes:
        down, along = np.clip([-up, across], 0, SIDE - 1).astype(int).tolist()
        return {"index": SIDE * down + along}

    def conclude() -> Takeaway:
        inked = int(np.count_nonzero(x))
        return Takeaway(
            f"Row {row}, column {column} has the index 28 × {row} + {column} = {index}. Only "
            f"{inked} of the 784 values are not 0. Two pixels that touch vertically are 28 places "
            "apart, so the vector does not show which pixels are neighbours.",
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
    intro="The drawing is a table of 28 × 28 numbers, from 0 for no ink to 1 for full ink. "
    "Writing its rows one after another gives a vector x, which is the input of every model.",
    formula=r"x_{28r + c} = \mathrm{image}_{r,c}, \quad x \in [0, 1]^{784}",
    prompt="Move the pointer down by one pixel in the image. How far does the index in the "
    "vector jump?",
    controls={"index": Slider("Index {}", range(PIXELS), 378, "An index into the vector.")},
    show=show,
)
