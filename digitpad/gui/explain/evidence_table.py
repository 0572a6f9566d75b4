"""A column for each class: from its weights, through its score, to its probability."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from digitpad.data.classes import Classes
from digitpad.data.examples import Floats
from digitpad.gui import theme
from digitpad.gui.widgets.basic import STRETCH, Label, row
from digitpad.gui.widgets.classes import class_heading
from digitpad.gui.widgets.images import limit_of, weight_image
from digitpad.gui.widgets.numbers import number, significant
from digitpad.gui.widgets.painter import CENTRE, LEFT, RIGHT
from digitpad.gui.widgets.picture import Pixel
from digitpad.gui.widgets.tile import Tile
from digitpad.gui.widgets.tile_table import Span, TileTable
from digitpad.metrics.counts import percent
from digitpad.models.insides import Evidence

HEADING_HEIGHT, HEADING_WIDTH = 26, 112
BORROWED = (
    "This model gives scores, not probabilities. These values come from a softmax with a fitted "
    "temperature."
)


class Stage(NamedTuple):
    """One row of numbers."""

    name: str
    tip: str
    values: Floats
    as_text: Callable[[float], str]
    bold: bool = False


def _probability(value: float) -> str:
    return percent(value, 1 if value >= 0.09995 else 2)


def stages_of(inside: Evidence) -> list[Stage]:
    score = "(a − max)" if inside.shift else "a"
    exp_name, exp_tip = f"exp({score})", "e to the power of the score, which is always positive."
    if inside.temperature is not None:
        exp_name, exp_tip = f"exp({score} / {significant(inside.temperature)})", BORROWED
    total = inside.exponentials.sum()
    plain = partial(number, decimals=2 if abs(inside.scores).max() < 100 else 0)
    share_tip = f"Each exponential, divided by their sum over all {len(inside.b)} classes."
    shares = inside.exponentials / total
    return [
        Stage(
            "Σ evidence",
            "The sum of weight × pixel over all 784 pixels.",
            inside.terms.sum(axis=1),
            plain,
        ),
        Stage(
            "+ bias b", "A learnt constant that does not depend on the drawing.", inside.b, plain
        ),
        Stage(
            "= score a",
            "The class with the largest score is the prediction.",
            inside.scores,
            plain,
            bold=True,
        ),
        Stage(exp_name, exp_tip, inside.exponentials, significant),
        Stage(f"÷ sum {significant(total)}", share_tip, shares, _probability, bold=True),
    ]


class EvidenceTable(TileTable):
    def __init__(self) -> None:
        super().__init__("From weights to probabilities", HEADING_HEIGHT, HEADING_WIDTH)
        self.set_spans([Span()], [Span(24), Span(24), Span(22, share=0)])
        self._weights: Floats | None = None
        self._weight_limit = 0.0
        self._weight_images: dict[int, QImage] = {}
        key = QWidget(self)
        signs = {"■ for": theme.POSITIVE, "■ against": theme.NEGATIVE}
        labels = [Label(text, 13, bold=True, colour=colour) for text, colour in signs.items()]
        key.setLayout(row(*labels, STRETCH, gap=4))
        key.setGeometry(0, 0, theme.px(HEADING_WIDTH), theme.px(HEADING_HEIGHT))

    def _weight_image(self, weights: Floats, label: int) -> QImage:
        if weights is not self._weights:
            self._weights, self._weight_images = weights, {}
            self._weight_limit = limit_of(weights)
        if label not in self._weight_images:
            self._weight_images[label] = weight_image(weights[label], self._weight_limit)
        return self._weight_images[label]

    def show_evidence(
        self, inside: Evidence, classes: Classes, labels: list[int], colour: str, mark: Pixel | None
    ) -> None:
        limit = limit_of(inside.terms[labels])
        weights, evidence = [], []
        for label in labels:
            name = classes[label]
            image = self._weight_image(inside.W, label)
            weights.append(Tile(image=image, spoken=f"The weights of {name}"))
            image = weight_image(inside.terms[label], limit)
            evidence.append(Tile(image=image, spoken=f"The evidence for {name}"))
        for tile in (*weights, *evidence):
            tile.is_clickable, tile.marked = True, mark
        rows = [weights, evidence]
        names = [Tile("weights w", align=LEFT), Tile("= evidence", align=LEFT, note="× drawing x")]
        align = RIGHT if len(labels) > 7 else CENTRE  # to stay under the pictures
        for stage in stages_of(inside):
            texts = map(stage.as_text, stage.values[labels].tolist())
            rows.append([Tile(text, 15, stage.bold, align=align, tip=stage.tip) for text in texts])
            names.append(Tile(stage.name, align=LEFT, tip=stage.tip))
        headings = [class_heading(classes, label) for label in labels]
        if inside.x.any():
            for tiles in (headings, *rows):
                tiles[labels.index(inside.digit)].fill = theme.mix(theme.CARD, colour, 0.13)
        self.show_tiles(rows, headings, names)
