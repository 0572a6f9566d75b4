"""The course, and moving through it. Its views are made when they are first needed."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.lessons.contents import Contents
from digitpad.gui.lessons.view import LessonView
from digitpad.gui.widgets.basic import Button, Label, column, row
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.pages import Pages
from digitpad.gui.widgets.painter import fitted
from digitpad.lessons.course import LESSONS
from digitpad.state.workspace import Workspace

ORDER = [None, *LESSONS.values()]  # the contents come first
BUTTONS_WIDTH = 275


class LessonsTab(QWidget):
    sent_to_train = Signal(str, object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._player = workspace, workspace.lesson_player
        self._zoom, self._presenting = theme.ZOOM, False
        self.title = Label().yielding()
        self.back = Button("‹", "The lesson before (Page Up).")
        self.back.setAccessibleName("The lesson before")
        self.back.clicked.connect(lambda: self.move_by(-1))
        self.course = Button("", "The list of all the lessons.")
        self.course.clicked.connect(lambda: self._player.open(None))
        self.forward = Button("›", "The next lesson (Page Down).")
        self.forward.setAccessibleName("The next lesson")
        self.forward.clicked.connect(lambda: self.move_by(1))
        self.present = Button("Present", "Full screen, with larger type (F11).")
        self.pages = Pages({"contents": self._contents, "lesson": self._lesson})
        buttons = row(self.back, self.course, self.forward, self.present, gap=4)
        self.setLayout(column(row((self.title, 1), buttons), (self.pages, 1), gap=6))
        listen(self, self._player.opened, self._refresh)

    def _contents(self) -> Contents:
        contents = Contents()
        contents.chosen.connect(self._player.open)
        return contents

    def _lesson(self) -> LessonView:
        view = LessonView(self._workspace)
        view.sent_to_train.connect(self.sent_to_train)
        return view

    @property
    def view(self) -> LessonView:
        return self.pages["lesson"]

    def move_by(self, steps: int) -> None:
        place = ORDER.index(self._player.lesson) + steps
        if 0 <= place < len(ORDER):
            self._player.open(ORDER[place])

    def toggle_takeaway(self) -> None:
        if self._player.lesson and self.isVisible():
            self.view.toggle_takeaway()

    def set_zoom(self, zoom: float, presenting: bool) -> None:
        if (zoom, presenting) != (self._zoom, self._presenting):
            self._zoom, self._presenting = zoom, presenting
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._player.set_watched(True)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # going full screen hides the window for a moment
            self._player.set_watched(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_title()

    def _fit_title(self) -> None:
        text = self._player.lesson.title if self._player.lesson else "Two lectures, computed live"
        room = self.width() - round(BUTTONS_WIDTH * self._zoom)
        self.title.setText(text)
        self.title.setFont(fitted(text, round(22 * self._zoom), True, room)[1])

    def _refresh(self) -> None:
        lesson, zoom = self._player.lesson, self._zoom
        place = ORDER.index(lesson)
        self._fit_title()
        self.course.setText(f"{place} of {len(LESSONS)}" if lesson else "Contents")
        self.present.setText("Leave" if self._presenting else "Present")
        self.back.setEnabled(place > 0)
        self.forward.setEnabled(place < len(LESSONS))
        for button in (self.back, self.course, self.forward, self.present):
            button.setFont(theme.number_font(round(theme.TEXT_SIZE * zoom)))
        self.pages.open("lesson" if lesson else "contents")
        if lesson:
            self.view.set_zoom(zoom, self._presenting)
        else:
            self.pages["contents"].set_zoom(zoom)
