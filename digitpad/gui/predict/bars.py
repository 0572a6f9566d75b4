"""The bars of a model's card: one for each class, or for the likeliest of many."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from digitpad.data.classes import Classes
from digitpad.gui import theme
from digitpad.gui.widgets.class_names import has_short_names
from digitpad.gui.widgets.painter import LEFT, RIGHT, Painter
from digitpad.metrics.counts import percent
from digitpad.models.answers import Answer

MOST_BARS = 10
TALLEST_LINE = 60
VALUE_WIDTH = 57


class Bar(NamedTuple):
    label: int
    start: float  # along its track, from 0 to 1
    end: float
    text: str
    wins: bool


def bars_of(answer: Answer, shows_scores: bool) -> list[Bar]:
    labels = list(range(len(answer.scores)))
    if len(labels) > MOST_BARS:
        labels = np.argsort(-answer.scores, kind="stable")[:MOST_BARS].tolist()
    largest = float(abs(answer.scores).max()) or 1
    values = (answer.scores if shows_scores else answer.probabilities).tolist()
    bars = []
    for label in labels:
        value, wins = values[label], label == answer.digit
        if shows_scores:  # these run both ways from the middle
            tip, text = 0.5 + value / (2 * largest), f"{value:.1f}".replace("-", "−")
            bars.append(Bar(label, min(0.5, tip), max(0.5, tip), text, wins))
        else:
            bars.append(Bar(label, 0, round(value, 3), percent(value), wins))
    return bars


class BarLayout:
    """Where the bars go in an area, and how each is painted."""

    def __init__(self, area: QRectF, classes: Classes) -> None:
        self._classes = classes
        self._is_ranked = len(classes) > MOST_BARS  # so a line's class changes with the answer
        self._has_names_above = not has_short_names(classes)
        indent = 18  # for a digit or a letter
        if self._has_names_above:
            indent = 0
        elif self._is_ranked and not classes.are_named:
            indent = 34
        count = min(len(classes), MOST_BARS)
        pitch = min(area.height() / count, TALLEST_LINE)
        above = pitch * (0.52 if self._has_names_above else 0.16)
        self._lines = [
            QRectF(area.left(), area.top() + place * pitch, area.width(), pitch)
            for place in range(count)
        ]
        self._tracks = [
            QRectF(line.adjusted(indent, above, -VALUE_WIDTH, -pitch * 0.16).toRect())
            for line in self._lines
        ]

    def paint_tracks(self, painter: Painter) -> None:
        """All that is the same whatever the answer."""
        for place, track in enumerate(self._tracks):
            painter.fillRect(track, theme.TRACK)
            if not self._is_ranked:
                self._paint_name(painter, place, label=place)

    def _paint_name(self, painter: Painter, place: int, label: int) -> None:
        line, track, name = self._lines[place], self._tracks[place], self._classes[label]
        if not self._has_names_above:
            painter.text(line, name, theme.number_font(17), align=LEFT)
            return
        above = QRectF(track.left(), line.top(), line.right() - track.left(), 0)
        above.setBottom(track.top())
        painter.name(above, name, theme.font(max(10, min(17, int(above.height()) - 3))), align=LEFT)

    def paint_bars(self, painter: Painter, bars: list[Bar], colour: str, has_zero: bool) -> None:
        for place, bar in enumerate(bars):
            line, track = self._lines[place], self._tracks[place]
            if self._is_ranked:
                self._paint_name(painter, place, bar.label)
            if bar.end > bar.start:
                left, right = bar.start * track.width(), (bar.end - 1) * track.width()
                fill = theme.mix(theme.CARD, colour, 1 if bar.wins else 0.5)
                painter.fillRect(track.adjusted(left, 0, right, 0), fill)
            if has_zero:
                span = track if self._has_names_above else line
                zero = QRectF(int(track.center().x()), span.top(), 1, span.height())
                painter.fillRect(zero, theme.MUTED)
            beside = QRectF(line.left(), track.center().y() - 10, line.width(), 20)
            ink = theme.TEXT if bar.wins else theme.MUTED
            painter.text(beside, bar.text, theme.number_font(13, bar.wins), ink, RIGHT)
