"""The course: a column for each lecture, and a button for each lesson."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Label, card, column, row
from digitpad.lessons.course import LECTURES
from digitpad.lessons.lesson import Lesson

WIDTH, HEIGHT = 830, 450  # that it needs at full size


class Contents(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[str, QPushButton] = {}
        self._sized: list[tuple[QWidget, int, bool]] = []
        lectures = row()
        for lecture, chapters in LECTURES.items():
            lines = column(self._sizing(Label(lecture).yielding(), 18, True), gap=0)
            for chapter, files in chapters.items():
                lines.addStretch()
                lines.addWidget(self._sizing(Label(chapter, colour=theme.MUTED), 14, True))
                for lesson in (file.LESSON for file in files):
                    lines.addWidget(self._sizing(self._button(lesson), 16, False))
            lectures.addWidget(card(lines, 10), 1)
        self.setLayout(lectures)
        self.set_zoom(1)

    def _button(self, lesson: Lesson) -> QPushButton:
        number = str(len(self.buttons) + 1).rjust(2, "\N{FIGURE SPACE}")
        button = self.buttons[lesson.name] = QPushButton(f"{number}  {lesson.title}")
        button.setProperty("entry", True)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        button.setMinimumHeight(theme.px(20))
        button.setToolTip(f"digitpad lesson {lesson.name}")
        button.clicked.connect(lambda: self.chosen.emit(lesson))
        return button

    def _sizing(self, widget: QWidget, size: int, bold: bool) -> QWidget:
        self._sized.append((widget, size, bold))
        return widget

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_zoom(self._zoom)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        fit = min(zoom, self.width() / WIDTH, self.height() / HEIGHT)
        for widget, size, bold in self._sized:
            widget.setFont(theme.number_font(round(size * fit), bold))
