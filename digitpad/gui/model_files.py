"""Opening, saving and restoring the selected model."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from digitpad.export.formats import check_exportable
from digitpad.gui.widgets.basic import plain_caption
from digitpad.gui.widgets.dialogs import ask_to_open, ask_to_save
from digitpad.runs import model_file
from digitpad.runs.run import Run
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
        with self._workspace.showing_refusals():
            model_file.check_has_weights(model)
            ask_to_save(self._window, title, model.kind, model_file.SUFFIX, self.save)

    def list_formats(self, menu: QMenu) -> None:
        menu.clear()
        for name, text in (("onnx", "As an ONNX graph…"), ("npz", "As NumPy arrays…")):
            menu.addAction(text).triggered.connect(lambda _=False, n=name: self.ask_to_export(n))

    def ask_to_export(self, format_name: str) -> None:
        run = self._named_run()
        export = partial(self._workspace.transfer.export_model, run)
        with self._workspace.showing_refusals():
            check_exportable(run.model, format_name)
            title = f"Export the {run.model.title} model"
            ask_to_save(self._window, title, run.model.kind, f".{format_name}", export)

    def _named_run(self) -> Run:
        """With the names that its classes have now."""
        run = self._workspace.models.current.run
        history = run.history.model_copy(update={"classes": self._workspace.classes})
        return replace(run, history=history)

    def open(self, path: Path) -> None:
        workspace = self._workspace
        with workspace.showing_refusals():
            run = model_file.load(path)
            workspace.use(Entry(run, path.name, set_record=workspace.datasets.set_record_for(run)))
            workspace.told.emit(f"Opened {path.name} as the {run.model.title} model.")

    def save(self, path: Path) -> None:
        workspace, run = self._workspace, self._named_run()
        with workspace.showing_refusals():
            model_file.save(run, path)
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
