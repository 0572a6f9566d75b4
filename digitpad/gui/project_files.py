"""The File menu's commands for projects."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from digitpad.errors import counted
from digitpad.gui.widgets.basic import plain_caption
from digitpad.gui.widgets.dialogs import ask_to_save
from digitpad.gui.widgets.listening import listen
from digitpad.storage import disk_use
from digitpad.storage.archive import SUFFIX
from digitpad.storage.autosave import Autosave
from digitpad.storage.work_folder import WorkFolder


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
        for name in self._autosave.recent.names:
            menu.addAction(plain_caption(name), partial(self._autosave.open, Path(name)))
        _say_if_empty(menu)

    def list_earlier(self, menu: QMenu) -> None:
        menu.clear()
        for folder in self._autosave.earlier():
            menu.addAction(
                plain_caption(folder.summary()), partial(self._autosave.go_back_to, folder)
            )
        self._offer_clearing(menu)

    def list_removed(self, menu: QMenu) -> None:
        menu.clear()
        for folder in WorkFolder.all("removed"):
            restore = partial(self._autosave.removed_sets.restore, folder)
            menu.addAction(plain_caption(folder.summary()), restore)
        self._offer_clearing(menu)

    def _offer_clearing(self, menu: QMenu) -> None:
        has_any = bool(self._autosave.earlier() or WorkFolder.all("removed"))
        _say_if_empty(menu)
        menu.addSeparator()
        size = disk_use.size_text(disk_use.bytes_used())
        menu.addAction(f"Saved work uses {size} of disk space").setEnabled(False)
        menu.addAction("Clear earlier work…", self._ask_to_clear).setEnabled(has_any)

    def _ask_to_clear(self) -> None:
        earlier = counted(len(self._autosave.earlier()), "earlier project")
        removed = counted(len(WorkFolder.all("removed")), "removed set")
        question = QMessageBox(self._window)
        question.setWindowTitle("Clear earlier work")
        question.setText(f"Permanently delete {earlier} and {removed}?")
        question.setInformativeText("The work in this window and your project files are kept.")
        delete = question.addButton("Delete", QMessageBox.ButtonRole.DestructiveRole)
        question.setDefaultButton(question.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
        delete.clicked.connect(lambda: self._autosave.clear_earlier())
        question.finished.connect(question.deleteLater)
        question.open()


def _say_if_empty(menu: QMenu) -> None:
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)
