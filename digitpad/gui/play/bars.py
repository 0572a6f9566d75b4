"""A wide bar for each of a few classes."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from digitpad.data.classes import Classes
from digitpad.gui import theme
from digitpad.gui.widgets.class_names import has_short_names
from digitpad.gui.widgets.painter import RIGHT, Painter
from digitpad.metrics.uncertainty import accuracy_text
from digitpad.models.answers import Answer

MOST_IN_ORDER, LIKELIEST = 6, 4
TALLEST_LINE, VALUE_WIDTH = 56, 84


class SimpleBars(QWidget):
    def __init__(self, scale: float) -> None:
        super().__init__()
        self.setAccessibleName("The model's confidence in each class")
        self._scale, self._colour, self._name_width = scale, "", 0
        self.bars: list[tuple[str, float | None]] = []

    def show_answer(self, answer: Answer | None, classes: Classes, colour: str) -> None:
        labels = list(range(len(classes)))
        if len(labels) > MOST_IN_ORDER:
            labels = np.argsort(-answer.scores)[:LIKELIEST].tolist() if answer else []
        shares = answer.probabilities.round(2).tolist() if answer else [None] * len(classes)
        bars = [(classes[label], shares[label]) for label in labels]
        if (bars, colour) != (self.bars, self._colour):
            self.bars, self._colour = bars, colour
            self._name_width = 50 if has_short_names(classes) else 150
            spoken = (f"{name}: {_text(share)}" for name, share in bars if share is not None)
            self.setAccessibleDescription("; ".join(spoken))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = self.width() / self._scale, self.height() / self._scale
        pitch = min(TALLEST_LINE, height / max(1, len(self.bars)))
        size = int(min(28, pitch * 0.7))
        with Painter(self, self._scale) as painter:
            for place, (name, share) in enumerate(self.bars):
                line = QRectF(0, place * pitch, width, pitch)
                track = line.adjusted(self._name_width, pitch / 7, -VALUE_WIDTH, -pitch / 7)
                box = QRectF(0, line.top(), self._name_width - 14, pitch)
                painter.name(box, name, theme.font(size, True), align=RIGHT)
                painter.box(track, theme.LINE, 8)
                if share:
                    track.setWidth(track.width() * share)
                    painter.box(track, self._colour, 8)
                if share is not None:
                    painter.text(line, _text(share), theme.number_font(size), align=RIGHT)


def _text(share: float) -> str:
    return accuracy_text(share, decimals=0)
