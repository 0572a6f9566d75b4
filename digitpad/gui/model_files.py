"""Opening, saving and restoring the selected model."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from digitpad.gui.widgets.basic import plain_caption
from digitpad.gui.widgets.dialogs import ask_to_open, ask_to_save
from digitpad.runs import model_file
from digitpad.state.entry import Entry
from digitpad.state.workspace import Workspace


class ModelFiles:
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        self._workspace, self._window = workspace, window

    def ask_to_open(self) -> None:
        ask_to_open(
            self._window, "Open a model", "Models", [model_file.SUFFIX], lambda p: self.open(*p)
        )

    def ask_to_save(self) -> None:
        model = self._workspace.models.current.run.model
        title = f"Save the {model.title} model"
        ask_to_save(self._window, title, model.kind, model_file.SUFFIX, self.save)

    def open(self, path: Path) -> None:
        workspace = self._workspace
        with workspace.showing_refusals():
            run = model_file.load(path)
            workspace.use(Entry(run, path.name, set_record=workspace.datasets.set_record_for(run)))
            workspace.told.emit(f"Opened {path.name} as the {run.model.title} model.")

    def save(self, path: Path) -> None:
        workspace, run = self._workspace, self._workspace.models.current.run
        history = run.history.model_copy(update={"classes": workspace.classes})
        with workspace.showing_refusals():
            model_file.save(replace(run, history=history), path)
            workspace.told.emit(f"Saved the {run.model.title} model to {path}")

    def list_versions(self, menu: QMenu) -> None:
        models = self._workspace.models
        menu.clear()
        for entry in models.versions(models.selected):
            text = f"{models.name_of(entry)}: {entry.run.validation_text}"
            action = menu.addAction(plain_caption(text))
            action.setCheckable(True)
            action.setChecked(entry is models.newest(entry.kind).original)
            action.triggered.connect(lambda _=False, entry=entry: self._go_back_to(entry))

    def _go_back_to(self, entry: Entry) -> None:
        self._workspace.use(entry)
        self._workspace.told.emit(f"Now using {self._workspace.models.name_of(entry)}.")
