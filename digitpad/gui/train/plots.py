"""Two plots of the runs on show, with the choice of what each measures."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from digitpad.charts.chart import Rule
from digitpad.errors import excerpt
from digitpad.gui import theme
from digitpad.gui.train.curves import BY_LAYER, MEASURES, Curves, Shown
from digitpad.gui.widgets.basic import STRETCH, Label, column, plain_tip, row
from digitpad.gui.widgets.chart import ChartView
from digitpad.gui.widgets.choices import Choices, Picker
from digitpad.gui.widgets.deferred import DeferredTasks
from digitpad.gui.widgets.key import KeyView
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import RIGHT
from digitpad.gui.widgets.view_state import keep
from digitpad.runs.recipes import caution, recipe_among
from digitpad.state.workspace import Workspace

CLOCK_BUTTONS = {
    "epoch": ("Epochs", "Plot against the number of passes through the training set."),
    "updates": ("Updates", "Plot against the number of updates to the model."),
    "seconds": (
        "Time",
        "Plot against training time. Pauses and time spent on other runs are not counted.",
    ),
}


class Plot(QWidget):
    def __init__(self, measure: str) -> None:
        super().__init__()
        self.measure = Picker("Measure", "Choose what this plot shows.")
        self.measure.setSizeAdjustPolicy(Picker.SizeAdjustPolicy.AdjustToContents)
        self.measure.offer({key: title for key, (title, _) in MEASURES.items()}, measure)
        self.measure.setFont(theme.zoomed(theme.font(bold=True)))
        self.latest = Label(bold=True).yielding()
        self.latest.setAlignment(RIGHT)
        self.view = ChartView(headed=False)
        self.layers = KeyView()
        self.layers.hide()
        top = row(self.measure, (self.latest, 1), gap=0)
        self.setLayout(column(top, self.layers, (self.view, 1), gap=0))

    @property
    def is_by_layer(self) -> bool:
        return self.measure.value in BY_LAYER

    def show_curves(self, curves: Curves) -> None:
        chart, latest = curves.chart(self.measure.value)
        self.view.show_chart(chart, partial(curves.chart_in_full, self.measure.value))
        self.layers.setVisible(self.is_by_layer)
        if self.is_by_layer:
            lines = [replace(line, name=line.name.split()[-1]) for line in chart.named[:8]]
            self.layers.show_series(lines, "Layer")
        self._show_latest(latest)
        self.latest.setToolTip(curves.latest_accuracy_in_full)
        self.latest.set_colour(theme.run_look(curves.focus.run.model.kind, curves.focus.look)[0])

    def _show_latest(self, text: str) -> None:
        """The longest form that fits. The tooltip has it all."""
        short = text.replace("validation", "val.")
        forms = [text, short, short.removeprefix("val. "), short.partition(" (")[0]]
        width, room = self.latest.fontMetrics().horizontalAdvance, self.latest.width() - 6
        self.latest.setText(next((form for form in forms if width(form) < room), forms[-1]))


class Plots(QWidget):
    def __init__(self, workspace: Workspace, deferred: DeferredTasks) -> None:
        super().__init__()
        models = workspace.models
        self._models, self._deferred = models, deferred
        self._drawn: object = None
        self.left, self.right = Plot("loss"), Plot("accuracy")
        self.key = KeyView()
        self.caution = Label("", 13, colour=theme.WARNING, wrap=True).yielding()
        self.caution.hide()
        self.clocks = Choices(CLOCK_BUTTONS)
        self.clocks.chosen.connect(self.set_clock)
        self.log_x, self.log_y = QCheckBox("Log x"), QCheckBox("Log y")
        self.log_x.setToolTip(
            "Use a logarithmic x-axis, which shows the start of training in more detail."
        )
        self.log_y.setToolTip(
            "Use a logarithmic y-axis, which separates small losses and accuracies near 100%."
        )
        for plot, switch in ((self.left, self.log_x), (self.right, self.log_y)):
            plot.measure.currentIndexChanged.connect(self._refresh)
            switch.toggled.connect(self._refresh)
        scales = row(self.clocks, STRETCH, self.log_x, self.log_y)
        plots = row((self.left, 1), (self.right, 1), gap=10)
        self.setLayout(column(self.key, self.caution, (plots, 1), scales, gap=4))
        listen(self, models.selection_changed, self._refresh)
        listen(self, models.run_list.changed, self._refresh)
        listen(self, models.changed, self._refresh)
        self.set_clock("epoch")
        keep(self, workspace, "train.plots", "clocks", "log_x", "log_y")
        keep(self.left, workspace, "train.plots.left", "measure")
        keep(self.right, workspace, "train.plots.right", "measure")

    def set_clock(self, clock: str) -> None:
        self.clocks.show_choice(clock)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _curves(self) -> Curves:
        models, own = self._models, self._models.listed_run
        entry = models.newest(models.selected).original
        others = [
            Shown(listed.entry.run, excerpt(listed.name, 20), listed.look, listed.entry.in_training)
            for listed in models.run_list.runs
            if listed.shown and listed is not own
        ]
        # A ready-made or hidden run has no look of its own, so it takes one that is free.
        taken = {each.look for each in others if each.look or each.run.model.kind == entry.kind}
        look = own.look if own and own.shown else min({*range(len(others) + 1)} - taken)
        focus = Shown(entry.run, excerpt(models.name_of(entry), 24), look, entry.in_training)
        if own and not own.shown and others:
            focus = others.pop()
        clock = self.clocks.value or "epoch"
        return Curves(focus, others, clock, self.log_x.isChecked(), self.log_y.isChecked())

    def _refresh(self, *_: object) -> None:
        if not self.isVisible():
            return
        curves, models, plots = self._curves(), self._models, (self.left, self.right)
        then = curves.time_at(models.current.run.history.epoch)
        cursor = (
            [Rule(then, None, "accent", "", 2.5, False)] if models.is_past(models.selected) else []
        )
        for plot in plots:
            if cursor or plot.view.moving:
                plot.view.show_moving([*cursor])
        # Most snapshots bring new weights and no new point, and plots are slow to redraw.
        drawn = (
            [
                (*each[1:], each.run.history.curve[-1:], each.run.model.settings)
                for each in curves.everyone
            ],
            (curves.clock, curves.log_x, curves.log_y),
            [plot.measure.value for plot in plots],
        )
        if drawn != self._drawn:
            self._drawn = drawn
            for plot in plots:
                self._deferred.add(plot, partial(plot.show_curves, curves))
            lines = [curves.line(each, lambda point: 0) for each in curves.everyone]
            dashes = replace(lines[-1], name="on training examples", dashed=True, marked="none")
            self.key.setVisible(not all(plot.is_by_layer for plot in plots))
            self.key.show_series([*lines, replace(dashes, width=1.5)])
            self._show_caution(curves)

    def _show_caution(self, curves: Curves) -> None:
        """Runs of one kind that the user made differ on purpose, so they need no warning."""
        runs = [each.run for each in curves.everyone]
        is_ready_made = self._models.listed_run is None
        has_several_kinds = len({run.model.kind for run in runs}) > 1
        text = caution(runs) if is_ready_made or has_several_kinds else ""
        if text and is_ready_made:
            text += f" {curves.focus.name}: {recipe_among(curves.focus.run, runs)}."
        recipes = (f"{each.name}: {recipe_among(each.run, runs)}." for each in curves.everyone)
        self.caution.setText(text)
        self.caution.setToolTip(plain_tip(" ".join(recipes)))
        self.caution.setVisible(bool(text))
