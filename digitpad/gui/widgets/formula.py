"""A typeset formula."""

import re
from functools import lru_cache

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import Painter
from digitpad.lectures import maths
from digitpad.state.derived import Derived

GAP = 6  # between two lines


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


def ways_to_set(latex: str) -> list[str]:
    """The whole formula, and its two halves if it has a wide space to break at."""
    *first, last = re.split(r"\\q?quad\b", latex)
    halves = [r"\quad".join(first), last] if first else []
    return [latex, *halves] if latex else []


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

    @property
    def is_awaited(self) -> bool:
        """Whether something on show still lacks its formulas."""
        widget = self.parent()
        return isinstance(widget, QWidget) and widget.isVisible() and not self.is_current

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
        self.typesetter.ask(*ways_to_set(latex))

    def _scale_for(self, lines: list[QImage]) -> float:
        sizes = [line.deviceIndependentSize() for line in lines]
        width, height = max(s.width() for s in sizes), sum(s.height() + GAP for s in sizes) - GAP
        return min(self.zoom, self.width() / max(1, width), self.height() / max(1, height))

    def paintEvent(self, event: QPaintEvent) -> None:
        """On two lines, if that makes it clearly larger."""
        if not (images := self.typesetter.images):
            return
        lines, halves = images[:1], images[1:]
        if halves and self._scale_for(halves) > 1.1 * self._scale_for(lines):
            lines = halves
        scale = self._scale_for(lines)
        sizes = [line.deviceIndependentSize() * scale for line in lines]
        top = (self.height() - sum(size.height() + GAP * scale for size in sizes) + GAP * scale) / 2
        with Painter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for line, size in zip(lines, sizes, strict=True):
                painter.drawImage(
                    QRectF(QPointF((self.width() - size.width()) / 2, top), size), line
                )
                top += size.height() + GAP * scale
