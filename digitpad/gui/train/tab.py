"""Pick a model, set it up, train it, and compare the runs."""

from PySide6.QtWidgets import QWidget

from digitpad.data import mnist
from digitpad.data.material import Roll
from digitpad.gui import theme
from digitpad.gui.train.plots import Plots
from digitpad.gui.train.runs import RunsView
from digitpad.gui.train.sidebar import Sidebar
from digitpad.gui.train.sweep import SweepView
from digitpad.gui.train.timeline import TimelineView
from digitpad.gui.widgets.basic import STRETCH, Button, card, column, row
from digitpad.gui.widgets.choices import Choices, ModelPicker, remember
from digitpad.gui.widgets.chores import Chores
from digitpad.gui.widgets.pages import Pages
from digitpad.models.registry import KINDS
from digitpad.models.settings import Settings
from digitpad.project.workspace import Workspace

SIDEBAR_WIDTH = 258
MODES = {
    "weights": ("Weights", "What the model has learnt, at any moment of its run."),
    "runs": ("Runs", "Every run so far, and the settings in which they differ."),
    "sweep": ("Sweep", "Try value after value of one setting."),
}


class TrainTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.chores = Chores(self)
        self.picker = ModelPicker(workspace.shelf)
        self.race = Button("Train all", "Race every kind against time, each with its own form.")
        self.race.clicked.connect(self._race)
        self.modes = Choices(MODES)
        self.sidebar = Sidebar(workspace)
        self.plots = Plots(workspace.shelf, self.chores)
        self.views = Pages(
            {
                "weights": lambda: TimelineView(workspace, self.chores),
                "runs": self._runs,
                "sweep": lambda: SweepView(workspace, self.sidebar),
            }
        )
        sidebar = card(column(self.sidebar))
        sidebar.setFixedWidth(theme.px(SIDEBAR_WIDTH))
        self._plots = card(column(self.plots), 8)
        results = column((self._plots, 3), (card(column(self.views), 8), 2))
        top = row(self.picker, self.race, STRETCH, self.modes)
        self.setLayout(column(top, (row(sidebar, (results, 1)), 1)))
        workspace.trainer.started.connect(self._show_curves)
        remember(self.modes, workspace, "train", self.set_mode)

    def _runs(self) -> RunsView:
        view = RunsView(self._workspace, self.chores)
        view.duplicated.connect(
            lambda entry: self.set_up(entry.kind, entry.run.model.settings, entry.roll)
        )
        return view

    def set_mode(self, mode: str) -> None:
        self.modes.show_choice(mode)
        self._plots.setVisible(mode != "sweep")
        self.views.open(mode)

    def set_up(self, kind: str, settings: Settings, roll: Roll | None = None) -> None:
        key, is_mixed = (roll.key, roll.is_mixed) if roll else (mnist.KEY, False)
        self._workspace.library.choose(training=key, is_mixed=is_mixed)
        self._workspace.shelf.select(kind)
        self.sidebar.fill(kind, settings)

    def _show_curves(self) -> None:
        if self._plots.isHidden():
            self.set_mode("weights")

    def _race(self) -> None:
        workspace, forms = self._workspace, {kind: self.sidebar.form(kind) for kind in KINDS}
        for kind, form in forms.items():
            if form.settings is None:
                workspace.shelf.select(kind)
                workspace.failed.emit(f"{KINDS[kind].title}: {form.problem.text()}")
                return
        for page in workspace.shelf.logbook.pages:
            workspace.shelf.logbook.show(page, False)
        for kind, form in forms.items():
            assert form.settings
            workspace.trainer.start(kind, form.settings)
        self.plots.set_clock("seconds")
        self.set_mode("runs")
