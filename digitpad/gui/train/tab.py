"""Pick a model, set it up, train it, and compare the runs."""

from PySide6.QtWidgets import QWidget

from digitpad.data import mnist
from digitpad.data.training_data import SetRecord
from digitpad.gui import theme
from digitpad.gui.students.panel import FilePanel
from digitpad.gui.train.file_form import FileForm
from digitpad.gui.train.plots import Plots
from digitpad.gui.train.runs import RunsView
from digitpad.gui.train.sidebar import Sidebar
from digitpad.gui.train.sweep import SweepView
from digitpad.gui.train.timeline import TimelineView
from digitpad.gui.widgets.basic import STRETCH, Button, card, column, row
from digitpad.gui.widgets.choices import Choices, ModelPicker, remember
from digitpad.gui.widgets.deferred import DeferredTasks
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.pages import Pages
from digitpad.gui.widgets.view_state import keep
from digitpad.models.registry import KINDS
from digitpad.models.settings import Settings
from digitpad.state.workspace import Workspace

SIDEBAR_WIDTH = 258
MODES = {
    "weights": ("Weights", "The model's weights, at any point in its training."),
    "runs": ("Runs", "Every training run so far, and the settings in which the runs differ."),
    "sweep": ("Sweep", "Compare several values of one setting (a hyperparameter sweep)."),
}


class TrainTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.deferred = DeferredTasks(self)
        self.picker = ModelPicker(workspace.models)
        self.race = Button(
            "Train all",
            "Train all the models, each with its own settings, and plot them against time.",
        )
        self.race.clicked.connect(self._race)
        self.modes = Choices(MODES)
        self.sidebar = Sidebar(workspace)
        self.plots = Plots(workspace, self.deferred)
        self.views = Pages(
            {
                "weights": lambda: TimelineView(workspace, self.deferred),
                "runs": self._runs,
                "sweep": lambda: SweepView(workspace, self.sidebar),
            }
        )
        self.file_form, self.file_panel = FileForm(workspace), FilePanel(workspace, is_wide=False)
        self._sidebar = sidebar = card(column(self.sidebar, self.file_form))
        sidebar.setFixedWidth(theme.px(SIDEBAR_WIDTH))
        self._plots = card(column(self.plots), 8)
        results = column((self._plots, 3), (card(column(self.views, self.file_panel), 8), 2))
        top = row(self.picker, self.race, STRETCH, self.modes)
        self.setLayout(column(top, (row(sidebar, (results, 1)), 1)))
        listen(self, workspace.trainer.started, self._show_curves)
        listen(self, workspace.models.selection_changed, self._arrange)
        listen(self, workspace.students.changed, self._arrange)
        remember(self.modes, workspace, "train", self.set_mode)

    def _runs(self) -> RunsView:
        view = RunsView(self._workspace, self.deferred)
        keep(view, self._workspace, "train.runs", "_newest")  # or that one would be chosen again
        keep(view.table, self._workspace, "train.runs.table", "chosen", "sorted_by")
        view.duplicated.connect(
            lambda entry: self.set_up(entry.kind, entry.run.model.settings, entry.set_record)
        )
        return view

    def set_mode(self, mode: str) -> None:
        self.modes.show_choice(mode)
        self.views.open(mode)
        self._arrange()

    def _arrange(self) -> None:
        """A student's file takes the place of the form and of the modes."""
        file = self._workspace.students.selected
        has_curves = bool(file and file.checks and file.entry.reads_images)
        may_learn = bool(file and file.is_code and (file.has_learnt or not file.exercise))
        shown = dict.fromkeys([self.sidebar, self.views, self.race, self.modes], not file)
        shown |= dict.fromkeys([self.file_form, self.file_panel], bool(file))
        shown[self._sidebar] = may_learn or not file
        shown[self._plots] = has_curves if file else self.modes.value != "sweep"
        for widget in sorted(shown, key=shown.__getitem__):  # hiding first, so that there is room
            widget.setVisible(shown[widget])

    def set_up(self, kind: str, settings: Settings, set_record: SetRecord | None = None) -> None:
        key, is_mixed = (set_record.key, set_record.is_mixed) if set_record else (mnist.KEY, False)
        self._workspace.datasets.choose(training=key, is_mixed=is_mixed)
        self._workspace.models.select(kind)
        self.sidebar.fill(kind, settings)

    def _show_curves(self) -> None:
        if self.modes.value == "sweep":
            self.set_mode("weights")

    def _race(self) -> None:
        workspace, forms = self._workspace, {kind: self.sidebar.form(kind) for kind in KINDS}
        for kind, form in forms.items():
            if form.settings is None:
                workspace.models.select(kind)
                workspace.failed.emit(f"{KINDS[kind].title}: {form.problem.text()}")
                return
        for listed in workspace.models.run_list.runs:
            workspace.models.run_list.show(listed, False)
        for kind, form in forms.items():
            assert form.settings
            workspace.trainer.start(kind, form.settings)
        self.plots.set_clock("seconds")
        self.set_mode("runs")
