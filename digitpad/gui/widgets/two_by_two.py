"""The 2×2 table of one threshold, with its ratios beside it."""

from PySide6.QtCore import QRectF

from digitpad.gui import theme
from digitpad.gui.widgets.figure import Figure
from digitpad.gui.widgets.painter import LEFT, RIGHT, Painter
from digitpad.metrics.counts import Counts, f_name, percent

CELLS = {
    "TP": "True positives: they are {0}, and pass the threshold.",
    "FN": "False negatives, or type II errors: they are {0}, and do not pass.",
    "FP": "False positives, or type I errors: they are not {0}, and pass.",
    "TN": "True negatives: they are not {0}, and do not pass.",
}
LEFT_EDGE, TOP_EDGE, WIDTH, HEIGHT = 48, 24, 92, 60


class TwoByTwo(Figure):
    SIZE = (400, 148)

    def __init__(self) -> None:
        super().__init__("2×2 table")
        self.counts: Counts | None = None
        self._positive, self._beta = "", 1.0

    def show_counts(self, counts: Counts | None, positive: str, beta: float) -> None:
        self.counts, self._positive, self._beta = counts, positive, beta
        self.update()

    def _numbers(self, counts: Counts) -> tuple[dict[str, int], dict[str, float]]:
        names = "Precision", "Recall", "Specificity", f_name(self._beta)
        ratios = map(float, counts.ratios(self._beta).values())
        cells = {name: int(getattr(counts, name.lower())) for name in CELLS}
        return cells, dict(zip(names, ratios, strict=True))

    def rows(self) -> list[list[object]] | None:
        if self.counts is None:
            return None
        cells, ratios = self._numbers(self.counts)
        return [["measure", "value"], *([*pair] for pair in [*cells.items(), *ratios.items()])]

    def paint(self, painter: Painter) -> None:
        if self.counts is None:
            return
        (cells, ratios), positive, plain = self._numbers(self.counts), self._positive, theme.font()
        for place, (called, truly) in enumerate((("called", "is"), ("not called", "not"))):
            above = QRectF(LEFT_EDGE + place * WIDTH, 0, WIDTH, TOP_EDGE)
            beside = QRectF(0, TOP_EDGE + place * HEIGHT, LEFT_EDGE - 6, HEIGHT)
            painter.name(above, f"{called} {positive}", plain, theme.MUTED)
            painter.name(
                beside,
                f"{truly} {positive}" if len(positive) < 3 else truly,
                plain,
                theme.MUTED,
                RIGHT,
            )
        for place, (name, count) in enumerate(cells.items()):
            down, across = divmod(place, 2)
            box = QRectF(
                LEFT_EDGE + across * WIDTH, TOP_EDGE + down * HEIGHT, WIDTH - 3, HEIGHT - 3
            )
            fill, ink = (
                (theme.SELECTED, theme.ACCENT)
                if down == across
                else (theme.ERROR_FILL, theme.ERROR)
            )
            painter.box(box, fill)
            painter.text(box.adjusted(0, 4, 0, -34), name, plain, ink)
            text = self.said(name, f"{count:,}")
            painter.text(box.adjusted(0, 20, 0, 0), text, theme.number_font(21, True), ink)
            self.spot(name, box, CELLS[name].format(positive))
        for place, (name, ratio) in enumerate(ratios.items()):
            box, bold = QRectF(244, TOP_EDGE + place * 29, 148, 29), place == len(ratios) - 1
            painter.text(box, name, theme.font(15, bold), align=LEFT)
            painter.text(
                box, self.said(name, percent(ratio, 2)), theme.number_font(16, bold), align=RIGHT
            )
