"""What the Data tab's pages share."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from digitpad.data.collection import Collection
from digitpad.gui.widgets.listening import listen
from digitpad.state.evaluation import Request
from digitpad.state.workspace import Workspace


class DataView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.datasets = workspace, workspace.datasets
        listen(self, self.datasets.changed, self.refresh_if_seen)

    def wanted(self) -> list[Request]:
        return []

    def refresh(self) -> None:
        raise NotImplementedError

    def refresh_if_seen(self, *_: object) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def put(self, collection: Collection, what: str) -> None:
        with self.workspace.showing_refusals():
            self.datasets.put(collection, what)
