"""What a step did: the weights before, the change, and the weights after."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from digitpad.data.examples import CLASSES, Floats
from digitpad.gui import theme
from digitpad.gui.widgets.figure import Figure, significant
from digitpad.gui.widgets.images import digit_image, limit_of, weight_image
from digitpad.gui.widgets.painter import LEFT, RIGHT, WRAPPED, Painter
from digitpad.models.abilities import Pictured
from digitpad.models.steps import Backpropagation, PerceptronUpdate, SoftmaxUpdate
from digitpad.state.working_copy import Taught, WorkingCopy
from digitpad.state.workspace import Workspace

EXAMPLE = QRectF(0, 24, 84, 84)
LABELS, FIRST, PITCH, SMALL = 100, 160, 65, 60
TOPS = {"before": 22, "change": 102, "after": 168}
UNITS_SHOWN = 5


def _pictures(weights: Floats, limit: float) -> list[QImage]:
    return [weight_image(row, limit) for row in weights]


class StepFigure(Figure):
    SIZE = (808, 230)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("The weights before and after the step")
        self._pad, self._models = workspace.pad, workspace.models
        self._workspace = workspace
        self._working_copy: WorkingCopy | None = None
        self._names: list[int] = []
        self._names_are_digits = False
        self._rows: dict[str, list[QImage]] = {}
        self.change: Floats = np.empty(0)  # of the weights on show

    def show_copy(self, working_copy: WorkingCopy) -> None:
        if working_copy is self._working_copy:
            return
        self._working_copy, self._rows, taught = working_copy, {}, working_copy.taught
        after = working_copy.model.first_weights()
        before = taught.before.first_weights() if taught else after
        if before is not None and after is not None:
            rows = np.arange(min(CLASSES, len(after)))
            if taught and isinstance(taught.step, Backpropagation):
                rows = np.argsort(-abs(after - before).sum(axis=1), kind="stable")[:UNITS_SHOWN]
            self._names, self.change = rows.tolist(), after[rows] - before[rows]
            self._names_are_digits = isinstance(working_copy.model, Pictured) and any(
                working_copy.model.pictures().names
            )
            limit = limit_of(after[rows])
            self._rows["before"] = _pictures(before[rows], limit)
            if taught:
                self._rows["change"] = _pictures(self.change, float(abs(self.change).max()))
                self._rows["after"] = _pictures(after[rows], limit)
        self.update()

    def paint(self, painter: Painter) -> None:
        taught = self._working_copy.taught if self._working_copy else None
        if taught:
            self._paint_example(painter, taught)
        for name, images in self._rows.items():
            top = TOPS[name] if taught else TOPS["before"] + 40
            label = name if taught else "weights"
            painter.text(
                QRectF(LABELS - 10, top, FIRST - LABELS + 4, SMALL),
                label,
                theme.font(15),
                align=RIGHT,
            )
            for place, image in enumerate(images):
                painter.drawImage(QRectF(FIRST + place * PITCH, top, SMALL, SMALL), image)
                if not taught and self._names_are_digits:
                    self._paint_name(painter, place, top - 22)
            tip = "Blue is positive and orange negative. The change has a scale of its own."
            self.spot(name, QRectF(FIRST, top, len(images) * PITCH, SMALL), tip)
        if not taught:
            return
        if isinstance(taught.step, Backpropagation):
            self._paint_gradient(painter, taught.step.gradient_sizes)
        elif self._rows:
            self._paint_factors(painter, taught)
        else:
            self._paint_answers(painter, taught)

    def _paint_example(self, painter: Painter, taught: Taught) -> None:
        example = taught.example
        names = self._workspace.classes
        title = f"x, label {names[example.label]}"
        painter.name(QRectF(0, 0, 150, 22), title, theme.font(16, True), align=LEFT)
        painter.drawImage(EXAMPLE, digit_image(example.image))
        show = partial(self._pad.show_digit, example.image, "A taught digit")
        self.spot("example", EXAMPLE, "The example of this step. Click to put it on the pad.", show)
        for top, name, answer in (
            (120, "said", taught.said_before),
            (174, "says", taught.says_after),
        ):
            colour = theme.GOOD if answer.digit == example.label else theme.ERROR
            text = self.said(name, f"{name} {names[answer.digit]}")
            painter.name(QRectF(0, top, 96, 24), text, theme.font(19, True), colour, LEFT)
            painter.text(
                QRectF(0, top + 22, 96, 20), answer.support, theme.font(14), theme.MUTED, LEFT
            )

    def _paint_factors(self, painter: Painter, taught: Taught) -> None:
        step = taught.step
        for digit in self._names:
            left, factor = FIRST + digit * PITCH, 0.0
            if isinstance(step, SoftmaxUpdate):
                factor = float(step.factors[digit])
            elif isinstance(step, PerceptronUpdate):
                factor = (digit == taught.example.label) - (digit == int(step.scores.argmax()))
            size = "" if abs(factor) == 1 else f"{abs(factor):.4f}" if abs(factor) >= 5e-5 else None
            text = (
                ("≈ 0" if factor else "0")
                if size is None
                else f"{'+' if factor > 0 else '−'}{size}x"
            )
            colour = (
                theme.MUTED if size is None else theme.POSITIVE if factor > 0 else theme.NEGATIVE
            )
            self._paint_name(painter, digit)
            font = theme.font(13) if size else theme.font(17, size is not None)
            painter.text(
                QRectF(left - 6, 82, SMALL + 12, 20),
                self.said(("factor", digit), text),
                font,
                colour,
            )

    def _paint_gradient(self, painter: Painter, sizes: list[float]) -> None:
        for place, unit in enumerate(self._names):
            painter.text(
                QRectF(FIRST + place * PITCH, 0, SMALL, 22), f"no. {unit + 1}", theme.font(14)
            )
        width = len(self._names) * PITCH
        largest = significant(float(abs(self.change).max()))
        caption = f"first layer, most changed; by up to {largest}"
        painter.text(
            QRectF(FIRST, 82, max(width, 330), 20), caption, theme.font(13), theme.MUTED, LEFT
        )
        area, colour = QRectF(510, 46, 298, 140), theme.model_colour(self._models.selected)
        painter.text(
            QRectF(area.left(), 0, area.width(), 22),
            "Size of the gradient, ‖∂L/∂W‖",
            theme.font(15, True),
        )
        self.spot("gradient", area, "It starts at the loss, and passes back through every layer.")
        pitch = area.width() / len(sizes)
        for layer, size in enumerate(sizes):
            height = area.height() * size / (max(sizes) or 1)
            bar = QRectF(
                area.left() + (layer + 0.15) * pitch, area.bottom() - height, 0.7 * pitch, height
            )
            painter.fillRect(bar.adjusted(0, 0, 0, 1), colour)
            text = self.said(("gradient", layer), significant(size))
            self.spot(
                ("gradient", layer),
                QRectF(bar.left(), area.top(), pitch, area.height()),
                f"Layer {layer + 1}: {text}",
            )
            if pitch >= 48:
                painter.text(
                    QRectF(bar.left() - 20, bar.top() - 22, bar.width() + 40, 22),
                    text,
                    theme.font(14),
                )
                painter.text(
                    QRectF(bar.left(), area.bottom() + 2, bar.width(), 20),
                    f"W{layer + 1}",
                    theme.font(14),
                )
        flow = "pixels   ←   ←   flows back   ←   ←   loss"
        painter.text(QRectF(area.left(), 208, area.width(), 22), flow, theme.font(15), theme.MUTED)

    def _paint_answers(self, painter: Painter, taught: Taught) -> None:
        """For a model with no weights: how its answer to the example changed."""
        colour = theme.model_colour(self._models.selected)
        for top, name, answer in (
            (24, "votes before", taught.said_before),
            (126, "votes after", taught.says_after),
        ):
            painter.text(QRectF(LABELS + 4, top + 20, 56, 60), name, theme.font(15), align=WRAPPED)
            for digit, share in enumerate(answer.probabilities.tolist()):
                track = QRectF(FIRST + digit * PITCH, top, SMALL, 74)
                painter.fillRect(track, theme.TRACK)
                painter.fillRect(track.adjusted(0, (1 - share) * 74, 0, 0), colour)
                painter.text(track.adjusted(0, 74, 0, 22), f"{share:.0%}", theme.number_font(15))
        for digit in range(CLASSES):
            self._paint_name(painter, digit)

    def _paint_name(self, painter: Painter, label: int, top: int = 0) -> None:
        box, classes = QRectF(FIRST + label * PITCH, top, SMALL, 22), self._workspace.classes
        painter.name(box, classes[label], theme.font(14 if classes.are_named else 17, True))
