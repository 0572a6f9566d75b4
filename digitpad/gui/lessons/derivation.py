"""A few lines of algebra, revealed one by one."""

from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.formula import Typesetter
from digitpad.gui.widgets.painter import CENTRE, Painter
from digitpad.lessons.scene import Derivation

NUMBER_WIDTH, SENTENCE_HEIGHT, LARGEST = 30, 42, 0.84


class DerivationView(QWidget, Exportable):
    step_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Derivation")
        self.setToolTip("Click a line to go to that step.")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the Step slider does the same
        self.derivation, self._zoom = Derivation([], 0), 1.0
        self.typesetter = Typesetter(self)
        self.offer_export()

    def show_derivation(self, derivation: Derivation) -> None:
        self.derivation = derivation
        self.typesetter.ask(*(latex for latex, _ in derivation.lines))
        self.update()

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom

    def line_box(self, place: int) -> QRectF:
        height = (self.height() - SENTENCE_HEIGHT * self._zoom) / len(self.derivation.lines)
        return QRectF(0, place * height, self.width(), height)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for place in range(len(self.derivation.lines)):
            if self.line_box(place).contains(event.position()):
                self.step_chosen.emit(place + 1)

    def _size_of(self, image: QImage) -> QSizeF:
        room = self.line_box(0).adjusted(NUMBER_WIDTH * self._zoom, 0, -6, -2).size()
        size = image.deviceIndependentSize() * (LARGEST * self._zoom)
        return size.boundedTo(size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio))

    def paintEvent(self, event: QPaintEvent) -> None:
        lines, step, zoom = self.derivation.lines, self.derivation.step, self._zoom
        images = self.typesetter.images if self.typesetter.is_current else []
        with Painter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for place in range(len(lines)):
                box, is_now = self.line_box(place), place + 1 == step
                if is_now:
                    painter.box(box, theme.WARNING_FILL, 6)
                number = QRectF(box.left(), box.top(), NUMBER_WIDTH * zoom, box.height())
                colour = theme.TEXT if place < step else theme.MUTED
                painter.text(number, str(place + 1), theme.font(round(15 * zoom), is_now), colour)
                if place >= step:
                    hidden = box.adjusted(
                        number.width(), 0.4 * box.height(), -box.width() / 3, -0.4 * box.height()
                    )
                    painter.box(hidden, theme.TRACK)
                elif images:
                    spot = QRectF(number.topRight(), self._size_of(images[place]))
                    spot.moveTop(box.center().y() - spot.height() / 2)
                    painter.drawImage(spot, images[place])
            if lines:
                foot = QRectF(self.rect()).adjusted(4, self.line_box(len(lines)).top(), -4, 0)
                wrapped = CENTRE | Qt.TextFlag.TextWordWrap
                painter.text(
                    foot, lines[step - 1][1], theme.font(round(15 * zoom)), theme.WARNING, wrapped
                )
