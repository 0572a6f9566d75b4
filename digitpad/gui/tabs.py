"""The tabs. Each is imported and made when it is first needed, so that the window opens sooner."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from operator import attrgetter
from typing import Any

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QMenu, QTabWidget, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Button
from digitpad.gui.widgets.export import list_exports
from digitpad.gui.widgets.listening import listen
from digitpad.lectures.built_in import steps_to_parse
from digitpad.state.workspace import Workspace
from digitpad.storage.preferences import as_id

# Each tab's id, which names its package, with its title and tooltip.
TABS = {
    "predict": ("Predict", "Every model's prediction for the drawing."),
    "explain": ("Explain", "Why a model makes its prediction, and what one training step does."),
    "train": ("Train", "Train a model yourself, and watch it learn."),
    "evaluate": ("Evaluate", "A model's accuracy and its mistakes."),
    "data": ("Data", "Browse, collect and import examples of your own."),
    "lessons": ("Lessons", "Give a lecture, or write your own."),
}


def _class_of(name: str) -> Callable[[Workspace], QWidget]:
    """gui/predict/tab.py holds PredictTab, and so on."""
    return getattr(import_module(f"{__package__}.{name}.tab"), f"{name.title()}Tab")


def _steps_to_import_pyqtgraph() -> Iterator[Callable[[], object]]:
    """Half of that import's time goes on making Qt's classes, which can be done bit by bit."""
    for module in (QtCore, QtGui, QtWidgets):
        names = dir(module)
        for part in (names[::2], names[1::2]):
            yield partial(attrgetter(*part), module)
    yield partial(import_module, "pyqtgraph")


class Tabs(QTabWidget):
    made = Signal(str)
    added_to_lecture = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._made: dict[str, QWidget] = {}
        self.tabBar().setDrawBase(False)
        self.tabBar().setAccessibleName("Tabs")
        self.setAccessibleName("Tabs")
        for title, tip in TABS.values():
            self.setTabToolTip(self.addTab(QWidget(), title), tip)
        self.exports = QMenu("&Export", self)
        self.exports.aboutToShow.connect(self._list_exports)
        export = Button("Export", "Copy or save a plot or table, or add this view to your lecture.")
        export.setMenu(self.exports)
        self.setCornerWidget(export)
        self.currentChanged.connect(self._arrive)
        listen(self, workspace.replaced, self._restore)
        self._restore()
        self._arrive()

    def _list_exports(self) -> None:
        list_exports(self.exports, self)
        self.exports.addSeparator()
        self.exports.addAction("Add this to my lecture", self.added_to_lecture.emit)

    def _arrive(self) -> None:
        self._workspace.open_views["tab"] = self.name
        self[self.name]  # makes the tab, if this is its first showing

    def _restore(self) -> None:
        name = as_id(self._workspace.open_views.get("tab", ""))
        self.open(name if name in TABS else next(iter(TABS)))

    @property
    def name(self) -> str:
        return [*TABS][self.currentIndex()]

    def open(self, name: str) -> None:
        self.setCurrentWidget(self[name])

    def __getitem__(self, name: str) -> Any:
        if name not in self._made:
            tab = self._made[name] = _class_of(name)(self._workspace)
            tab.setContentsMargins(0, theme.px(8), 0, 0)
            place, current = [*TABS].index(name), self.currentIndex()
            with QSignalBlocker(self):
                stand_in = self.widget(place)
                title, tip = TABS[name]
                self.setTabToolTip(self.insertTab(place, tab, title), tip)
                if place == current:
                    self.setCurrentIndex(place)
                self.removeTab(place + 1)
            assert stand_in
            stand_in.deleteLater()
            self.made.emit(name)
        return self._made[name]

    def preparations(self) -> list[Callable[[], object]]:
        """Short steps that get every tab ready. A first painting is slow, so it is done unseen."""
        steps = (_class_of, self.__getitem__, lambda name: self[name].grab())
        tabs = [partial(step, name) for name in [*TABS][1:] for step in steps]
        return [*_steps_to_import_pyqtgraph(), *tabs, *steps_to_parse()]
