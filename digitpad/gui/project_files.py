"""The File menu's commands for projects."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from digitpad.gui.widgets.basic import plain_caption
from digitpad.gui.widgets.dialogs import ask_to_save
from digitpad.gui.widgets.listening import listen
from digitpad.storage import preferences
from digitpad.storage.archive import SUFFIX
from digitpad.storage.autosave import Autosave


class ProjectFiles:
    def __init__(self, autosave: Autosave, window: QWidget) -> None:
        self._autosave, self._window = autosave, window
        listen(window, autosave.changed, self._show_title)
        self._show_title()

    def _show_title(self) -> None:
        path = self._autosave.path
        mark = " (changed)" if self._autosave.is_modified else ""
        name = path.stem.replace("[*]", "[*][*]") if path else ""  # Qt's placeholder, escaped
        self._window.setWindowTitle(f"{name}{mark} – digitpad" if path else "digitpad")

    def save(self) -> None:
        if self._autosave.path:
            self._autosave.save()
        else:
            self.save_as()

    def start_afresh(self) -> None:
        self._autosave.start_afresh()

    def save_as(self) -> None:
        name = str(path.with_suffix("")) if (path := self._autosave.path) else "lecture"
        ask_to_save(self._window, "Save the project", name, SUFFIX, self._autosave.save)

    def list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for name in preferences.read().recent:
            menu.addAction(plain_caption(name), partial(self._autosave.open, Path(name)))
        _say_if_empty(menu)

    def list_earlier(self, menu: QMenu) -> None:
        menu.clear()
        for folder in self._autosave.earlier():
            menu.addAction(
                plain_caption(folder.summary()), partial(self._autosave.go_back_to, folder)
            )
        _say_if_empty(menu)


def _say_if_empty(menu: QMenu) -> None:
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)
