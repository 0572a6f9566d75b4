"""The ten classes in a row: each one's name, mean image and count."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from digitpad.data.classes import CLASSES, DIGITS, Classes
from digitpad.data.overview import Overview
from digitpad.gui import theme
from digitpad.gui.widgets.export import Exportable
from digitpad.gui.widgets.images import digit_image
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import Painter, room_of
from digitpad.state.derived import Derived

SIDE, LINE = 56, 20


class Means(QWidget, Exportable):
    clicked = Signal(int)

    def __init__(self, overview: Derived[Overview]) -> None:
        super().__init__()
        self._overview, self._classes = overview, DIGITS
        self._marked: int | None = None
        self.setFixedHeight(theme.px(SIDE + 2 * LINE + 4))
        self.setAccessibleName("Class counts and mean images")
        self.setToolTip("The mean of each class's images, and how many there are.")
        listen(self, overview.changed, self.update)
        self.offer_export()

    def show_classes(self, classes: Classes, marked: int | None = None) -> None:
        self._classes, self._marked = classes, marked
        self.update()

    def rows(self) -> list[list[object]] | None:
        if (overview := self._overview.result) is None:
            return None
        counts = zip(range(CLASSES), self._classes.names, overview.counts.tolist(), strict=True)
        return [["label", "class", "count"], *map(list, counts)]

    def box_of(self, label: int) -> QRectF:
        return QRectF(
            label * room_of(self).width() / CLASSES,
            0,
            room_of(self).width() / CLASSES,
            room_of(self).height(),
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(min(CLASSES - 1, int(event.position().x() * CLASSES / self.width())))

    def paintEvent(self, event: QPaintEvent) -> None:
        overview = self._overview.result
        with Painter(self, theme.ZOOM) as painter:
            for label in range(CLASSES):
                box = self.box_of(label)
                if label == self._marked:
                    painter.box(box.adjusted(1, 1, -1, -1), theme.SELECTED, 6, theme.ACCENT, 1.5)
                name = QRectF(box.left() + 2, 2, box.width() - 4, LINE)
                painter.name(name, self._classes[label], theme.font(16, True))
                square = QRectF(round(box.center().x() - SIDE / 2), LINE + 2, SIDE, SIDE)
                painter.fillRect(square, theme.TRACK)
                if overview:
                    if count := overview.counts[label]:
                        painter.drawImage(square, digit_image(overview.means[label]))
                    under = name.translated(0, LINE + SIDE)
                    painter.text(under, f"{count:,}", theme.number_font(), theme.MUTED)
