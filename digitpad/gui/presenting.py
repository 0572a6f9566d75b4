"""Full screen. A lesson then has larger type, and only the controls that it needs."""

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow

from digitpad.gui import theme
from digitpad.gui.pad.panel import PadPanel
from digitpad.gui.tabs import Tabs
from digitpad.state.lesson_player import LessonPlayer

PROJECTOR = (1280, 720)
PLAY_KEYS = "Ctrl+Shift+P"  # into Play, and out of it
ZOOM = 1.2  # on a screen of that size


class Presenting:
    def __init__(self, window: QMainWindow, player: LessonPlayer) -> None:
        self._window, self._player = window, player
        self.action = QAction("&Present", window)
        self.action.setCheckable(True)
        self.action.setShortcut(QKeySequence("F11"))
        self.action.toggled.connect(self._set)
        self.leave = QAction(window)
        self.leave.setShortcut(QKeySequence("Esc"))
        self.leave.setEnabled(False)
        self.leave.triggered.connect(self.action.toggle)
        self._was_maximised = False

    def set_views(self, pad: PadPanel, tabs: Tabs) -> None:
        """The window makes new ones whenever the theme or the zoom changes."""
        self._pad, self._tabs = pad, tabs
        self.arrange()

    def _set(self, on: bool) -> None:
        self.leave.setEnabled(on)
        if on:
            self._was_maximised = self._window.isMaximized()
            self._window.showFullScreen()
        elif self._was_maximised:
            self._window.showMaximized()
        else:
            self._window.showNormal()
        self.arrange()

    def arrange(self) -> None:
        """Fit the window's parts to its size, and to whether it is presenting."""
        window, pad, tabs = self._window, self._pad, self._tabs
        on = self.action.isChecked()
        bare = on and tabs.name == "lessons"
        window.menuBar().setVisible(not on)
        for part in (tabs.tabBar(), tabs.cornerWidget(), window.statusBar()):
            part.setVisible(not bare)
        pad.setVisible(not bare or self._player.uses_pad)
        pad.set_bare(bare)
        bars = window.menuBar().sizeHint().height() + window.statusBar().height() + theme.px(12)
        pad.fit_into(int(window.width() * (0.26 if bare else 0.31)), window.height() - bars)
        scale = min(window.width() / PROJECTOR[0], window.height() / PROJECTOR[1])
        if tabs.name == "lessons":
            tabs["lessons"].set_zoom(round(ZOOM * scale, 2) if bare else theme.ZOOM, bare)
