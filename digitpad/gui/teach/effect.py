"""What the steps did to validation accuracy, overall and for each digit."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from digitpad.gui import theme
from digitpad.gui.widgets.figure import Figure, number
from digitpad.gui.widgets.painter import LEFT, RIGHT, Painter
from digitpad.metrics.confusion import Confusion
from digitpad.metrics.counts import percent
from digitpad.state.working_copy import WorkingCopy
from digitpad.state.workspace import Workspace

CURVE = QRectF(44, 32, 106, 52)
FIRST, PITCH, WIDTH, TOP, HEIGHT = 160, 65, 60, 28, 58


class EffectFigure(Figure):
    SIZE = (808, 108)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Validation accuracy")
        self._workspace, self._models = workspace, workspace.models
        self._working_copy: WorkingCopy | None = None

    def show_copy(self, working_copy: WorkingCopy) -> None:
        self._working_copy = working_copy
        self.update()

    def paint(self, painter: Painter) -> None:
        if not self._working_copy:
            return
        scores, line = self._working_copy.scores, QRectF(0, 3, 808, 22)
        known = {step: score.confusion for step, score in enumerate(scores) if score.confusion}
        painter.line(QPointF(0, 0.5), QPointF(808, 0.5), theme.LINE)
        if 0 not in known:
            text = "Reading the validation digits…"
            if scores[0].has_failed:
                text = "The validation digits could not be read. Begin again to retry."
            elif scores[0].is_settled:
                text = "This model has no validation digits."
            elif self._working_copy.source.in_training and not self._working_copy.steps:
                text = "The model is in training. The first step takes a copy of it as it is then."
            painter.text(line, self.said("validation", text), theme.font(16), theme.MUTED, LEFT)
            return
        step, first = max(known), known[0]
        text = f"Validation: {percent(first.accuracy)}"
        if step:
            text += f" → {percent(known[step].accuracy)} after step {step}"
        painter.text(line, self.said("validation", text), theme.font(16, True), align=LEFT)
        key = f"read correctly, of {first.total:,}; the marks show where each digit began"
        painter.text(line, key, theme.font(13), theme.MUTED, RIGHT)
        colour = theme.model_colour(self._models.selected)
        self._paint_curve(painter, {step: c.accuracy for step, c in known.items()}, colour)
        self._paint_digits(painter, first, known[step], colour)

    def _paint_curve(self, painter: Painter, accuracies: dict[int, float], colour: str) -> None:
        low = min(99, int(100 * min(accuracies.values()))) / 100
        high, steps = (
            max(low + 0.01, -int(-100 * max(accuracies.values()) // 1) / 100),
            max(accuracies),
        )
        painter.fillRect(CURVE, theme.TRACK)
        self.spot("curve", CURVE, "Accuracy on the validation digits, step by step.")
        for y, value in ((CURVE.top(), high), (CURVE.bottom(), low)):
            painter.text(
                QRectF(0, y - 8, 40, 16), f"{value:.0%}", theme.font(13), theme.MUTED, RIGHT
            )
        painter.text(
            CURVE.adjusted(-10, 54, 10, 22), f"steps 0 to {steps}", theme.font(13), theme.MUTED
        )
        points = [
            QPointF(
                CURVE.left() + CURVE.width() * step / max(steps, 1),
                CURVE.bottom() - CURVE.height() * (a - low) / (high - low),
            )
            for step, a in accuracies.items()
        ]
        painter.polyline(points, colour, 2)
        painter.dots(points[-1:], colour, 7)

    def _paint_digits(
        self, painter: Painter, first: Confusion, now: Confusion, colour: str
    ) -> None:
        began, recalls = (
            np.nan_to_num(confusion.classes.recall).tolist() for confusion in (first, now)
        )
        for digit, (start, recall) in enumerate(zip(began, recalls, strict=True)):
            track = QRectF(FIRST + digit * PITCH, TOP, WIDTH, HEIGHT)
            painter.fillRect(track, theme.TRACK)
            painter.fillRect(
                track.adjusted(0, (1 - recall) * HEIGHT, 0, 0), theme.mix(theme.CARD, colour, 0.45)
            )
            y = track.bottom() - start * HEIGHT
            for left in (track.left(), track.right() - 9):
                painter.fillRect(QRectF(left, y - 1.5, 9, 3), theme.TEXT)
            name = self._workspace.classes[digit]
            painter.name(
                track.adjusted(2, 4, -2, -26), name, theme.font(13 if name[1:] else 19, True)
            )
            painter.text(
                track.adjusted(0, 30, 0, -4),
                percent(now.classes.recall[digit], 0),
                theme.number_font(15),
            )
            points = round(100 * (recall - start), 1)
            text = self.said(("points", digit), number(points, 1, "+") if points else "")
            ink = theme.GOOD if points > 0 else theme.ERROR
            painter.text(track.adjusted(0, HEIGHT, 0, 22), text, theme.number_font(15, True), ink)
            self.spot(
                digit,
                track,
                f"The share of validation {name}s read as such, and its change in points.",
            )
