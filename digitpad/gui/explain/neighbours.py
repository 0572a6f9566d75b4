"""k-NN: the neighbours and their votes, beside a map on which the drawing moves."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from digitpad.data.classes import Classes
from digitpad.gui import theme
from digitpad.gui.explain.digit_map import DigitMap
from digitpad.gui.explain.view import InsideView
from digitpad.gui.widgets.basic import Label, column, plain_tip, row
from digitpad.gui.widgets.figure import caption, divider
from digitpad.gui.widgets.images import digit_image, limit_of, weight_image
from digitpad.gui.widgets.numbers import number
from digitpad.gui.widgets.painter import CENTRE, RIGHT
from digitpad.gui.widgets.tile import Tile
from digitpad.gui.widgets.tile_table import Span, TileTable
from digitpad.metrics.counts import percent
from digitpad.models.insides import Neighbours
from digitpad.state.workspace import Workspace

WEIGHTS = {"uniform": "1", "inverse": "1/d", "softmax": "exp(−d), normalised to sum to 1"}
DIFFERENCE_TIP = "Blue ink is only in the drawing, and orange ink is only in the neighbour."
SCALED_BY = 6  # this many of the nearest set the colour scale of the differences


class NeighbourRows(Sequence[list[Tile]]):
    """k can be large, so a row is only made when it is needed."""

    def __init__(self, inside: Neighbours, classes: Classes) -> None:
        self._inside, self._classes = inside, classes
        self._limit = limit_of(inside.x - inside.compared[:SCALED_BY])
        self._votes = inside.votes
        self._made: dict[int, list[Tile]] = {}

    def __len__(self) -> int:
        return len(self._inside.labels)

    def __getitem__(self, rank: Any) -> Any:
        if rank not in self._made:
            self._made[rank] = self._row(rank)
        return self._made[rank]

    def _row(self, rank: int) -> list[Tile]:
        inside = self._inside
        name = self._classes[inside.labels[rank]]
        neighbour = Tile(image=digit_image(inside.images[rank]), spoken=f"Neighbour {rank + 1}")
        neighbour.tip, neighbour.is_clickable = "Click to put it on the pad.", True
        difference = weight_image(inside.x - inside.compared[rank], self._limit)
        return [
            neighbour,
            Tile(name, 28 if len(name) < 3 else 15, True, tip=name),
            Tile(image=difference, spoken="Its difference from the drawing", tip=DIFFERENCE_TIP),
            Tile(number(inside.distances[rank], 3), 17, align=RIGHT),
            Tile(number(inside.weights[rank], 3), 17, align=RIGHT),
            Tile(percent(self._votes[rank]), 17, True, align=RIGHT),
        ]


class NeighboursView(InsideView[Neighbours]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("The nearest stored examples", workspace)
        self.table = TileTable("The neighbours, nearest first", heading_height=22)
        self.table.setMinimumWidth(theme.px(384))
        self.table.chosen.connect(self._put_on_pad)
        self.totals = caption(size=18, bold=True)
        self.map_title = caption(size=14, bold=True)
        self.map = DigitMap()
        axes = caption("principal axis 1 →      principal axis 2 ↑", 13, colour=theme.MUTED)
        axes.setAlignment(CENTRE)
        key = Label("●", 16, colour=theme.STROKE), Label("drawing")
        neighbours = column((self.table, 1), divider(), self.totals, gap=4)
        places = column(row((self.map_title, 1), *key, gap=3), (self.map, 1), axes, gap=2)
        self.setLayout(row((neighbours, 6), (places, 5), gap=12))

    def _put_on_pad(self, rank: int) -> None:
        if self.inside:
            image = self.inside.images[rank]
            self.workspace.pad.show_digit(image, f"A stored {self.classes.noun}")

    def fill(self, inside: Neighbours) -> None:
        self.map.show_inside(inside, self.classes, is_drawn=not self.workspace.pad.origin)
        self.map_title.setText(f"{len(inside.map_labels):,} stored {self.classes.noun}s")
        self.totals.set_colour(self.colour if inside.x.any() else theme.MUTED)
        if not inside.x.any():
            self.table.show_tiles([])
            self.totals.setText("Draw to see the nearest neighbours.")
            return
        weight_tip = f"Here a neighbour's weight is {WEIGHTS[inside.weighting]}."
        headings = [
            Tile("neighbour", 14, True, tip="A stored example. Click one to put it on the pad."),
            Tile("class", 14, True),
            Tile("difference", 14, True, tip=DIFFERENCE_TIP),
            Tile(
                "distance",
                14,
                True,
                align=RIGHT,
                tip="The Lp norm of the difference from the drawing.",
            ),
            Tile("weight", 14, True, align=RIGHT, tip=weight_tip),
            Tile(
                "vote",
                14,
                True,
                align=RIGHT,
                tip=(
                    "The neighbour's weight, as a percentage of the total weight of all k "
                    "neighbours."
                ),
            ),
        ]
        shares = (88, 72 if self.classes.are_named else 46, 88, 72, 66, 76)
        self.table.set_spans([Span(share=share) for share in shares], [Span(56, most=110)])
        self.table.show_tiles(NeighbourRows(inside, self.classes), headings)
        votes = inside.probabilities
        voted = np.argsort(-votes, kind="stable")[: np.count_nonzero(votes)].tolist()
        totals = "   ".join(f"{self.classes[label]}: {percent(votes[label])}" for label in voted)
        self.totals.setText(f"Votes   {totals}")
        self.totals.setToolTip(plain_tip(totals))  # there may be more than fit on the line

    def rows(self) -> list[list[object]] | None:
        inside = self.inside
        if not (inside and inside.x.any()):
            return None
        names = [self.classes[label] for label in inside.labels]
        numbers = np.column_stack([inside.distances, inside.weights, inside.votes]).tolist()
        lines: list[list[object]] = [[n, *own] for n, own in zip(names, numbers, strict=True)]
        return [["class", "distance", "weight", "vote"], *lines]
