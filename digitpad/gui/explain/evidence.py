"""A linear model: weights × drawing = evidence, summed to scores, and on to probabilities."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from digitpad.data.examples import CLASSES, Floats
from digitpad.gui import theme
from digitpad.gui.explain.view import InsideView
from digitpad.gui.widgets.figure import cell_at, cell_box, number, significant
from digitpad.gui.widgets.images import input_image, limit_of, weight_image
from digitpad.gui.widgets.painter import LEFT, RIGHT, Painter
from digitpad.ink import SIDE
from digitpad.metrics.counts import percent
from digitpad.models.insides import Evidence
from digitpad.state.workspace import Workspace

LABELS, PITCH, SMALL, LARGE = 118, 69, 64, 140
WEIGHTS_TOP, EVIDENCE_TOP, TABLE_TOP, LINE, PAIR_TOP = 26, 94, 162, 23, 332


def _small(digit: int, top: int) -> QRectF:
    return QRectF(LABELS + digit * PITCH + 2, top, SMALL, SMALL)


def _large(place: int) -> QRectF:
    return QRectF(place * (LARGE + 30), PAIR_TOP, LARGE, LARGE)


def _share(value: float) -> str:
    return percent(value, 1 if value >= 0.09995 else 2)


class EvidenceView(InsideView[Evidence]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Evidence for each digit", workspace)
        self._chosen: list[int | None] = [None, None]  # None follows the answer, and the runner-up
        self._weights: tuple[Floats, list[QImage]] | None = None

    def pair(self, inside: Evidence) -> tuple[int, int]:
        order = np.argsort(-inside.scores, kind="stable").tolist()
        first, second = self._chosen
        first = next(d for d in order if d != second) if first is None else first
        return first, next(d for d in order if d != first) if second is None else second

    def _choose(self, side: int, digit: int) -> None:
        self._chosen[side] = None if self._chosen[side] == digit else digit
        if self._chosen[1 - side] == digit:
            self._chosen[1 - side] = None

    def paint_inside(self, painter: Painter, inside: Evidence) -> None:
        if inside.x.any():
            column = QRectF(
                LABELS + inside.digit * PITCH - 1, 0, PITCH + 1, TABLE_TOP + 5 * LINE + 2
            )
            painter.box(column, theme.mix(theme.CARD, self.colour, 0.13), 6)
        self._paint_pictures(painter, inside)
        self._paint_table(painter, inside)
        painter.line(QPointF(0, 287.5), QPointF(self.SIZE[0], 287.5), theme.LINE)
        self._paint_pair(painter, inside, *self.pair(inside))
        self._paint_hovered(painter, inside)

    def _paint_pictures(self, painter: Painter, inside: Evidence) -> None:
        if not self._weights or self._weights[0] is not inside.W:
            limit = limit_of(inside.W)
            self._weights = inside.W, [weight_image(w, limit) for w in inside.W]
        limit, font = limit_of(inside.terms), theme.font(16)
        painter.text(QRectF(0, WEIGHTS_TOP, LABELS, SMALL), "weights w", font, align=LEFT)
        painter.text(
            QRectF(0, EVIDENCE_TOP, LABELS, SMALL), "× drawing x\n= evidence", font, align=LEFT
        )
        painter.text(QRectF(0, 0, 60, 24), "■ for", theme.font(14, True), theme.POSITIVE, LEFT)
        painter.text(QRectF(44, 0, 74, 24), "■ against", theme.font(14, True), theme.NEGATIVE, LEFT)
        heading = theme.font(14 if self.classes.are_named else 20, True)
        for digit in range(CLASSES):
            weights, evidence = _small(digit, WEIGHTS_TOP), _small(digit, EVIDENCE_TOP)
            painter.name(QRectF(weights.left(), 0, SMALL, 26), self.classes[digit], heading)
            painter.drawImage(weights, self._weights[1][digit])
            painter.drawImage(evidence, weight_image(inside.terms[digit], limit))
            self.spot(digit, weights.united(evidence), "", partial(self._choose, 1, digit))

    def _paint_table(self, painter: Painter, inside: Evidence) -> None:
        a = "(a − max)" if inside.shift else "a"
        total, decimals = inside.exponentials.sum(), 2 if abs(inside.scores).max() < 100 else 0
        exp, exp_tip = f"exp({a})", "e to the power of the score: always positive."
        if inside.temperature is not None:
            exp = f"exp({a} / {significant(inside.temperature)})"
            exp_tip = (
                "This model has scores, not probabilities. These borrow softmax, at a temperature."
            )
        rows = [
            ("sum", "Σ evidence", "The sum of all 784 terms.", inside.terms.sum(axis=1)),
            ("bias", "+ bias b", "A learnt constant, whatever the drawing.", inside.b),
            ("score", "= score a", "The largest score is the answer.", inside.scores),
            ("exp", exp, exp_tip, inside.exponentials),
            (
                "share",
                f"÷ sum {significant(total)}",
                "Each one's share of the ten.",
                inside.exponentials / total,
            ),
        ]
        forms = {"exp": significant, "share": _share}
        for place, (name, label, tip, values) in enumerate(rows):
            line = QRectF(0, TABLE_TOP + place * LINE, self.SIZE[0], LINE)
            font = theme.number_font(15, name in ("score", "share"))
            painter.text(line, label, theme.font(16 if len(label) < 15 else 13), align=LEFT)
            self.spot(name, line, tip)
            for digit, value in enumerate(values.tolist()):
                text = forms.get(name, partial(number, decimals=decimals))(value)
                box = QRectF(LABELS + digit * PITCH - 6, line.top(), PITCH + 2, LINE)
                painter.text(box, self.said((name, digit), text), font, align=RIGHT)

    def _paint_pair(self, painter: Painter, inside: Evidence, one: int, other: int) -> None:
        a, b = self.classes[one], self.classes[other]
        title = self.said("question", f"Why {a} and not {b}?")
        painter.name(QRectF(0, 294, 220, 32), title, theme.font(21, True), self.colour, LEFT)
        w, terms = inside.W[one] - inside.W[other], inside.terms[one] - inside.terms[other]
        pictures = {
            f"weights of {a} − {b}": weight_image(w, limit_of(w)),
            "drawing" if inside.x.any() else "Draw a digit": input_image(inside.x),
            f"blue: {a}, orange: {b}": weight_image(terms, limit_of(terms)),
        }
        for place, (caption, image) in enumerate(pictures.items()):
            box = _large(place)
            painter.drawImage(box, image)
            painter.name(
                box.adjusted(-8 * bool(place), LARGE, 8, 26),
                caption,
                theme.font(15),
            )
            painter.text(box.adjusted(LARGE, 0, 30, 0), ["×", "=", ""][place], theme.font(26))
        for side, (word, digit_down) in enumerate((("why", one), ("not", other))):
            top = PAIR_TOP + 32 * side
            painter.text(QRectF(496, top, 40, 28), word, theme.font(15), theme.MUTED, LEFT)
            for digit in range(CLASSES):
                tip = f"Compare {self.classes[digit]}. Click it again to follow the answer."
                box, choose = (
                    QRectF(531.5 + 27.6 * digit, top + 0.5, 25, 27),
                    partial(self._choose, side, digit),
                )
                self.chip(painter, box, str(digit), tip, choose, digit == digit_down, (word, digit))
        lead = inside.scores[one] - inside.scores[other]
        for place, (label, value, colour) in enumerate((
            (f"ink for {a}", terms[terms > 0].sum(), theme.POSITIVE),
            (f"ink for {b}", terms[terms < 0].sum(), theme.NEGATIVE),
            ("the two biases", inside.b[one] - inside.b[other], theme.TEXT),
            (f"score of {a} − score of {b}", lead, theme.TEXT),
        )):  # fmt: skip
            line, font = QRectF(496, 402 + 24 * place, 310, 24), theme.number_font(17, place == 3)
            painter.name(
                line.adjusted(0, 0, -76, 0), label, theme.font(17, place == 3), colour, LEFT
            )
            painter.text(
                line, self.said(("pair", place), number(value, sign="+")), font, colour, RIGHT
            )

    def _paint_hovered(self, painter: Painter, inside: Evidence) -> None:
        one, other = self.pair(inside)
        pictures = [
            (_large(i), f"{one} − {other}", inside.W[one] - inside.W[other]) for i in range(3)
        ]
        for top in (WEIGHTS_TOP, EVIDENCE_TOP):
            pictures += [(_small(k, top), self.classes[k], w) for k, w in enumerate(inside.W)]
        text, colour = "Point at a pixel to see its term.", theme.MUTED
        if inside.temperature is not None:
            text = "Scores, not probabilities: the last two rows borrow softmax."
        for box, whose, weights in pictures:
            if cell := cell_at(box, self.pointer, SIDE):
                w, x = (float(values[cell[0] * SIDE + cell[1]]) for values in (weights, inside.x))
                term = f"{number(w, 3)} × {number(x, 3)} = {number(w * x, 3)}"
                text, colour = (
                    f"For {whose}, row {cell[0]}, column {cell[1]}:  w × x = {term}",
                    theme.TEXT,
                )
                for other_box, _, _ in pictures:
                    painter.frame(cell_box(other_box, cell, SIDE), theme.STROKE, 2)
        line = QRectF(220, 294, self.SIZE[0] - 222, 32)
        painter.name(line, self.said("term", text), theme.number_font(16), colour, RIGHT)
