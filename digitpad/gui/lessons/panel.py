"""What the painted panels of a lesson share."""

from typing import Generic, TypeVar

from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui.widgets.painter import Painter

P = TypeVar("P")
TEXT_SIZE, SMALLEST = 17, 7  # the first is 24 pixels when presenting


class PanelView(QWidget, Generic[P]):
    """Its type is as large as the zoom asks for, or smaller if that would not fit."""

    largest = TEXT_SIZE

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.panel: P
        self.zoom = 1.0

    def show_panel(self, panel: P) -> None:
        self.panel = panel
        self.setAccessibleDescription(self.spoken())
        self.update()

    def set_zoom(self, zoom: float) -> None:
        self.zoom = zoom
        self.update()

    def type_size(self) -> int:
        sizes = range(round(self.largest * self.zoom), SMALLEST, -1)
        return next((size for size in sizes if self.fits(size)), SMALLEST)

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            self.paint(painter, self.type_size())

    def spoken(self) -> str:
        """For a screen reader."""
        raise NotImplementedError

    def fits(self, size: int) -> bool:
        raise NotImplementedError

    def paint(self, painter: Painter, size: int) -> None:
        raise NotImplementedError
