"""For any model: which ink matters, and the smallest change that turns its answer."""

from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QShowEvent

from digitpad.explain.change import Change
from digitpad.explain.cover import PATCH, Covered
from digitpad.gui import theme
from digitpad.gui.widgets.basic import STRETCH, Button, column, row
from digitpad.gui.widgets.class_buttons import ClassButtons
from digitpad.gui.widgets.figure import Figure, caption, divider
from digitpad.gui.widgets.images import digit_image, marked_image
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.numbers import number
from digitpad.gui.widgets.painter import Painter
from digitpad.gui.widgets.picture import Picture, Pixel
from digitpad.models.answers import display_of
from digitpad.state.derived import Derived
from digitpad.state.workspace import Workspace

HOW = f"Each {PATCH}×{PATCH} patch is covered in turn, and the drawing is classified again."
APPLY_TIP = "See how the other models classify the changed drawing. Undo restores your own."


class CoveredPicture(Picture):
    """It marks a pixel by covering the patch around it."""

    def paint_mark(self, painter: Painter, box: QRectF) -> None:
        reach = PATCH // 2 * box.width()
        patch = box.adjusted(-reach, -reach, reach, reach).intersected(self.box)
        painter.setClipRect(self.box)
        painter.box(patch, theme.CARD, 0, theme.STROKE, 3)


class InkView(Figure):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Which ink matters")
        self._workspace, self._explainer = workspace, workspace.explainer
        self._pixel: Pixel | None = None  # that is pointed at
        self.title = caption("Which ink matters?", 20, bold=True)
        self.covered = CoveredPicture("The ink that matters", is_centred=False)
        self.covered.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.covered.pointed.connect(self._point)
        self.covered_keys = [
            caption(bold=True, colour=colour) for colour in (theme.POSITIVE, theme.NEGATIVE)
        ]
        self.covered_text = caption(lines=3)
        self.question = caption(size=20, bold=True)
        tip = "Search for a small change that makes the model predict {}."
        self.wanted = ClassButtons("Target class", tip, usual="the runner-up")
        self.wanted.chosen.connect(self._want)
        self.change = Picture("The smallest change", is_centred=False)
        self.before = Picture("The drawing before the change", has_caption=True)
        self.after = Picture("The drawing after the change", has_caption=True)
        self.change_keys = [
            caption(bold=True, colour=colour) for colour in (theme.POSITIVE, theme.NEGATIVE)
        ]
        self.change_text = caption(lines=3)
        self.apply = Button("Put it on the pad", APPLY_TIP)
        self.apply.setProperty("main", True)
        self.apply.clicked.connect(self._put_on_pad)
        self._lay_out()
        for derived in (self._explainer.covered, self._explainer.change):
            listen(self, derived.changed, self._refresh)
        listen(self, workspace.models.changed, lambda _: self._refresh())

    def _lay_out(self) -> None:
        left = column(
            self.title,
            caption(HOW, 14, lines=2, colour=theme.MUTED),
            (self.covered, 1),
            row(*self.covered_keys),
            self.covered_text,
            gap=4,
        )
        right = column(
            self.question,
            self.wanted,
            (row((self.change, 3), (column(self.before, self.after, gap=4), 1)), 1),
            row(*self.change_keys),
            self.change_text,
            row(self.apply, STRETCH),
            gap=6,
        )
        self.setLayout(row((left, 1), divider(is_vertical=True), (right, 1), gap=12))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _want(self, label: int | None) -> None:
        self._explainer.wanted = label
        self._refresh()

    def _point(self, pixel: Pixel | None) -> None:
        if pixel != self._pixel:
            self._pixel = pixel
            self._refresh()

    def _put_on_pad(self) -> None:
        change = self._explainer.change.result
        if change and change.after is not None:
            self._workspace.pad.show_digit(change.after, f"Changed to {self._name(change.wanted)}")

    def _name(self, label: int) -> str:
        classes = self._workspace.classes  # for a moment, a result can be another model's
        return classes[label] if label < len(classes) else str(label)

    def _refresh(self) -> None:
        explainer, classes = self._explainer, self._workspace.classes
        if explainer.wanted is not None and explainer.wanted >= len(classes):
            explainer.wanted = None  # it was chosen for another model
        if not self.isVisible():
            return
        covered = explainer.covered.result if explainer.covered.is_current else None
        change = explainer.change.result if explainer.change.is_current else None
        wanted = change.wanted if change else explainer.wanted
        if wanted is None:
            self.question.setText("What would change the prediction?")
        else:
            self.question.setText(f"What would make it predict {self._name(wanted)}?")
        for title in (self.title, self.question):
            title.set_colour(theme.model_colour(self._workspace.models.selected))
        self.wanted.offer(classes)
        self.wanted.show_choice(explainer.wanted, wanted)
        drawing = digit_image(self._workspace.predictions.seen)
        if covered:
            self._show_covered(covered)
        else:
            self.covered.show_image(drawing)
            self.covered.mark(None)
            self.covered_text.setText(self._why_missing(explainer.covered))
            for key in self.covered_keys:
                key.setText("")
        if change:
            self._show_change(change)
        else:
            self.change.show_image(drawing)
            self.change_text.setText(self._why_missing(explainer.change))
        self._show_comparison(change if change and change.difference.any() else None)

    def _why_missing(self, derived: Derived[Any]) -> str:
        if derived.problem and derived.is_current:
            return derived.problem
        if not self._workspace.models.current.reads_images:
            return "This view needs a model that can classify the drawing."
        if self._workspace.models.current.in_training:
            return "This will be shown when training ends."
        if self._workspace.predictions.seen.any():
            return "This will be shown when you stop drawing…"
        return "Draw a digit." if self._workspace.classes.are_digits else "Draw something."

    def _show_covered(self, covered: Covered) -> None:
        weights = covered.importance * covered.image / 255
        self.covered.show_image(marked_image(covered.image, weights / (abs(weights).max() or 1)))
        name = self._name(covered.digit)
        self.covered_keys[0].setText(f"■ evidence for {name}")
        self.covered_keys[1].setText("■ evidence against")
        measure = display_of(self._workspace.models.current.run.model).score_name
        if self._pixel is None:
            turned = int((covered.answers != covered.digit).sum())
            self.covered.mark(None)
            self.covered_text.setText(
                f"{name} leads by {number(covered.lead)} in {measure}. The prediction changes for "
                f"{turned} of {len(covered.answers)} patches. Point at one to cover it."
            )
            return
        patch = int(((covered.centres - self._pixel) ** 2).sum(axis=1).argmin())
        down, across = covered.centres[patch].tolist()
        self.covered.mark((down, across))
        self.covered_text.setText(
            f"With this patch covered, the prediction is {self._name(covered.answers[patch])}. "
            f"The lead of {name} in {measure} goes from {number(covered.lead)} to "
            f"{number(covered.leads[patch])}."
        )

    def _show_change(self, change: Change) -> None:
        difference, wanted = change.difference, self._name(change.wanted)
        ink = change.before if change.after is None else np.maximum(change.before, change.after)
        self.change.show_image(marked_image(ink, np.sign(difference) * abs(difference) ** 0.5))
        if change.after is None:
            text = (
                "No change was found: the model misclassifies the most similar examples of "
                f"{wanted}."
            )
            if not self._workspace.datasets.training_set_of(self._workspace.models.current):
                text = "This view needs the model's training set, which is not in this project."
        elif count := np.count_nonzero(difference):
            text = (
                f"The smallest change found alters {count} of 784 pixels. A smaller one may exist."
            )
        else:
            text = f"The model already predicts {wanted}. Choose another class."
        self.change_text.setText(text)

    def _show_comparison(self, change: Change | None) -> None:
        self.apply.setEnabled(change is not None)
        for key, text in zip(self.change_keys, ("■ add ink", "■ erase ink"), strict=True):
            key.setText(text if change else "")
        if change and change.after is not None:
            self.before.show_image(digit_image(change.before), "before")
            self.after.show_image(digit_image(change.after), "after")
        else:
            self.before.show_image(QImage())
            self.after.show_image(QImage())
