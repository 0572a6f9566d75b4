"""What the steps did to validation accuracy, overall and for each class."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import column, row
from digitpad.gui.widgets.classes import MOST_SHOWN, classes_for
from digitpad.gui.widgets.figure import Figure, caption, divider
from digitpad.gui.widgets.numbers import number
from digitpad.gui.widgets.painter import RIGHT, Painter, room_of
from digitpad.gui.widgets.tile import Tile
from digitpad.gui.widgets.tile_table import Span, TileTable
from digitpad.metrics.confusion import Confusion
from digitpad.metrics.counts import percent
from digitpad.metrics.uncertainty import in_full, interval_text, is_small
from digitpad.state.working_copy import WorkingCopy
from digitpad.state.workspace import Workspace

CURVE_WIDTH = 142  # which puts each class's bar under its weights


class AccuracyCurve(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Validation accuracy, step by step")
        self.setToolTip("Accuracy on the validation set after each step.")
        self.setFixedWidth(theme.px(CURVE_WIDTH))
        self._accuracies: dict[int, float] = {}
        self._colour = ""

    def show_accuracies(self, accuracies: dict[int, float], colour: str) -> None:
        self._accuracies, self._colour = accuracies, colour
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        accuracies = self._accuracies
        if not accuracies:
            return
        low = min(99, math.floor(100 * min(accuracies.values()))) / 100
        high = max(low + 0.01, math.ceil(100 * max(accuracies.values())) / 100)
        steps, font = max(accuracies), theme.font(13)
        plot = room_of(self).adjusted(42, 8, -4, -22)
        points = [
            QPointF(
                plot.left() + plot.width() * step / max(steps, 1),
                plot.bottom() - plot.height() * (accuracy - low) / (high - low),
            )
            for step, accuracy in accuracies.items()
        ]
        with Painter(self, theme.ZOOM) as painter:
            painter.fillRect(plot, theme.TRACK)
            for y, value in ((plot.top(), high), (plot.bottom(), low)):
                painter.text(QRectF(0, y - 8, 38, 16), f"{value:.0%}", font, theme.MUTED, RIGHT)
            under = QRectF(plot.left() - 4, plot.bottom() + 2, plot.width() + 8, 20)
            painter.text(under, f"steps 0 to {steps}", font, theme.MUTED)
            painter.polyline(points, self._colour, 2)
            painter.dots(points[-1:], self._colour, 7)


class EffectFigure(Figure):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Validation accuracy")
        self._workspace = workspace
        self.summary = caption(bold=True)
        self.key = caption(size=13, colour=theme.MUTED)
        self.key.setAlignment(RIGHT)
        self.curve = AccuracyCurve()
        self.table = TileTable("Validation accuracy of each class")
        self.setLayout(
            column(
                divider(),
                row((self.summary, 1), (self.key, 1)),
                (row(self.curve, (self.table, 1), gap=6), 1),
                gap=2,
            )
        )

    def show_copy(self, working_copy: WorkingCopy) -> None:
        scores = working_copy.scores
        known = {step: score.confusion for step, score in enumerate(scores) if score.confusion}
        colour = theme.model_colour(self._workspace.models.selected)
        self.key.setVisible(0 in known)
        self.summary.set_colour(theme.TEXT if 0 in known else theme.MUTED)
        if 0 not in known:
            self.summary.setText(_why_missing(working_copy))
            self.curve.show_accuracies({}, colour)
            self.table.show_tiles([])
            return
        last, first = max(known), known[0]
        text = f"Validation accuracy: {percent(first.accuracy)}"
        if last:
            text += f" → {percent(known[last].accuracy)} after step {last}"
        self.summary.setText(text)
        now = known[last]
        self.summary.setToolTip(in_full(now.accuracy, now.total, "validation"))
        remark = "marks show the start"
        if is_small(now.total):
            remark = f"95% interval {interval_text(now.accuracy, now.total)}"
        self.key.setText(f"{first.total:,} examples; {remark}")
        self.curve.show_accuracies({step: own.accuracy for step, own in known.items()}, colour)
        self._show_classes(first, known[last], colour)

    def _show_classes(self, first: Confusion, now: Confusion, colour: str) -> None:
        starts = np.nan_to_num(first.classes.recall).tolist()
        recalls = np.nan_to_num(now.classes.recall).tolist()
        classes = classes_for(self._workspace, len(recalls))
        fill = theme.mix(theme.CARD, colour, 0.45)
        bars, changes = [], []
        for label, (start, recall) in enumerate(zip(starts, recalls, strict=True)):
            name, text = classes[label], percent(now.classes.recall[label], 0)
            measured = in_full(recall, int(now.counts[label].sum()), "validation")
            tip = f"Class {name}. {measured} The mark shows the value before the first step."
            bars.append(
                Tile(text, 15, True, note=name, tip=tip, fill=fill, bar=recall, bar_mark=start)
            )
            points = round(100 * (recall - start), 1)
            ink = theme.GOOD if points > 0 else theme.ERROR
            text = number(points, 1, "+") if points else ""
            changes.append(
                Tile(
                    text,
                    14,
                    True,
                    ink,
                    tip="The change in this class's accuracy, in percentage points.",
                )
            )
        scrolls = len(classes) > MOST_SHOWN
        self.table.setMinimumHeight(theme.px(84 if scrolls else 68))
        self.table.set_spans([Span(64 if scrolls else 1)], [Span(), Span(18, share=0)])
        self.table.show_tiles([bars, changes])


def _why_missing(working_copy: WorkingCopy) -> str:
    first = working_copy.scores[0]
    if first.has_failed:
        return "Validation failed. Click Trained or Untrained to try again."
    if first.is_settled:
        return "This model has no validation examples."
    if working_copy.source.in_training and not working_copy.steps:
        return "The model is still training. Your first step will copy its weights at that moment."
    return "Evaluating on the validation set…"
