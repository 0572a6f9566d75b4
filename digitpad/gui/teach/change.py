"""What a step did: the weights before, the change, and the weights after."""

import numpy as np

from digitpad.data.classes import Classes
from digitpad.data.examples import Floats
from digitpad.gui import theme
from digitpad.gui.teach.gradient import GradientBars
from digitpad.gui.widgets.basic import column, row
from digitpad.gui.widgets.classes import (
    MOST_SHOWN,
    class_heading,
    classes_for,
    labels_shown,
    most_columns,
)
from digitpad.gui.widgets.figure import Figure, caption
from digitpad.gui.widgets.images import digit_image, limit_of, weight_image
from digitpad.gui.widgets.numbers import significant
from digitpad.gui.widgets.painter import CENTRE, RIGHT
from digitpad.gui.widgets.tile import Tile
from digitpad.gui.widgets.tile_table import Span, TileTable
from digitpad.models.abilities import Pictured
from digitpad.models.steps import Backpropagation, PerceptronUpdate, SoftmaxUpdate
from digitpad.state.working_copy import Taught, WorkingCopy
from digitpad.state.workspace import Workspace

EXAMPLE_WIDTH, HEADING_WIDTH = 88, 54
UNITS_SHOWN = 5
WEIGHTS_TIP = (
    "Blue is positive and orange is negative. The change is shown on its own colour scale."
)


class StepFigure(Figure):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("The weights before and after the step")
        self._workspace = workspace
        self._shown: tuple[WorkingCopy, Classes] | None = None
        self.change: Floats = np.empty(0)  # of the weights on show
        self.example = TileTable("The example of this step")
        self.example.setFixedWidth(theme.px(EXAMPLE_WIDTH))
        self.example.set_spans([Span()], [Span(22, 0), Span(most=EXAMPLE_WIDTH), Span(20, 0)])
        self.example.chosen.connect(self._put_on_pad)
        self.table = TileTable("Before and after the step", 22, HEADING_WIDTH)
        self.remark = caption(size=13, colour=theme.MUTED)
        self.remark.setAlignment(CENTRE)
        self.gradient = GradientBars()
        weights = column((self.table, 1), self.remark, gap=0)
        self.setLayout(row(self.example, (weights, 4), (self.gradient, 3), gap=6))

    def _put_on_pad(self) -> None:
        if self._shown and (taught := self._shown[0].taught):
            self._workspace.pad.show_digit(taught.example.image, "A taught example")

    def show_copy(self, working_copy: WorkingCopy) -> None:
        classes = classes_for(self._workspace, len(working_copy.first_run.history.classes))
        if self._shown == (working_copy, classes):
            return
        self._shown = working_copy, classes
        taught = working_copy.taught
        self._show_example(taught, classes)
        step = taught.step if taught else None
        self.gradient.setVisible(isinstance(step, Backpropagation))
        colour = theme.model_colour(self._workspace.models.selected)
        if isinstance(step, Backpropagation):
            self.gradient.show_sizes(step.gradient_sizes, colour)
        self.remark.setText("")
        weights = working_copy.model.first_weights()
        if weights is not None:
            self._show_weights(working_copy, weights, classes)
        elif taught:
            self._show_votes(taught, classes, colour)
        else:
            self.table.show_tiles([])
        self.remark.setVisible(bool(self.remark.text()))

    def _show_example(self, taught: Taught | None, classes: Classes) -> None:
        if taught is None:
            self.example.show_tiles([])
            return
        example = taught.example
        picture = Tile(image=digit_image(example.image), spoken="The example", is_clickable=True)
        picture.tip = "The example of this step. Click to put it on the pad."
        tiles = [Tile(f"x, label {classes[example.label]}", 15, True), picture]
        for word, answer in (("said", taught.said_before), ("says", taught.says_after)):
            colour = theme.GOOD if answer.digit == example.label else theme.ERROR
            tiles.append(Tile(f"{word} {classes[answer.digit]}", 17, True, colour))
            tiles.append(Tile(answer.support, 13, colour=theme.MUTED))
        self.example.show_tiles([[tile] for tile in tiles])

    def _show_weights(self, working_copy: WorkingCopy, after: Floats, classes: Classes) -> None:
        model, taught = working_copy.model, working_copy.taught
        before = taught.before.first_weights() if taught else after
        assert before is not None
        moved = abs(after - before).sum(axis=1)
        are_classes = isinstance(model, Pictured) and any(model.pictures().names)
        if are_classes and len(after) == len(classes):
            shown = labels_shown(moved, most=most_columns(classes))
            headings = [class_heading(classes, label, 17) for label in shown]
            if len(shown) < len(classes):
                which = "that changed most" if taught else "that come first"
                self.remark.setText(f"The {len(shown)} of {len(classes)} classes {which}")
        else:
            shown = np.argsort(-moved, kind="stable")[
                : UNITS_SHOWN if taught else MOST_SHOWN
            ].tolist()
            headings = [Tile(f"no. {place + 1}", 12) for place in shown]
        self.change = after[shown] - before[shown]
        limit, largest = limit_of(after[shown]), float(abs(self.change).max())
        if taught is None:
            self.table.set_spans([Span()], [Span(most=90)])
            rows = [_pictures(after[shown], limit, "weights")]
            self.table.show_tiles(rows, headings, _row_headings("weights"))
            return
        rows = [
            _pictures(before[shown], limit, "weights before"),
            _pictures(self.change, largest, "change"),
            _pictures(after[shown], limit, "weights after"),
        ]
        if isinstance(taught.step, PerceptronUpdate | SoftmaxUpdate):
            rows.insert(1, [_factor_tile(_factor(taught, label)) for label in shown])
            self.table.set_spans([Span()], [Span(), Span(20, share=0), Span()])
            self.table.show_tiles(rows, headings, _row_headings("before", "add", "change", "after"))
            return
        self.remark.setText(f"First-layer units that changed most (≤ {significant(largest)})")
        self.table.set_spans([Span()], [Span()])
        self.table.show_tiles(rows, headings, _row_headings("before", "change", "after"))

    def _show_votes(self, taught: Taught, classes: Classes, colour: str) -> None:
        """For a model with no weights: how its answer to the example changed."""
        before, after = taught.said_before.probabilities, taught.says_after.probabilities
        labels = labels_shown(before + after, taught.example.label, most=most_columns(classes))
        fill = theme.mix(theme.CARD, colour, 0.45)
        rows = [
            [Tile(f"{share:.0%}", bar=share, fill=fill) for share in shares[labels].tolist()]
            for shares in (before, after)
        ]
        headings = [class_heading(classes, label, 17) for label in labels]
        names = [Tile(when, 14, align=RIGHT, note="votes") for when in ("before", "after")]
        self.table.set_spans([Span()], [Span()])
        self.table.show_tiles(rows, headings, names)
        if len(labels) < len(classes):
            self.remark.setText(f"The {len(labels)} likeliest of {len(classes)} classes")


def _pictures(weights: Floats, limit: float, name: str) -> list[Tile]:
    return [Tile(image=weight_image(own, limit), spoken=name, tip=WEIGHTS_TIP) for own in weights]


def _row_headings(*names: str) -> list[Tile]:
    return [Tile(name, 14, align=RIGHT) for name in names]


def _factor(taught: Taught, label: int) -> float:
    """The multiple of x that was added to one class's weights."""
    step = taught.step
    if isinstance(step, SoftmaxUpdate):
        return float(step.factors[label])
    assert isinstance(step, PerceptronUpdate)
    gain = 1 if label == taught.example.label else 0
    loss = 1 if label == step.scores.argmax() else 0
    return gain - loss


def _factor_tile(factor: float) -> Tile:
    if abs(factor) < 5e-5:
        return Tile("≈ 0" if factor else "0", colour=theme.MUTED)
    sign, colour = ("+", theme.POSITIVE) if factor > 0 else ("−", theme.NEGATIVE)
    if abs(factor) == 1:
        return Tile(f"{sign}x", 17, True, colour)
    size = f"{abs(factor):.4f}"
    return Tile(f"{sign}{size}x", 13, colour=colour, brief=sign + size.removeprefix("0"))
