"""A square picture with a name, and perhaps a caption under it."""

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QImage, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import ARROWS
from digitpad.gui.widgets.figure import caption
from digitpad.gui.widgets.painter import CENTRE, Painter

Pixel = tuple[int, int]  # its row and column


def pixel_at(box: QRectF, point: QPointF, side: int) -> Pixel | None:
    """The pixel under the point, if `box` shows a square of side×side pixels."""
    if not box.contains(point):
        return None
    down = (point.y() - box.top()) / box.height()
    across = (point.x() - box.left()) / box.width()
    return min(int(down * side), side - 1), min(int(across * side), side - 1)


def pixel_box(box: QRectF, pixel: Pixel, side: int) -> QRectF:
    size = box.width() / side
    return QRectF(box.left() + pixel[1] * size, box.top() + pixel[0] * size, size, size)


class Picture(QWidget):
    """If it is focusable, the arrow keys point at its pixels as the mouse does."""

    pointed = Signal(object)  # at a Pixel, or at None

    def __init__(
        self, name: str, tip: str = "", *, has_caption: bool = False, is_centred: bool = True
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(tip)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.image = QImage()
        self.box = QRectF()  # where the image is
        self.marked: Pixel | None = None
        self._pointed: Pixel | None = None  # by the keyboard
        self._is_centred = is_centred
        self.caption = caption(size=14)
        self.caption.setParent(self)
        self.caption.setAlignment(CENTRE)
        self.caption.setVisible(has_caption)

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 40) * theme.ZOOM

    def show_image(self, image: QImage, text: str = "") -> None:
        self.image = image
        self.caption.setText(text)
        self.update(self.box.toRect())

    def mark(self, pixel: Pixel | None) -> None:
        if pixel != self.marked:
            self.marked = pixel
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        under = 0 if self.caption.isHidden() else self.caption.height()
        side = max(1, min(self.width(), self.height() - under))
        spare = QSize(self.width() - side, self.height() - under - side)
        corner = spare / 2 if self._is_centred else QSize(0, 0)
        self.box = QRectF(corner.width(), corner.height(), side, side)
        width = self.width() if self._is_centred else side
        self.caption.setGeometry(QRect(0, corner.height() + side, width, under))

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            painter.fillRect(event.rect(), theme.CARD)
            painter.drawImage(self.box, self.image)
            if self.marked and not self.image.isNull():
                self.paint_mark(painter, pixel_box(self.box, self.marked, self.image.width()))
            if self.hasFocus():
                painter.frame(self.box.adjusted(2, 2, -2, -2), theme.POSITIVE, 2)

    def paint_mark(self, painter: Painter, box: QRectF) -> None:
        painter.frame(box, theme.STROKE, 2)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.image.isNull():
            self.pointed.emit(pixel_at(self.box, event.position(), self.image.width()))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.pointed.emit(None)
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS or self.image.isNull():
            super().keyPressEvent(event)
            return
        side = self.image.width()
        across, up = ARROWS[event.key()]
        row, column = self._pointed or (side // 2, side // 2)
        self._pointed = (row - up) % side, (column + across) % side
        self.pointed.emit(self._pointed)
