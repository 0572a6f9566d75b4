"""A picture that is painted at one size, scaled to fit, and has places to click and hover over."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPaintEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import ARROWS, plain_tip
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.painter import Painter


class Spot(NamedTuple):
    box: QRectF
    tip: str
    click: Callable[[], object] | None


def cell_at(box: QRectF, point: QPointF | None, side: int) -> tuple[int, int] | None:
    """The row and column under the point, if `box` shows a square of side×side cells."""
    if point is None or not box.contains(point):
        return None
    down, across = (point.y() - box.top()) / box.height(), (point.x() - box.left()) / box.width()
    return min(int(down * side), side - 1), min(int(across * side), side - 1)


def cell_box(box: QRectF, cell: tuple[int, int], side: int) -> QRectF:
    size = box.width() / side
    return QRectF(box.left() + cell[1] * size, box.top() + cell[0] * size, size, size)


def _typeset(text: str) -> str:
    return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def number(value: float, decimals: int = 2, sign: str = "") -> str:
    """With a true minus, and never too wide for a column."""
    return _typeset(f"{value:{sign}z.{decimals}f}" if abs(value) < 1e4 else f"{value:{sign}.1e}")


def significant(value: float) -> str:
    return _typeset(f"{value:z.3g}" if 1e-2 <= abs(value) < 1000 or not value else f"{value:.1e}")


class Figure(QWidget, Exportable):
    SIZE: ClassVar[tuple[int, int]]

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.pointer: QPointF | None = None
        self._keyed: object = None  # the spot that the keyboard is on
        self.spots: dict[object, Spot] = {}
        self.texts: dict[object, str] = {}
        self.offer_export()

    def paint(self, painter: Painter) -> None:
        raise NotImplementedError

    def spot(
        self, name: object, box: QRectF, tip: str, click: Callable[[], object] | None = None
    ) -> None:
        self.spots[name] = Spot(box, tip, click)

    def said(self, name: object, text: str) -> str:
        """Note a text that is being painted, so that what is on show can be read back."""
        self.texts[name] = text
        return text

    def to_widget(self, point: QPointF) -> QPoint:
        return self._fitting().map(point).toPoint()

    def _fitting(self) -> QTransform:
        width, height = self.SIZE
        scale = min(self.width() / width, self.height() / height)
        scale = 1 if 1 <= scale < 1.05 else scale  # sharper, and quicker
        left, top = (self.width() - scale * width) // 2, (self.height() - scale * height) // 2
        return QTransform(scale, 0, 0, scale, left, top)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.spots, self.texts = {}, {}
        with Painter(self) as painter:
            painter.fillRect(self.rect(), theme.CARD)
            painter.setTransform(self._fitting())
            self.paint(painter)
            if self.hasFocus() and (spot := self.spots.get(self._keyed)):
                painter.frame(spot.box, theme.POSITIVE, 3)
        has_buttons = any(spot.click for spot in self.spots.values())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_buttons else Qt.FocusPolicy.NoFocus)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._move_keyboard(0)

    def _move_keyboard(self, steps: int) -> None:
        if names := [name for name, spot in self.spots.items() if spot.click]:
            place = names.index(self._keyed) + steps if self._keyed in names else 0
            self._keyed = names[place % len(names)]
            spot = self.spots[self._keyed]
            self.pointer = spot.box.center()
            self.setAccessibleDescription(spot.tip)
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            across, up = ARROWS[event.key()]
            self._move_keyboard(across - up)
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if (spot := self.spots.get(self._keyed)) and spot.click:
                spot.click()
                self.update()
        else:
            super().keyPressEvent(event)

    def _spot_under(self, position: QPointF) -> Spot | None:
        point = self.pointer = self._fitting().inverted()[0].map(position)
        return next((s for s in reversed(self.spots.values()) if s.box.contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot, shapes = self._spot_under(event.position()), Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if spot and spot.click else shapes.ArrowCursor)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_under(event.position())
        if spot and spot.click and event.button() == Qt.MouseButton.LeftButton:
            spot.click()
            self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.pointer = None
            self.update()
        if isinstance(event, QHelpEvent):
            spot = self._spot_under(QPointF(event.pos()))
            QToolTip.showText(
                event.globalPos(), plain_tip(spot.tip) if spot and spot.tip else "", self
            )
            return True
        return super().event(event)

    def chip(
        self, painter: Painter, box: QRectF, text: str, tip: str, click: Callable[[], object],
        down: bool = False, name: object = None,
    ) -> None:  # fmt: skip
        """A painted button."""
        painter.box(
            box, theme.ACCENT if down else theme.CARD, 5, theme.ACCENT if down else theme.LINE
        )
        painter.text(box, text, theme.font(15, down), theme.CARD if down else theme.TEXT)
        self.spot(name or text, box, tip, click)
