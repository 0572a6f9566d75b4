"""The main window: the pad on the left, tabs on the right, and the menus."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeySequence,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QMenu, QTabWidget, QWidget

from digitpad.gui.evaluate.tab import EvaluateTab
from digitpad.gui.explain.tab import ExplainTab
from digitpad.gui.model_files import ModelFiles
from digitpad.gui.pad.panel import PadPanel
from digitpad.gui.picture_files import PictureFiles, local_file
from digitpad.gui.predict.tab import PredictTab
from digitpad.gui.status import StatusBar
from digitpad.gui.train.tab import TrainTab
from digitpad.gui.widgets.basic import Button, row
from digitpad.gui.widgets.chores import Chores
from digitpad.gui.widgets.export import list_exports
from digitpad.models import store
from digitpad.project.workspace import Workspace

SIZE = (1270, 684)  # with its frame, it fits 1280×720
POLL_MILLISECONDS = 8
MARGIN = 10


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("digitpad")
        self.workspace = workspace = Workspace()
        self.pad = PadPanel(workspace)
        self.predict = PredictTab(workspace)
        self.explain = ExplainTab(workspace)
        self.evaluate = EvaluateTab(workspace)
        self.train = TrainTab(workspace)
        self.status = StatusBar(workspace.trainer)
        self.files = ModelFiles(workspace, self.status, self)
        self.pictures = PictureFiles(workspace.pictures, self)
        self.setAcceptDrops(True)
        self.setStatusBar(self.status)
        workspace.told.connect(self.status.tell)
        workspace.failed.connect(self.status.complain)

        self.tabs = QTabWidget()
        self.tabs.tabBar().setDrawBase(False)
        for tab, name, tip in (
            (self.predict, "Predict", "What every model makes of the drawing."),
            (self.explain, "Explain", "Why a model says that, and what one learning step does."),
            (self.train, "Train", "Train a model yourself, and watch it learn."),
            (self.evaluate, "Evaluate", "How a model does, and where it errs."),
        ):
            tab.setContentsMargins(0, 8, 0, 0)
            self.tabs.setTabToolTip(self.tabs.addTab(tab, name), tip)
        self.exports = QMenu("&Export", self)
        self.exports.aboutToShow.connect(lambda: list_exports(self.exports, self.tabs))
        export = Button("Export", "Copy or save a plot or table. A right click on one does too.")
        export.setMenu(self.exports)
        self.tabs.setCornerWidget(export)
        centre = QWidget()
        centre.setContentsMargins(MARGIN, 4, MARGIN, 8)
        centre.setLayout(row(self.pad, (self.tabs, 1), gap=14))
        self.setCentralWidget(centre)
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

    def _add_menus(self) -> None:
        commands, keys = self.pad.commands, QKeySequence.StandardKey
        menu = self.menuBar().addMenu("&File")
        menu.addAction("Open &picture…", QKeySequence("Ctrl+I"), self.pictures.ask_to_open)
        menu.addAction("&Open model…", QKeySequence(keys.Open), self.files.ask_to_open)
        menu.addAction("&Save model…", QKeySequence(keys.Save), self.files.ask_to_save)
        menu.addMenu(self.exports)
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
        bars = self.menuBar().sizeHint().height() + self.status.height() + 12
        self.pad.fit_into(int(self.width() * 0.32), self.height() - bars)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:  # slow work begins only once there is something to look at
            self._painted = True
            QTimer.singleShot(0, self, self._begin)

    def _begin(self) -> None:
        if self.isVisible():
            self._timer.start()
            self.workspace.warm_up()
            chores = Chores(self)  # a widget's first painting is dear, so it is done out of sight
            for widget in (
                self.evaluate,
                self.train.plots.left,
                self.train.plots.right,
                self.train,
            ):
                chores.add(widget, widget.grab)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._timer.stop()
        self.workspace.close()
