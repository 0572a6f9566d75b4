"""One line a model, under the pad, so that the answers stay in sight in every tab."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from digitpad.gui import theme
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import LEFT, RIGHT, Painter, room_of
from digitpad.models.registry import KINDS
from digitpad.state.workspace import Workspace


class AnswerRow(QAbstractButton):
    def __init__(self, kind: str, workspace: Workspace) -> None:
        super().__init__()
        self.setText(KINDS[kind].title)
        self.setToolTip(f"{KINDS[kind].summary} Click to have it give the large answer.")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._kind, self._workspace = kind, workspace
        self.clicked.connect(lambda: workspace.models.select(kind))
        self._shown: object = None
        listen(self, workspace.predictions.changed, self._refresh)
        listen(self, workspace.models.changed, lambda _: self._refresh())

    def _refresh(self) -> None:
        predictions, models, kind = self._workspace.predictions, self._workspace.models, self._kind
        answer = predictions.answers.get(kind)
        said = answer and (predictions.said(kind), answer.support, kind in predictions.dissenters())
        if (
            shown := (said, models.selected, models[kind].in_training, models.is_past(kind))
        ) != self._shown:
            self._shown = shown
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 18) * theme.ZOOM

    def paintEvent(self, event: QPaintEvent) -> None:
        predictions, models = self._workspace.predictions, self._workspace.models
        colour, width, height = (
            theme.model_colour(self._kind),
            room_of(self).width(),
            room_of(self).height(),
        )

        def span(start: float, end: float) -> QRectF:
            return QRectF(start * width, 0, (end - start) * width, height)

        with Painter(self, theme.ZOOM) as painter:
            if models.selected == self._kind or self.hasFocus():
                fill = theme.mix(theme.CARD, colour, 0.1 if models.selected == self._kind else 0)
                painter.box(
                    span(0, 1).adjusted(1, 1, -1, -1), fill, 5, colour if self.hasFocus() else ""
                )
            name = predictions.said(self._kind)
            box = span(0.36, 0.46) if len(name) < 2 else span(0.32, 0.53)
            painter.name(
                span(0.03, box.left() / width - 0.01),
                self.text(),
                theme.font(16, True),
                colour,
                LEFT,
            )
            note, note_colour = "", theme.MUTED
            if answer := predictions.answers.get(self._kind):
                if self._kind in predictions.dissenters():
                    painter.box(box.adjusted(0, 2, 0, -2), theme.WARNING_FILL, 4, theme.STROKE)
                    note, note_colour = "differs", theme.WARNING
                painter.name(box, name, theme.number_font(19 if len(name) < 2 else 15, True))
                painter.name(
                    span(box.right() / width + 0.01, 0.76),
                    answer.support,
                    theme.font(16),
                    align=RIGHT,
                )
            if models[self._kind].in_training:
                note, note_colour = "learning", colour
            elif models.is_past(self._kind):
                note, note_colour = "earlier", colour
            painter.text(span(0.76, 0.97), note, theme.font(), note_colour, RIGHT)
