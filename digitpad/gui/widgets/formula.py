"""A typeset formula."""

from functools import lru_cache

from PySide6.QtCore import QObject, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import Painter
from digitpad.lectures import maths
from digitpad.state.derived import Derived


@lru_cache(maxsize=100)
def typeset(latex: str, colour: str, sharpness: float) -> QImage:
    tall = any(sign in latex for sign in (r"\sum", r"\prod", r"\int"))  # so limits go beside
    svg = QSvgRenderer(maths.svg_of(latex, tall).replace('"black"', f'"{colour}"').encode())
    size = svg.viewBoxF().size() * sharpness
    image = QImage(size.toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        svg.render(painter)
    image.setDevicePixelRatio(sharpness)
    return image


class Typesetter(QObject):
    """Typesetting takes several frames' time, so its widget is repainted a moment later."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.lines: tuple[str, ...] = ()
        # Sharp enough to fill the screen that it is on.
        sharpness = max(2.0, widget.screen().size().height() * widget.devicePixelRatio() / 500)
        colour = theme.TEXT
        self._derived = Derived[list[QImage]](
            lambda: (self.lines,),
            lambda lines: [typeset(line, colour, sharpness) for line in lines],
        )
        self.destroyed.connect(self._derived.close)
        self._derived.watched = True
        listen(self, self._derived.changed, widget.update)
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._collect)

    @property
    def images(self) -> list[QImage]:
        return self._derived.result or []

    @property
    def is_current(self) -> bool:
        return not self._timer.isActive()

    def ask(self, *lines: str) -> None:
        if lines != self.lines:
            self.lines = lines
            self._timer.start()

    def _collect(self) -> None:
        self._derived.poll()
        if self._derived.is_current:
            self._timer.stop()


class Formula(QWidget):
    def __init__(self, tip: str) -> None:
        super().__init__()
        self.setToolTip(tip)
        self.setAccessibleName("Formula")
        self.latex, self.zoom = "", theme.ZOOM
        self.typesetter = Typesetter(self)

    def show_formula(self, latex: str) -> None:
        self.latex = latex
        self.setAccessibleDescription(latex)
        lines = [latex] if latex else []
        self.typesetter.ask(*lines)

    def paintEvent(self, event: QPaintEvent) -> None:
        for image in self.typesetter.images:
            size, room = image.deviceIndependentSize() * self.zoom, QSizeF(self.size())
            box = QRectF(self.rect())
            box.setSize(size.boundedTo(size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)))
            box.moveCenter(QRectF(self.rect()).center())
            with Painter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(box, image)
