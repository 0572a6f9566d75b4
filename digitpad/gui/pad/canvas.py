"""The 28×28 canvas: grey cells, with the smooth stroke on top."""

import math
from functools import lru_cache

from PySide6.QtCore import QCoreApplication, QEvent, QLine, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QEnterEvent,
    QMouseEvent,
    QPaintEvent,
    QPen,
    QPointingDevice,
    QTabletEvent,
)
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.pad.boxes import paint_boxes
from digitpad.gui.pad.ink_layer import InkLayer
from digitpad.gui.widgets.images import digit_image, picture_image
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import Painter, room_of
from digitpad.ink import SIDE
from digitpad.ink.normalise import BOX
from digitpad.state.gesture import ERASER_RADIUS, Point
from digitpad.state.pad import Pad
from digitpad.state.predictions import LivePredictions

_MERGE_WAITING_MOVES = Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents


@lru_cache(maxsize=1)
def _grid(side: int) -> list[QLine]:
    places = [round(i * side / SIDE) for i in range(1, SIDE)]
    return [line for at in places for line in (QLine(at, 0, at, side), QLine(0, at, side, at))]


class Canvas(QWidget):
    """Qt delivers a finger as a mouse. A stylus is handled here, for its eraser end."""

    def __init__(self, pad: Pad, predictions: LivePredictions | None = None) -> None:
        """`predictions` label the boxes of a number."""
        super().__init__()
        self.setObjectName("canvas")
        self.setAccessibleName("Drawing pad")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # so that Ctrl+Z leaves a text field
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._pad, self._predictions = pad, predictions
        self._clicked: tuple[int, Point] | None = None  # a box, unless a stroke follows
        if predictions:
            listen(self, predictions.changed, lambda: pad.as_number and self.update())
        self._hint, self._tip = "", ""
        self._ink = InkLayer(self)
        self._erasing = False
        self._pointer: Point | None = None
        listen(self, pad.changed, self._refresh)
        self._refresh()

    def set_hint(self, hint: str, tip: str) -> None:
        """What the blank pad says."""
        if (hint, tip) != (self._hint, self._tip):
            self._hint, self._tip = hint, tip
            self._refresh()

    def _refresh(self) -> None:
        self.setToolTip(self._tip if self._pad.drawing.is_blank else "")  # it would cover the ink
        self.update()

    def _in_cells(self, position: QPointF) -> Point:
        x, y = position.x() / self.width(), position.y() / self.height()
        return SIDE * min(max(x, 0.0), 1.0), SIDE * min(max(y, 0.0), 1.0)

    def _press(self, position: QPointF, erasing: bool) -> None:
        self._erasing = erasing
        self._pointer = self._in_cells(position)
        box = None if self._shows_eraser else self._pad.digit_at(self._pointer)
        if box is not None:
            self._clicked = (box, self._pointer)
        elif self._pad.photo is None:
            self._pad.press(self._pointer, "eraser" if erasing else self._pad.tool)

    def _move(self, position: QPointF) -> None:
        point = self._in_cells(position)
        if self._clicked and self._pad.photo is None and math.dist(point, self._clicked[1]) > 0.4:
            self._pad.press(self._clicked[1], self._pad.tool)
            self._clicked = None
        if point != self._pointer:
            self._pointer = point
            self._pad.move(point)
            if self._shows_eraser:
                self.update()

    def _release(self, position: QPointF) -> None:
        self._move(position)
        self._pad.release()
        if self._clicked and self._clicked[0] < len(self._pad.digits):
            self._pad.choose(self._clicked[0])
        self._clicked = None
        self._erasing = False
        self.update()

    @property
    def _shows_eraser(self) -> bool:
        return self._erasing or self._pad.tool == "eraser"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            self._press(event.position(), event.button() == Qt.MouseButton.RightButton)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._release(event.position())

    def tabletEvent(self, event: QTabletEvent) -> None:
        if event.type() == QEvent.Type.TabletPress:
            self.setFocus()
            self._press(event.position(), event.pointerType() == QPointingDevice.PointerType.Eraser)
        elif event.type() == QEvent.Type.TabletRelease:
            self._release(event.position())
        else:
            self._move(event.position())
        event.accept()

    def enterEvent(self, event: QEnterEvent) -> None:
        # On a busy machine, merging the moves that wait would cut the corners off a stroke.
        QCoreApplication.setAttribute(_MERGE_WAITING_MOVES, False)

    def leaveEvent(self, event: QEvent) -> None:
        QCoreApplication.setAttribute(_MERGE_WAITING_MOVES, True)  # a slider needs only the last
        self._pointer = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            if (photo := self._pad.photo) is None:
                self._paint_drawing(painter)
            else:
                painter.fillRect(self.rect(), theme.PAD)
                painter.picture(QRectF(self.rect()), picture_image(photo))
            painter.resetTransform()
            painter.frame(QRectF(self.rect()).adjusted(1, 1, -1, -1), theme.LINE)
            painter.scale(theme.ZOOM, theme.ZOOM)
            answers = "".join(self._predictions.number.split()) if self._predictions else ""
            paint_boxes(painter, self._pad, answers, room_of(self).width() / SIDE)

    def _paint_drawing(self, painter: Painter) -> None:
        drawing, cell = self._pad.drawing, self.width() / SIDE
        painter.setRenderHint(Painter.RenderHint.Antialiasing, False)
        painter.drawImage(self.rect(), digit_image(self._pad.cells))
        painter.setPen(QColor(128, 140, 165, 45))
        painter.drawLines(_grid(self.width()))
        painter.setRenderHint(Painter.RenderHint.Antialiasing)
        if self._pad.has_guide:
            painter.setPen(QPen(QColor(theme.BOX), 2, Qt.PenStyle.DashLine))
            margin = cell * (SIDE - BOX) / 2
            painter.drawRect(QRectF(margin, margin, cell * BOX, cell * BOX / 2))
        elif drawing.is_blank:
            painter.text(
                QRectF(self.rect()),
                "Write a number here" if self._pad.as_number else self._hint,
                theme.font(max(theme.px(22), self.width() // 16)),
                theme.ON_PAD,
            )
        painter.drawPixmap(0, 0, self._ink.showing(drawing.strokes))
        painter.scale(cell, cell)
        if self._shows_eraser and self._pointer:
            painter.setPen(QPen(QColor(theme.STROKE), 0.15))
            painter.drawEllipse(QPointF(*self._pointer), ERASER_RADIUS, ERASER_RADIUS)
