"""One line a model, under the pad, so that the answers stay in sight in every tab."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from digitpad.gui import theme
from digitpad.gui.pad.reading import Reading, reading_of
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import LEFT, RIGHT, Painter, room_of
from digitpad.state.workspace import Workspace


class AnswerRow(QAbstractButton):
    def __init__(self, kind: str, workspace: Workspace) -> None:
        super().__init__()
        model = workspace.models[kind].run.model
        self.setText(model.title)
        self.setToolTip(f"{model.summary} Click to select this model.")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._kind, self._workspace = kind, workspace
        self._reading = Reading()
        self._is_selected = False
        self._remark = ""  # said of a model that is not the finished one
        self.clicked.connect(lambda: workspace.models.select(kind))
        listen(self, workspace.predictions.changed, self._refresh)
        listen(self, workspace.models.changed, lambda _: self._refresh())
        self._refresh()

    def _refresh(self) -> None:
        models, kind = self._workspace.models, self._kind
        if kind not in models.kinds:  # its file has just been closed
            return
        remark = ""
        if models[kind].in_training:
            remark = "training"
        elif models.is_past(kind):
            remark = "earlier"
        shown = (reading_of(self._workspace, kind), models.selected == kind, remark)
        if shown != (self._reading, self._is_selected, self._remark) or not self.accessibleName():
            self._reading, self._is_selected, self._remark = shown
            self.setAccessibleName(f"{self.text()}: {self._reading.spoken}")
            notes = ["selected" if self._is_selected else "", remark, self._reading.failure]
            self.setAccessibleDescription(", ".join(filter(None, notes)))
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 18) * theme.ZOOM

    def _span(self, start: float, end: float) -> QRectF:
        """Between two shares of the width."""
        room = room_of(self)
        return QRectF(start * room.width(), 0, (end - start) * room.width(), room.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        reading, colour, span = self._reading, theme.model_colour(self._kind), self._span
        start, end = (0.36, 0.46) if len(reading.name) < 2 else (0.32, 0.53)  # of the answer
        with Painter(self, theme.ZOOM) as painter:
            if self._is_selected or self.hasFocus():
                fill = theme.mix(theme.CARD, colour, 0.1 if self._is_selected else 0)
                outline = colour if self.hasFocus() else ""
                painter.box(span(0, 1).adjusted(1, 1, -1, -1), fill, 5, outline)
            painter.name(span(0.03, start - 0.01), self.text(), theme.font(16, True), colour, LEFT)
            if reading.name:
                box = span(start, end)
                if reading.differs:
                    painter.box(box.adjusted(0, 2, 0, -2), theme.WARNING_FILL, 4, theme.STROKE)
                size = 19 if len(reading.name) < 2 else 15
                painter.name(box, reading.name, theme.number_font(size, True))
                painter.name(span(end + 0.01, 0.76), reading.support, theme.font(16), align=RIGHT)
            elif reading.failure:
                painter.text(span(0.38, 0.76), "failed", theme.font(16, True), theme.ERROR, LEFT)
            elif reading.why_silent:
                painter.text(span(0.38, 0.9), reading.why_silent, theme.font(), theme.MUTED, LEFT)
            if self._remark:
                painter.text(span(0.76, 0.97), self._remark, theme.font(), colour, RIGHT)
            elif reading.differs:
                painter.text(span(0.76, 0.97), "differs", theme.font(), theme.WARNING, RIGHT)
