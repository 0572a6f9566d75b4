"""The main window: the pad on the left, tabs on the right, and the menus."""

from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeySequence,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from digitpad.gui.model_files import ModelFiles
from digitpad.gui.pad.panel import PadPanel
from digitpad.gui.picture_files import PictureFiles, local_file
from digitpad.gui.presenting import Presenting
from digitpad.gui.status import StatusBar
from digitpad.gui.tabs import TIPS, Tabs
from digitpad.gui.widgets.basic import row
from digitpad.gui.widgets.chores import Chores
from digitpad.lessons.lesson import Lesson, Values
from digitpad.models import store
from digitpad.models.settings import Settings
from digitpad.project.workspace import Workspace

SIZE = (1270, 684)  # with its frame, it fits 1280×720
POLL_MILLISECONDS = 8
MARGIN = 10


def _tab(name: str) -> Any:
    return property(lambda window: window.tabs[name])


class Window(QMainWindow):
    predict, explain, train, evaluate, lessons = map(_tab, TIPS)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("digitpad")
        self.workspace = workspace = Workspace()
        self.pad = PadPanel(workspace)
        self.status = StatusBar(workspace.trainer)
        self.files = ModelFiles(workspace, self.status, self)
        self.pictures = PictureFiles(workspace.pictures, self)
        self.setAcceptDrops(True)
        self.setStatusBar(self.status)
        workspace.told.connect(self.status.tell)
        workspace.failed.connect(self.status.complain)

        self.tabs = Tabs(workspace)
        self.tabs.made.connect(self._connect_tab)
        centre = QWidget()
        centre.setContentsMargins(MARGIN, 4, MARGIN, 8)
        centre.setLayout(row(self.pad, (self.tabs, 1), gap=14))
        self.setCentralWidget(centre)
        self.presenting = Presenting(self)
        self._add_menus()

        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(workspace.poll)
        self._soon = QTimer(self, interval=0, singleShot=True)  # just after the mouse handler
        self._soon.timeout.connect(workspace.poll)
        workspace.pad.changed.connect(self._soon.start)
        self._painted = False
        self.setMinimumSize(1000, 640)
        self.resize(*SIZE)
        self.pad.canvas.setFocus()
        self.status.tell("The ready-made models are loaded. To make your own, open Train.")

    def _connect_tab(self, name: str) -> None:
        if name == "Lessons":
            self.lessons.sent_to_train.connect(self._open_in_train)
            self.lessons.present.clicked.connect(self.presenting.action.toggle)

    def _add_menus(self) -> None:
        commands, keys = self.pad.commands, QKeySequence.StandardKey
        menu = self.menuBar().addMenu("&File")
        menu.addAction("Open &picture…", QKeySequence("Ctrl+I"), self.pictures.ask_to_open)
        menu.addAction("&Open model…", QKeySequence(keys.Open), self.files.ask_to_open)
        menu.addAction("&Save model…", QKeySequence(keys.Save), self.files.ask_to_save)
        menu.addMenu(self.tabs.exports)
        menu.addSeparator()
        self.versions = menu.addMenu("Go &back to")
        self.versions.aboutToShow.connect(lambda: self.files.list_versions(self.versions))
        menu.addSeparator()
        menu.addAction("&Quit", QKeySequence("Ctrl+Q"), self.close)

        menu = self.menuBar().addMenu("&Pad")
        menu.addActions([commands.undo, commands.redo, commands.clear, commands.random])
        menu.addAction("Paste picture", QKeySequence(keys.Paste), self.pictures.paste)
        menu.addSeparator()
        menu.addActions(commands.tools.actions())

        menu = self.menuBar().addMenu("&View")
        for index in range(self.tabs.count()):
            action = menu.addAction(self.tabs.tabText(index))
            action.setShortcut(QKeySequence(f"Ctrl+{index + 1}"))
            action.triggered.connect(lambda _=False, index=index: self.tabs.setCurrentIndex(index))
        menu.addSeparator()
        menu.addAction("&Next lesson", QKeySequence("PgDown"), lambda: self._turn_page(1))
        menu.addAction("Lesson &before", QKeySequence("PgUp"), lambda: self._turn_page(-1))
        menu.addAction(
            "Show or hide the &takeaway", QKeySequence("T"), lambda: self.lessons.toggle_takeaway()
        )
        menu.addAction(self.presenting.action)
        # A hidden menu bar's keys would not work.
        for menu in self.menuBar().findChildren(QMenu):
            self.addActions(menu.actions())

    def _turn_page(self, steps: int) -> None:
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
        if local_file(event.mimeData()) or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = local_file(event.mimeData())
        if path and path.suffix == store.SUFFIX:
            self.files.open(path)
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

    def closeEvent(self, event: QCloseEvent) -> None:
        self._timer.stop()
        self.workspace.close()
