"""For any model: which ink matters, and the smallest change that turns its answer."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from digitpad.data.examples import CLASSES
from digitpad.explain.change import Change
from digitpad.explain.cover import PATCH, Covered
from digitpad.gui import theme
from digitpad.gui.widgets.figure import Figure, cell_at, cell_box, number
from digitpad.gui.widgets.images import digit_image, marked_image
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import LEFT, WRAPPED, Painter
from digitpad.ink import SIDE
from digitpad.models.answers import display_of
from digitpad.models.registry import KINDS
from digitpad.state.workspace import Workspace

COVERED, CHANGED = QRectF(0, 74, 336, 336), QRectF(420, 74, 280, 280)
X, WIDTH = 420, 388


class InkView(Figure):
    SIZE = (808, 500)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Which ink matters")
        self._workspace, self._explainer = workspace, workspace.explainer
        for derived in (self._explainer.covered, self._explainer.change):
            listen(self, derived.changed, self.update)
        listen(self, workspace.models.changed, lambda _: self.update())

    def _want(self, digit: int) -> None:
        """A second click goes back to the runner-up."""
        self._explainer.wanted = None if self._explainer.wanted == digit else digit

    def paint(self, painter: Painter) -> None:
        covered, change = self._explainer.covered, self._explainer.change
        colour, title = theme.model_colour(self._workspace.models.selected), theme.font(21, True)
        wanted = (
            change.result.wanted if change.result and change.is_current else self._explainer.wanted
        )
        painter.line(QPointF(395.5, 0), QPointF(395.5, 500), theme.LINE)
        painter.text(QRectF(0, 0, 390, 30), "Which ink matters?", title, colour, LEFT)
        how = f"Each {PATCH}×{PATCH} patch is covered in turn, and the model is asked again."
        painter.text(QRectF(0, 32, 380, 40), how, theme.font(15), theme.MUTED, WRAPPED)
        names = self._workspace.classes
        other = "something else" if wanted is None else names[wanted]
        question = f"What would make it say {other}?"
        painter.name(
            QRectF(X, 0, WIDTH, 30),
            question,
            title,
            colour,
            LEFT,
        )
        for digit in range(CLASSES):
            box, tip = (
                QRectF(X + 0.5 + 39 * digit, 36.5, 35, 29),
                f"Look for a small change that gives {names[digit]}.",
            )
            self.chip(
                painter,
                box,
                str(digit),
                tip,
                partial(self._want, digit),
                digit == wanted,
            )
        inked = self._workspace.predictions.seen.any()
        for derived, box in ((covered, COVERED), (change, CHANGED)):
            if not (derived.result and derived.is_current):
                painter.drawImage(box, digit_image(self._workspace.predictions.seen))
                note = "This follows when the pen rests…" if inked else "Draw a digit."
                if self._workspace.models.current.in_training:
                    note = "This follows when training ends."
                painter.text(
                    box.adjusted(0, box.height() + 8, 40, 60),
                    note,
                    theme.font(16),
                    theme.MUTED,
                    WRAPPED,
                )
        if covered.result and covered.is_current:
            self._paint_covered(painter, covered.result)
        if change.result and change.is_current:
            self._paint_change(painter, change.result)

    def _paint_covered(self, painter: Painter, covered: Covered) -> None:
        weights = covered.importance * covered.image / 255
        painter.drawImage(COVERED, marked_image(covered.image, weights / (abs(weights).max() or 1)))
        self.spot("covered", COVERED, "")
        names, measure = (
            self._workspace.classes,
            display_of(KINDS[self._workspace.models.selected]).score_name,
        )
        digit = names[covered.digit]
        key = QRectF(0, 416, 390, 22)
        painter.name(
            key.adjusted(0, 0, -200, 0),
            f"■ speaks for {digit}",
            theme.font(16, True),
            theme.POSITIVE,
            LEFT,
        )
        painter.text(
            key.translated(200, 0),
            "■ speaks against it",
            theme.font(16, True),
            theme.NEGATIVE,
            LEFT,
        )
        turned = int((covered.answers != covered.digit).sum())
        text = (
            f"{digit} leads by {number(covered.lead)} in {measure}. Covering turns the answer for "
            f"{turned} of {len(covered.answers)} patches. Point at one to see."
        )
        if cell := cell_at(COVERED, self.pointer, SIDE):
            patch = int(((covered.centres - cell) ** 2).sum(axis=1).argmin())
            reach = PATCH // 2 * COVERED.width() / SIDE
            box = cell_box(COVERED, covered.centres[patch].tolist(), SIDE).adjusted(
                -reach, -reach, reach, reach
            )
            painter.box(box.intersected(COVERED), theme.CARD, 0, theme.STROKE, 3)
            text = (
                f"With this covered it says {names[covered.answers[patch]]}. The lead of "
                f"{digit} in {measure} goes from {number(covered.lead)} "
                f"to {number(covered.leads[patch])}."
            )
        painter.text(
            QRectF(0, 442, 385, 60), self.said("covered", text), theme.font(15), align=WRAPPED
        )

    def _paint_change(self, painter: Painter, change: Change) -> None:
        difference, cells = change.difference, np.count_nonzero(change.difference)
        ink = np.maximum(change.before, change.before if change.after is None else change.after)
        painter.drawImage(CHANGED, marked_image(ink, np.sign(difference) * abs(difference) ** 0.5))
        wanted = self._workspace.classes[change.wanted]
        text = f"It says {wanted} already. Pick another."
        if change.after is None:
            text = f"No change was found: it misreads all the most similar {wanted}s."
        elif cells:
            text = (
                f"The smallest change found touches {cells} of 784 pixels. A smaller one may exist."
            )
            for top, name, image in ((74, "before", change.before), (218, "after", change.after)):
                painter.drawImage(QRectF(710, top, 98, 98), digit_image(image))
                painter.text(QRectF(710, top + 100, 98, 22), name, theme.font(15))
            key = QRectF(X, 360, WIDTH, 22)
            painter.text(key, "■ add ink", theme.font(16, True), theme.POSITIVE, LEFT)
            painter.text(
                key.translated(110, 0), "■ rub out", theme.font(16, True), theme.NEGATIVE, LEFT
            )
            apply = partial(self._workspace.pad.show_digit, change.after, f"Changed to {wanted}")
            tip = "See what the other models make of it. Undo brings your drawing back."
            self.chip(
                painter, QRectF(X + 0.5, 458.5, 200, 36), "Put it on the pad", tip, apply, True
            )
        painter.text(
            QRectF(X, 392, WIDTH, 60), self.said("change", text), theme.font(16), align=WRAPPED
        )
