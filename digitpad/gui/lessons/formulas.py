"""A few formulas, one under another and all of one size."""

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from digitpad.gui.lessons.panel import PanelView
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.formula import Typesetter
from digitpad.gui.widgets.painter import Painter
from digitpad.lessons.scene import Formulas

# Maths is typeset at 26 pixels, in a font whose letters are as tall as those of text at 22.
TYPESET_SIZE = 22


def formula_size(image: QImage, size: int) -> QSizeF:
    return image.deviceIndependentSize() * (size / TYPESET_SIZE)


def paint_formula(painter: Painter, image: QImage, size: int, box: QRectF) -> None:
    spot = QRectF(box.topLeft(), formula_size(image, size))
    spot.moveTop(box.center().y() - spot.height() / 2)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(spot, image)


class FormulasView(PanelView[Formulas], Exportable):
    def __init__(self) -> None:
        super().__init__("Formulas")
        self.offer_export()
        self.typesetter = Typesetter(self)

    def show_panel(self, panel: Formulas) -> None:
        self.typesetter.ask(*panel.lines)
        super().show_panel(panel)

    def spoken(self) -> str:
        return "; ".join(self.panel.lines)

    def _images(self) -> list[QImage]:
        return self.typesetter.images if self.typesetter.is_current else []

    def _line_box(self, place: int) -> QRectF:
        height = self.height() / len(self.panel.lines)
        return QRectF(4, place * height, self.width() - 4, height)

    def fits(self, size: int) -> bool:
        box, shapes = self._line_box(0), (formula_size(image, size) for image in self._images())
        return all(each.width() <= box.width() and each.height() <= box.height() for each in shapes)

    def paint(self, painter: Painter, size: int) -> None:
        for place, image in enumerate(self._images()):
            paint_formula(painter, image, size, self._line_box(place))
