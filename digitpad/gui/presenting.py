"""Full screen. A lesson then has larger type, and only the controls that it needs."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence

from digitpad.gui import theme

if TYPE_CHECKING:
    from digitpad.gui.window import Window

PROJECTOR = (1280, 720)
ZOOM = 1.2  # on a screen of that size


class Presenting:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.action = QAction("&Present", window)
        self.action.setCheckable(True)
        self.action.setShortcut(QKeySequence("F11"))
        self.action.toggled.connect(self._set)
        self.leave = QAction(window)
        self.leave.setShortcut(QKeySequence("Esc"))
        self.leave.setEnabled(False)
        self.leave.triggered.connect(self.action.toggle)
        self._was_maximised = False

    def _set(self, on: bool) -> None:
        self.leave.setEnabled(on)
        if on:
            self._was_maximised = self._window.isMaximized()
            self._window.showFullScreen()
        else:
            (self._window.showMaximized if self._was_maximised else self._window.showNormal)()
        self.arrange()

    def arrange(self) -> None:
        """Fit the window's parts to its size, and to whether it is presenting."""
        window, on = self._window, self.action.isChecked()
        bare = on and window.tabs.name == "Lessons"
        window.menuBar().setVisible(not on)
        for part in (window.tabs.tabBar(), window.tabs.cornerWidget(), window.status):
            part.setVisible(not bare)
        window.pad.setVisible(not bare or window.workspace.lesson_player.uses_pad)
        window.pad.set_bare(bare)
        bars = window.menuBar().sizeHint().height() + window.status.height() + theme.px(12)
        window.pad.fit_into(int(window.width() * (0.26 if bare else 0.31)), window.height() - bars)
        scale = min(window.width() / PROJECTOR[0], window.height() / PROJECTOR[1])
        if window.tabs.name == "Lessons":
            window.lessons.set_zoom(round(ZOOM * scale, 2) if bare else theme.ZOOM, bare)
