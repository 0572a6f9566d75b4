"""The main window: the pad on the left, and tabs on the right."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QWidget

from digitpad.gui.menus import add_menus
from digitpad.gui.model_files import ModelFiles
from digitpad.gui.pad.panel import PadPanel
from digitpad.gui.picture_files import PictureFiles, local_files
from digitpad.gui.presenting import Presenting
from digitpad.gui.project_files import ProjectFiles
from digitpad.gui.status import StatusBar
from digitpad.gui.tabs import TIPS, Tabs
from digitpad.gui.widgets.basic import row
from digitpad.gui.widgets.chores import Chores
from digitpad.gui.widgets.dialogs import ask_to_open
from digitpad.ink.picture import is_picture
from digitpad.lessons.lesson import Lesson, Values
from digitpad.models import store
from digitpad.models.settings import Settings
from digitpad.project.saving import archive
from digitpad.project.workspace import Workspace

SIZE = (1270, 684)  # with its frame, it fits 1280×720
POLL_MILLISECONDS = 8
MARGIN = 10


def _tab(name: str) -> Any:
    return property(lambda window: window.tabs[name])


class Window(QMainWindow):
    predict, explain, train, evaluate, data, lessons = map(_tab, TIPS)

    def __init__(self) -> None:
        super().__init__()
        self.workspace = workspace = Workspace()
        self.pad = PadPanel(workspace)
        self.status = StatusBar(workspace.trainer)
        self.files = ModelFiles(workspace, self)
        self.projects = ProjectFiles(workspace.keeper, self)
        self.pictures = PictureFiles(workspace.pictures, self)
        self.setAcceptDrops(True)
        self.setStatusBar(self.status)
        workspace.told.connect(self.status.tell)
        workspace.failed.connect(self.status.complain)

        self.tabs = Tabs(workspace)
        workspace.transfer.import_began.connect(partial(self.tabs.open, "Data"))
        self.tabs.made.connect(self._connect_tab)
        centre = QWidget()
        centre.setContentsMargins(MARGIN, 4, MARGIN, 8)
        centre.setLayout(row(self.pad, (self.tabs, 1), gap=14))
        self.setCentralWidget(centre)
        self.presenting = Presenting(self)
        add_menus(self)

        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(workspace.poll)
        self._soon = QTimer(self, interval=0, singleShot=True)  # just after the mouse handler
        self._soon.timeout.connect(workspace.poll)
        workspace.pad.changed.connect(self._soon.start)
        self._painted = self._has_warned = False
        self.setMinimumSize(1000, 640)
        self.resize(*SIZE)
        self.pad.canvas.setFocus()
        self.status.tell("The ready-made models are loaded. To make your own, open Train.")

    def _connect_tab(self, name: str) -> None:
        if name == "Lessons":
            self.lessons.sent_to_train.connect(self._open_in_train)
            self.lessons.present.clicked.connect(self.presenting.action.toggle)

    def ask_to_open(self) -> None:
        suffixes = archive.SUFFIX, store.SUFFIX
        ask_to_open(self, "Open", "Projects and models", suffixes, self.open_files)

    def open_files(self, paths: list[Path]) -> None:
        """Each sort of file goes to its own place. Only data is taken several at a time."""
        first = paths[0]
        if is_picture(first):
            self.pictures.open(first)
        elif first.suffix.lower() == archive.SUFFIX:
            self.workspace.keeper.open(first)
        elif store.is_model(first):
            self.files.open(first)
        else:
            self.workspace.transfer.begin_import(paths)

    def turn_page(self, steps: int) -> None:
        """From another tab, a clicker first brings the lesson back."""
        if self.tabs.currentWidget() is self.lessons:
            self.tabs["Lessons"].move_by(steps)
        self.tabs.setCurrentWidget(self.lessons)

    def open_lesson(self, lesson: Lesson, changes: Values) -> None:
        self.tabs.setCurrentWidget(self.lessons)
        self.workspace.classroom.open(lesson, changes)

    def _open_in_train(self, kind: str, settings: Settings) -> None:
        self.train.set_up(kind, settings)
        self.tabs.setCurrentWidget(self.train)
        self.status.tell("The form has the lesson's settings. Page Down goes back to the lesson.")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()) or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := local_files(event.mimeData()):
            self.open_files(paths)
        else:
            self.pictures.take(event.mimeData())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.presenting.dress()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:  # slow work begins only once there is something to look at
            self._painted = True
            QTimer.singleShot(0, self, self._begin)

    def _begin(self) -> None:
        if self.isVisible():
            self._timer.start()
            self.workspace.warm_up()
            chores = Chores(self)
            for step in self.tabs.preparations():
                chores.add(step, step)

    def quit(self) -> None:
        if self._may_close():
            self.close()

    def _may_close(self) -> bool:
        """If the work cannot be saved, the first try only warns."""
        if self._has_warned or not self.workspace.keeper.would_lose_work:
            return True
        self._has_warned = True
        self.status.complain(
            "Your work could not be saved. Use Save As, or close again to lose it."
        )
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and not self._may_close():
            event.ignore()
            return
        self._timer.stop()
        self.workspace.close()
