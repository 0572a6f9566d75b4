"""The 28×28 canvas: grey cells, with the smooth stroke on top."""

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPaintEvent,
    QPen,
    QPointingDevice,
    QPolygonF,
    QTabletEvent,
)
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Painter
from digitpad.gui.widgets.images import digit_image
from digitpad.ink import SIDE
from digitpad.ink.raster import cells_of
from digitpad.project.pad import ERASER_RADIUS, Pad, Point


class Canvas(QWidget):
    """Qt delivers a finger as a mouse. A stylus is handled here, for its eraser end."""

    def __init__(self, pad: Pad) -> None:
        super().__init__()
        self.setObjectName("canvas")
        self.setAccessibleName("Drawing pad")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # so that Ctrl+Z leaves a text field
        self.setMouseTracking(True)
        self._pad = pad
        self._erasing = False
        self._pointer: Point | None = None
        pad.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        hint = "Draw one digit, at any size and anywhere; the right button erases."
        self.setToolTip(hint if self._pad.drawing.is_blank else "")  # it would cover the ink
        self.update()

    def _in_cells(self, position: QPointF) -> Point:
        x, y = position.x() / self.width(), position.y() / self.height()
        return SIDE * min(max(x, 0.0), 1.0), SIDE * min(max(y, 0.0), 1.0)

    def _press(self, position: QPointF, erasing: bool) -> None:
        self._erasing = erasing
        self._pointer = self._in_cells(position)
        self._pad.press(self._pointer, "eraser" if erasing else self._pad.tool)

    def _move(self, position: QPointF) -> None:
        point = self._in_cells(position)
        if point != self._pointer:
            self._pointer = point
            self._pad.move(point)
            if self._shows_eraser:
                self.update()

    def _release(self, position: QPointF) -> None:
        self._move(position)
        self._pad.release()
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

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        drawing, cell = self._pad.drawing, self.width() / SIDE
        with Painter(self) as painter:
            painter.drawImage(self.rect(), digit_image(cells_of(drawing)))
            painter.setPen(QColor(128, 140, 165, 45))
            for at in (round(i * cell) + 0.5 for i in range(1, SIDE)):
                painter.drawLines(
                    [QLineF(at, 0, at, self.height()), QLineF(0, at, self.width(), at)]
                )
            if drawing.is_blank:
                painter.text(QRectF(self.rect()), "Draw a digit here", theme.font(22), theme.LINE)
            painter.scale(cell, cell)
            pen = QPen(QColor(theme.STROKE), 0.45, c=Qt.PenCapStyle.RoundCap)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            for stroke in drawing.strokes:
                line = QPolygonF([QPointF(x, y) for x, y in stroke.points.tolist()])
                painter.drawPoint(line.first())  # a dot has no line
                painter.drawPolyline(line)
            if self._shows_eraser and self._pointer:
                painter.setPen(QPen(QColor(theme.STROKE), 0.15))
                painter.drawEllipse(QPointF(*self._pointer), ERASER_RADIUS, ERASER_RADIUS)
