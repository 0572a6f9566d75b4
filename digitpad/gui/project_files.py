"""The File menu's commands for projects."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from digitpad.gui.widgets.basic import plain_caption
from digitpad.gui.widgets.dialogs import ask_to_save
from digitpad.project import preferences
from digitpad.project.saving.archive import SUFFIX
from digitpad.project.saving.keeper import Keeper


class ProjectFiles:
    def __init__(self, keeper: Keeper, window: QWidget) -> None:
        self._keeper, self._window = keeper, window
        keeper.changed.connect(self._show_title)
        self._show_title()

    def _show_title(self) -> None:
        path, mark = self._keeper.path, " (changed)" * self._keeper.is_modified
        name = path.stem.replace("[*]", "[*][*]") if path else ""  # Qt's placeholder, escaped
        self._window.setWindowTitle(f"{name}{mark} – digitpad" if path else "digitpad")

    def save(self) -> None:
        (self._keeper.save if self._keeper.path else self.save_as)()

    def save_as(self) -> None:
        name = str(path.with_suffix("")) if (path := self._keeper.path) else "lecture"
        ask_to_save(self._window, "Save the project", name, SUFFIX, self._keeper.save)

    def list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for name in preferences.read().recent:
            menu.addAction(plain_caption(name), partial(self._keeper.open, Path(name)))
        _say_if_empty(menu)

    def list_earlier(self, menu: QMenu) -> None:
        menu.clear()
        for desk in self._keeper.earlier():
            menu.addAction(plain_caption(desk.summary()), partial(self._keeper.go_back_to, desk))
        _say_if_empty(menu)


def _say_if_empty(menu: QMenu) -> None:
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)
