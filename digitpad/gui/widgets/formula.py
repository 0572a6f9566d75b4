"""A typeset formula."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Painter
from digitpad.project.study import Study

_SHARPNESS = 2  # pixels of the picture to one of a plain screen


@lru_cache(maxsize=16)
def typeset(latex: str) -> QImage:
    import ziamath  # slow to import, and this runs on a thread

    ziamath.config.svg2 = False  # Qt cannot draw SVG 2
    svg = QSvgRenderer(ziamath.Latex(latex, size=26, color=theme.TEXT).svg().encode())
    image = QImage(svg.defaultSize() * _SHARPNESS, QImage.Format.Format_RGB32)
    image.fill(theme.CARD)
    with QPainter(image) as painter:
        svg.render(painter)
    return image


class Formula(QWidget):
    """Typesetting takes several frames' time, so the newest formula follows a moment later."""

    def __init__(self, tip: str) -> None:
        super().__init__()
        self.setToolTip(tip)
        self.latex = ""
        self.picture = Study[QImage](lambda: (self.latex,) if self.latex else None, typeset)
        self.picture.watched = True
        self.picture.changed.connect(self.update)
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._collect)

    def show_formula(self, latex: str) -> None:
        if latex != self.latex:
            self.latex = latex
            self._timer.start()

    def _collect(self) -> None:
        self.picture.poll()
        if self.picture.is_current:
            self._timer.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        if image := self.picture.result:
            size, room = QSizeF(image.size()) / _SHARPNESS, QSizeF(self.size())
            box = QRectF(self.rect())
            box.setSize(size.boundedTo(size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)))
            box.moveCenter(QRectF(self.rect()).center())
            with Painter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(box, image)
