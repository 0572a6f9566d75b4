"""A linear model: weights × drawing = evidence, and why one class beats another."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from digitpad.gui import theme
from digitpad.gui.explain.evidence_table import EvidenceTable, stages_of
from digitpad.gui.explain.view import InsideView
from digitpad.gui.widgets.basic import Label, column, row
from digitpad.gui.widgets.class_buttons import ClassButtons
from digitpad.gui.widgets.classes import labels_shown, most_columns
from digitpad.gui.widgets.figure import caption, divider
from digitpad.gui.widgets.images import input_image, limit_of, weight_image
from digitpad.gui.widgets.numbers import number
from digitpad.gui.widgets.painter import LEFT, RIGHT
from digitpad.gui.widgets.picture import Picture, Pixel
from digitpad.gui.widgets.tile import Tile
from digitpad.gui.widgets.tile_table import Span, TileTable
from digitpad.ink import SIDE
from digitpad.models.insides import Evidence
from digitpad.state.workspace import Workspace

COMPARE_TIP = "Compare {}. Click it again to return to the automatic choice."


class EvidenceView(InsideView[Evidence]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Evidence for each class", workspace)
        # The two classes that the user compares. None follows the answer, or the runner-up.
        self._fixed: list[int | None] = workspace.view_state.setdefault(
            "explain.pair", [None, None]
        )
        self._labels: list[int] = []  # of the table's columns
        self._pixel: Pixel | None = None  # that is pointed at
        self._pointed_column: int | None = None  # None for the pictures of the pair
        self.table = EvidenceTable()
        self.table.chosen.connect(lambda _, place, __: self._choose(1, self._labels[place]))
        self.table.pointed.connect(lambda _, place, pixel: self._point(place, pixel))
        self.question = caption(size=21, bold=True)
        self.term = caption(size=15)
        self.term.setAlignment(RIGHT)
        names = "The difference of the weights", "The drawing", "The difference of the evidence"
        self.pictures = [Picture(name, has_caption=True) for name in names]
        for picture in self.pictures:
            picture.pointed.connect(partial(self._point, None))
        self.pictures[-1].setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pickers = [
            ClassButtons("why", COMPARE_TIP, usual="the predicted class"),
            ClassButtons("not", COMPARE_TIP, usual="the runner-up"),
        ]
        self.sums = TileTable("The difference of the two scores")
        self.sums.set_spans([Span(), Span(76, share=0)], [Span(16, most=28)])
        self._lay_out()

    def _lay_out(self) -> None:
        side = QGridLayout()
        side.setSpacing(theme.px(4))
        for place, picker in enumerate(self.pickers):
            picker.chosen.connect(partial(self._choose, place))
            side.addWidget(Label(picker.accessibleName(), 15, colour=theme.MUTED), place, 0)
            side.addWidget(picker, place, 1)
        side.addWidget(self.sums, 2, 0, 1, 2)
        side.setColumnStretch(1, 1)
        weights, drawing, evidence = ((picture, 1) for picture in self.pictures)
        product = row(weights, Label("×", 24), drawing, Label("=", 24), evidence, gap=3)
        pair = row((product, 8), (side, 5), gap=12)
        title = row((self.question, 3), (self.term, 4))
        self.setLayout(column((self.table, 5), divider(), title, (pair, 3), gap=5))

    def pair(self, inside: Evidence) -> tuple[int, int]:
        order = np.argsort(-inside.scores, kind="stable").tolist()
        first, second = self._fixed
        if first is None:
            first = next(label for label in order if label != second)
        if second is None:
            second = next(label for label in order if label != first)
        return first, second

    def _choose(self, side: int, label: int | None) -> None:
        self._fixed[side] = None if self._fixed[side] == label else label
        if self._fixed[1 - side] == label:
            self._fixed[1 - side] = None
        self.refresh()

    def _point(self, place: int | None, pixel: Pixel | None) -> None:
        if pixel or self._pixel:
            self._pointed_column, self._pixel = place, pixel
            self.refresh()

    def fill(self, inside: Evidence) -> None:
        for side, label in enumerate(self._fixed):
            if label is not None and label >= len(self.classes):  # chosen for another model
                self._fixed[side] = None
        pair = self.pair(inside)
        most = most_columns(self.classes)
        self._labels = labels_shown(inside.scores, inside.digit, *pair, most=most)
        self.table.show_evidence(inside, self.classes, self._labels, self.colour, self._pixel)
        for picker, fixed, label in zip(self.pickers, self._fixed, pair, strict=True):
            picker.offer(self.classes)
            picker.show_choice(fixed, label)
        self._show_pair(inside, *pair)
        self.term.setText(self._term(inside, *pair) or self._hint(inside))
        self.term.set_colour(theme.TEXT if self._pixel else theme.MUTED)

    def _show_pair(self, inside: Evidence, one: int, other: int) -> None:
        a, b = self.classes[one], self.classes[other]
        self.question.setText(f"Why {a} and not {b}?")
        self.question.set_colour(self.colour)
        weights = inside.W[one] - inside.W[other]
        terms = inside.terms[one] - inside.terms[other]
        is_short = len(a + b) <= 4
        images = [
            (
                weight_image(weights, limit_of(weights)),
                f"weights, {a} − {b}" if is_short else "weights",
            ),
            (input_image(inside.x), self.drawing_caption(inside)),
            (weight_image(terms, limit_of(terms)), "evidence"),
        ]
        for picture, (image, text) in zip(self.pictures, images, strict=True):
            picture.show_image(image, text)
            picture.mark(self._pixel)
        sums = [
            (f"■ ink for {a}", terms[terms > 0].sum(), theme.POSITIVE),
            (f"■ ink for {b}", terms[terms < 0].sum(), theme.NEGATIVE),
            ("difference in bias", inside.b[one] - inside.b[other], theme.TEXT),
            (f"score of {a} − score of {b}", inside.scores[one] - inside.scores[other], theme.TEXT),
        ]
        rows = []
        for place, (name, value, colour) in enumerate(sums):
            bold, text = place == len(sums) - 1, number(value, sign="+")
            rows.append([Tile(name, 16, bold, colour, LEFT), Tile(text, 16, bold, colour, RIGHT)])
        rows[-1][0].brief = "difference in score"
        self.sums.show_tiles(rows)

    def _term(self, inside: Evidence, one: int, other: int) -> str:
        if self._pixel is None:
            return ""
        down, across = self._pixel
        index = down * SIDE + across
        if self._pointed_column is None:
            whose = f"{self.classes[one]} − {self.classes[other]}"
            w = inside.W[one, index] - inside.W[other, index]
        else:
            label = self._labels[min(self._pointed_column, len(self._labels) - 1)]
            whose, w = self.classes[label], inside.W[label, index]
        x = inside.x[index]
        product = f"{number(w, 3)} × {number(x, 3)} = {number(w * x, 3)}"
        return f"For {whose}, row {down}, column {across}:  w × x = {product}"

    def _hint(self, inside: Evidence) -> str:
        if len(self._labels) < len(self.classes):
            return f"The table shows {len(self._labels)} of {len(self.classes)} classes, by score."
        if inside.temperature is not None:
            return "This model gives scores; the last two rows apply softmax."
        return "Point at a pixel to see its contribution, w × x."

    def rows(self) -> list[list[object]] | None:
        if not self.inside:
            return None
        stages = stages_of(self.inside)
        headings: list[object] = ["class", "evidence", "bias", "score", "exp", "probability"]
        lines: list[list[object]] = [
            [name, *(float(stage.values[label]) for stage in stages)]
            for label, name in enumerate(self.classes.names)
        ]
        return [headings, *lines]
