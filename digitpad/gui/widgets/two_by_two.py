"""The 2×2 table of one threshold, with its ratios beside it."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QResizeEvent

from digitpad.gui import theme
from digitpad.gui.widgets.figure import Figure
from digitpad.gui.widgets.painter import LEFT, RIGHT
from digitpad.gui.widgets.tile import Tile
from digitpad.gui.widgets.tile_table import TileTable
from digitpad.metrics.counts import Counts, f_name, percent

TIPS = {
    "TP": "True positives: the label is {0}, and the score reaches the threshold.",
    "FN": "False negatives (type II errors): the label is {0}, but the score is too low.",
    "FP": "False positives (type I errors): the label is not {0}, but the score is high enough.",
    "TN": "True negatives: the label is not {0}, and the score is below the threshold.",
}
SIZE = QSize(430, 148)
COUNTS_BOX, RATIOS_BOX = QRectF(0, 0, 268, 146), QRectF(278, 26, 152, 118)


class TwoByTwo(Figure):
    """Its text grows with its room, as a lesson may give it half of the screen."""

    def __init__(self) -> None:
        super().__init__("2×2 table")
        self.counts: Counts | None = None
        self._beta = 1.0
        self.count_table = TileTable("Counts", heading_height=24, heading_width=50)
        self.ratio_table = TileTable("Ratios", heading_width=82)
        for table in (self.count_table, self.ratio_table):
            table.setParent(self)

    def sizeHint(self) -> QSize:
        return SIZE * theme.ZOOM

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom = min(self.width() / SIZE.width(), self.height() / SIZE.height())
        spare = (self.size() - SIZE * zoom) / 2
        for table, box in ((self.count_table, COUNTS_BOX), (self.ratio_table, RATIOS_BOX)):
            place = QRectF(box.topLeft() * zoom, box.size() * zoom)
            table.set_zoom(max(zoom, 0.1))
            table.setGeometry(place.translated(spare.width(), spare.height()).toRect())

    def show_counts(self, counts: Counts | None, positive: str, beta: float) -> None:
        self.counts, self._beta = counts, beta
        if counts is None:
            self.count_table.show_tiles([])
            self.ratio_table.show_tiles([])
        else:
            self._show_counts(counts, positive)
            self._show_ratios(counts)
        self.update()

    def _show_counts(self, counts: Counts, positive: str) -> None:
        tiles = []
        for name, count in _counts_by_name(counts).items():
            is_right = name in ("TP", "TN")
            tile = Tile(f"{count:,}", 21, True, note=name, spoken=f"{name}: {count:,}", bar=1)
            tile.colour = theme.ACCENT if is_right else theme.ERROR
            tile.fill = theme.SELECTED if is_right else theme.ERROR_FILL
            tile.tip = TIPS[name].format(positive)
            tiles.append(tile)
        predicted = [
            Tile(f"predicted {answer}", 14, colour=theme.MUTED, brief=brief)
            for answer, brief in ((positive, "positive"), (f"not {positive}", "negative"))
        ]
        truly = []
        for word in ("is", "not"):
            text = f"{word} {positive}"
            shown = text if len(positive) < 3 else word
            truly.append(Tile(shown, 14, colour=theme.MUTED, align=RIGHT, spoken=text))
        self.count_table.show_tiles([tiles[:2], tiles[2:]], predicted, truly)

    def _show_ratios(self, counts: Counts) -> None:
        rows, headings = [], []
        for name, ratio in self._ratios(counts).items():
            bold, text = name == f_name(self._beta), percent(ratio, 2)
            headings.append(Tile(name, 15, bold, align=LEFT))
            rows.append([Tile(text, 16, bold, align=RIGHT, spoken=f"{name}: {text}")])
        self.ratio_table.show_tiles(rows, row_headings=headings)

    def _ratios(self, counts: Counts) -> dict[str, float]:
        names = "Precision", "Recall", "Specificity", f_name(self._beta)
        return dict(zip(names, map(float, counts.ratios(self._beta).values()), strict=True))

    def rows(self) -> list[list[object]] | None:
        if self.counts is None:
            return None
        measures = [*_counts_by_name(self.counts).items(), *self._ratios(self.counts).items()]
        return [["measure", "value"], *([name, value] for name, value in measures)]


def _counts_by_name(counts: Counts) -> dict[str, int]:
    return {name: int(getattr(counts, name.lower())) for name in TIPS}
