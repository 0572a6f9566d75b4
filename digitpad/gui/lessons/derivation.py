"""A few lines of algebra, revealed one by one."""

from itertools import accumulate, pairwise

from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent

from digitpad.gui import theme
from digitpad.gui.lessons.formulas import formula_size, paint_formula
from digitpad.gui.lessons.panel import PanelView
from digitpad.gui.lessons.sentence import paint_sentence, sentence_height
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.formula import Typesetter
from digitpad.gui.widgets.painter import Painter
from digitpad.lessons.scene import Derivation

NUMBER_WIDTH, LEAST_PITCH = 1.5, 1.35  # in type sizes


class DerivationView(PanelView[Derivation], Exportable):
    step_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__("Derivation")
        self.offer_export()
        self.setToolTip("Click a line to go to that step.")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the Step slider does the same
        self.typesetter = Typesetter(self)

    @property
    def derivation(self) -> Derivation:
        return self.panel

    def show_panel(self, panel: Derivation) -> None:
        self.typesetter.ask(*(latex for latex, _ in panel.lines))
        super().show_panel(panel)

    def spoken(self) -> str:
        return " ".join(self.panel.lines[self.panel.step - 1])

    def _images(self) -> list[QImage]:
        return self.typesetter.images if self.typesetter.is_current else []

    def _shapes(self, size: int) -> list[QSizeF]:
        """The room that each line needs."""
        least = QSizeF(0, LEAST_PITCH * size)
        shapes = [formula_size(image, size).expandedTo(least) for image in self._images()]
        return shapes or [least] * len(self.panel.lines)

    def _boxes(self, size: int) -> list[QRectF]:
        """One for each line, and then one with room for the longest sentence."""
        lines, width = self.panel.lines, self.width()
        foot = max(sentence_height(text, size, width) + 6 if text else 0 for _, text in lines)
        heights = [shape.height() for shape in self._shapes(size)]
        spare = (self.height() - foot - sum(heights)) / len(lines)
        tops = [0, *accumulate(height + spare for height in heights), self.height()]
        return [QRectF(0, top, width, bottom - top) for top, bottom in pairwise(tops)]

    def line_box(self, place: int) -> QRectF:
        return self._boxes(self.type_size())[place]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for step, box in enumerate(self._boxes(self.type_size())[:-1], start=1):
            if box.contains(event.position()):
                self.step_chosen.emit(step)

    def fits(self, size: int) -> bool:
        room = self.width() - (NUMBER_WIDTH + 0.2) * size
        pairs = zip(self._shapes(size), self._boxes(size), strict=False)
        return all(shape.width() <= room and shape.height() <= box.height() for shape, box in pairs)

    def paint(self, painter: Painter, size: int) -> None:
        step, images = self.panel.step, self._images()
        *boxes, foot = self._boxes(size)
        for place, box in enumerate(boxes):
            is_now = place + 1 == step
            if is_now:
                painter.box(box, theme.WARNING_FILL, 6)
            number = QRectF(box.left(), box.top(), NUMBER_WIDTH * size, box.height())
            colour = theme.TEXT if is_now else theme.MUTED
            painter.text(number, str(place + 1), theme.font(round(0.85 * size), is_now), colour)
            box.setLeft(number.right())
            if place >= step:
                margin = 0.4 * box.height()
                painter.box(box.adjusted(0, margin, -box.width() / 3, -margin), theme.TRACK)
            elif images:
                paint_formula(painter, images[place], size, box)
        paint_sentence(painter, foot, self.panel.lines[step - 1][1], size)
