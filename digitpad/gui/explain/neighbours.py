"""k-NN: the neighbours and their votes, beside a map on which the drawing moves."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QWheelEvent

from digitpad.gui import theme
from digitpad.gui.explain.digit_map import MAP, DigitMap
from digitpad.gui.explain.view import InsideView
from digitpad.gui.widgets.figure import number
from digitpad.gui.widgets.images import digit_image, limit_of, weight_image
from digitpad.gui.widgets.painter import LEFT, RIGHT, WRAPPED, Painter
from digitpad.metrics.counts import percent
from digitpad.models.insides import Neighbours
from digitpad.state.workspace import Workspace

ROWS, HEIGHT, LARGEST_PITCH = 6, 366, 89
COLUMNS = {
    "neighbour": (0, "The stored digit and its label. Click one to put it on the pad."),
    "difference": (118, "Blue ink is only in the drawing, and orange only in the neighbour."),
    "distance": (200, "The Lp norm of that difference."),
    "weight": (272, "Here a neighbour's weight is {}."),
    "vote": (350, "Its weight as a share of all k."),
}
WEIGHTS = {"uniform": "1", "inverse": "1/d", "softmax": "exp(−d), as a share of all k"}


class NeighboursView(InsideView[Neighbours]):
    SIZE = (808, 460)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("The nearest stored digits", workspace)
        self._first = 0
        self.map: DigitMap | None = None

    def show_inside(self, inside: Neighbours) -> None:
        old = self.map
        if not (old and old.places is inside.map_places and old.classes == self.classes):
            self.map = DigitMap(inside, self.classes)
        assert self.map
        if not inside.x.any() or self.workspace.pad.origin:  # only a drawing has a way there
            self.map.trail.clear()
        if inside.x.any():
            self.map.trail.append(inside.own_place)
        super().show_inside(inside)
        self._scroll(0)

    def _scroll(self, rows: int) -> None:
        count = len(self.inside.labels) if self.inside else 0
        self._first = max(0, min(self._first + rows, count - ROWS))
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroll(-int(np.sign(event.angleDelta().y())))

    def paint_inside(self, painter: Painter, inside: Neighbours) -> None:
        assert self.map
        self.map.paint(painter, inside)
        self.spot("map", MAP, "Two of 784 dimensions, so true neighbours need not look nearest.")
        if not inside.x.any():
            text = "Draw a digit, and its nearest neighbours appear here."
            painter.text(QRectF(0, 0, 420, 460), text, theme.font(16), theme.MUTED)
            return
        for name, (left, tip) in COLUMNS.items():
            box = QRectF(left, 0, 76 if left > 150 else 84, 22)
            painter.text(box, name, theme.font(14, True), align=RIGHT if left > 150 else LEFT)
            self.spot(name, box, tip.format(WEIGHTS[inside.weighting]))
        ranks = range(self._first, min(self._first + ROWS, len(inside.labels)))
        pitch = min(LARGEST_PITCH, HEIGHT // len(ranks))
        differences = inside.x - inside.compared[ranks.start : ranks.stop]
        limit = limit_of(differences)
        for place, rank in enumerate(ranks):
            picture = QRectF(0, 24 + place * pitch, pitch - 5, pitch - 5)
            self._paint_neighbour(painter, inside, rank, picture)
            beside = picture.translated(COLUMNS["difference"][0], 0)
            painter.drawImage(beside, weight_image(differences[place], limit))
        self._paint_totals(painter, inside, 28 + len(ranks) * pitch)

    def _paint_neighbour(
        self, painter: Painter, inside: Neighbours, rank: int, box: QRectF
    ) -> None:
        label, image = int(inside.labels[rank]), inside.images[rank]
        painter.drawImage(box, digit_image(image))
        show = partial(self.workspace.pad.show_digit, image, "A stored digit")
        self.spot(("neighbour", rank), box, "Click to put it on the pad.", show)
        beside, text = box.adjusted(box.width(), 0, 34, 0), self.said(("label", rank), str(label))
        painter.text(beside, text, theme.font(30, True))
        if self.classes.are_named:
            foot = QRectF(box.left(), box.bottom() - 17, box.width(), 17)
            painter.fillRect(foot, theme.CARD)
            painter.name(foot, self.classes[label], theme.font(14))
        for name, text in (
            ("distance", number(inside.distances[rank], 3)),
            ("weight", number(inside.weights[rank], 3)),
            ("vote", percent(inside.votes[rank])),
        ):
            cell = QRectF(COLUMNS[name][0], box.top(), 76, box.height())
            font = theme.number_font(18, name == "vote")
            painter.text(cell, self.said((name, rank), text), font, align=RIGHT)

    def _paint_totals(self, painter: Painter, inside: Neighbours, top: int) -> None:
        count, shares = len(inside.labels), inside.probabilities
        if count > ROWS:
            text = f"{self._first + 1} to {self._first + ROWS} of {count:,}"
            painter.text(QRectF(0, top - 4, 250, 26), text, theme.font(14), theme.MUTED, RIGHT)
            for left, name, rows in ((260.5, "Nearer", -ROWS), (345.5, "Further", ROWS)):
                box = QRectF(left, top - 3.5, 80, 25)
                self.chip(painter, box, name, "Show other neighbours.", partial(self._scroll, rows))
            top += 26
        painter.line(QPointF(0, top + 0.5), QPointF(426, top + 0.5), theme.LINE)
        voted = [d for d in np.argsort(-shares, kind="stable").tolist() if shares[d]]
        totals = "   ".join(
            f"{self.classes[digit]}:\xa0{percent(shares[digit])}" for digit in voted
        )
        font = theme.font(20 if len(totals) < 34 else 13, True)
        box = QRectF(0, top + 6, 430, 36)
        painter.text(box, self.said("totals", f"Votes   {totals}"), font, self.colour, WRAPPED)
