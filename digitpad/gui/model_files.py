"""Opening, saving and restoring the selected model."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from digitpad.errors import InputError
from digitpad.gui.status import StatusBar
from digitpad.models import store
from digitpad.project.entry import Entry
from digitpad.project.workspace import Workspace

_FILTERS = [f"Models (*{store.SUFFIX})", "All files (*)"]


class ModelFiles:
    def __init__(self, workspace: Workspace, status: StatusBar, window: QWidget) -> None:
        self._workspace, self._status, self._window = workspace, status, window
        self._folder = Path.cwd()

    def _dialog(self, title: str) -> QFileDialog:
        dialog = QFileDialog(self._window, title, str(self._folder))
        dialog.setNameFilters(_FILTERS)
        dialog.finished.connect(dialog.deleteLater)
        return dialog

    def ask_to_open(self) -> None:
        dialog = self._dialog("Open a model")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open(Path(name)))
        dialog.open()

    def ask_to_save(self) -> None:
        run = self._workspace.shelf.current.run
        dialog = self._dialog(f"Save the {run.model.title} model")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(store.SUFFIX)
        dialog.selectFile(run.model.kind + store.SUFFIX)
        dialog.fileSelected.connect(lambda name: self.save(Path(name)))
        dialog.open()

    def open(self, path: Path) -> None:
        try:
            run = store.load(path)
        except InputError as error:
            self._status.complain(str(error))
            return
        self._folder = path.parent
        self._workspace.use(Entry(run, path.name))
        self._status.tell(f"Opened {path.name} as the {run.model.title} model.")

    def save(self, path: Path) -> None:
        run = self._workspace.shelf.current.run
        try:
            store.save(run, path)
        except InputError as error:
            self._status.complain(str(error))
            return
        self._folder = path.parent
        self._status.tell(f"Saved the {run.model.title} model to {path}")

    def list_versions(self, menu: QMenu) -> None:
        shelf = self._workspace.shelf
        menu.clear()
        for entry in shelf.versions(shelf.selected):
            text = f"{shelf.name_of(entry)}: {entry.run.validation_text}"
            action = menu.addAction(text.replace("&", "&&"))  # a single & marks a shortcut
            action.setCheckable(True)
            action.setChecked(entry is shelf.newest(entry.kind).original)
            action.triggered.connect(lambda _=False, entry=entry: self._go_back_to(entry))

    def _go_back_to(self, entry: Entry) -> None:
        self._workspace.use(entry)
        self._status.tell(f"Now using {self._workspace.shelf.name_of(entry)}.")
