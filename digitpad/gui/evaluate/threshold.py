"""One class against the rest, with everything tied to one threshold."""

from functools import partial
from typing import Any

from digitpad.charts.threshold import ThresholdCharts
from digitpad.errors import counted
from digitpad.gui import theme
from digitpad.gui.evaluate.class_picker import ClassPicker
from digitpad.gui.evaluate.view import EvaluationView, beta_slider, show_places
from digitpad.gui.widgets.basic import Button, Label, column, row
from digitpad.gui.widgets.chart import ChartView
from digitpad.gui.widgets.key import NO_CHART
from digitpad.gui.widgets.two_by_two import TwoByTwo
from digitpad.gui.widgets.view_state import keep
from digitpad.metrics.counts import Counts, f_name, percent
from digitpad.metrics.uncertainty import is_small, with_interval
from digitpad.state.evaluation import Evaluation, Request
from digitpad.state.workspace import Workspace

FIRST_DIGIT = 9  # the hardest digit, for most models; with fewer classes, the last is taken
MOST_SHOWN = 200  # of each sort of error
REPORT_TIP = (
    "A ratio that is based on few examples is shown with their number and, in brackets, its 95% "
    "interval."
)


def _ratios(counts: Counts) -> str:
    precision = with_interval(counts.precision, int(counts.tp + counts.fp))
    recall = with_interval(counts.recall, int(counts.tp + counts.fn))
    return f"precision {precision} and recall {recall}"


class ThresholdPage(EvaluationView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._chosen, self.threshold = FIRST_DIGIT, 0.5
        self._evaluation: Evaluation | None = None
        self._charts: ThresholdCharts | None = None
        self.digits = ClassPicker(
            "Positive class", "Treat {} as the positive class, and all the others as negative."
        )
        self.digits.chosen.connect(self._set_digit)
        self.beta = beta_slider()
        self.beta.moved.connect(self.refresh)
        self.best = Button(
            "",
            "Choose the best threshold on the validation set, and report its result on the test "
            "set.",
        )
        self.zoom = Button("Zoom", "Stretch the axes near 0 and 100%, where good models differ.")
        for button in (self.best, self.zoom):
            button.setCheckable(True)
        self.best.setMinimumWidth(theme.px(172))
        self.views = [ChartView(draggable=True) for _ in range(3)]
        for number, view in enumerate(self.views):
            view.dragged.connect(partial(self._drag, number))
            view.nudged.connect(self._nudge)
        self.table = TwoByTwo()
        self.report = Label(colour=theme.MUTED, wrap=True, tip=REPORT_TIP).yielding()
        self.captions = [Label(bold=True).yielding() for _ in range(2)]
        self.errors = [self.digit_grid(f"False {x}", False) for x in ("positives", "negatives")]
        controls = row(self.digits, (self.beta, 1), self.best, self.zoom)
        errors = column(self.captions[0], self.errors[0], self.captions[1], self.errors[1], gap=0)
        charts, foot = row(*((view, 1) for view in self.views)), row((self.table, 1), (errors, 1))
        self.setLayout(column(controls, (charts, 1), foot, self.report, gap=4))
        keep(self, workspace, "evaluate.threshold", "_chosen", "threshold", "beta", "best", "zoom")
        for button in (self.best, self.zoom):
            button.toggled.connect(lambda: self.evaluator.changed.emit())

    @property
    def digit(self) -> int:
        """The label of the positive class."""
        return min(self._chosen, len(self.classes) - 1)

    @property
    def bookmarked(self) -> dict[str, Any]:
        threshold = "best" if self.best.isChecked() else float(self.threshold)
        looks = {"beta": self.beta.value, "zoom": self.zoom.isChecked()}
        return {"positive": self.digit, "threshold": threshold} | looks

    def show_bookmarked(self, options: dict[str, Any]) -> None:
        self._chosen = options.get("positive", self._chosen)
        self.beta.show_value(options.get("beta", self.beta.value))
        self.zoom.setChecked(options.get("zoom", self.zoom.isChecked()))
        if "threshold" in options:
            self.best.setChecked(options["threshold"] == "best")
            if not self.best.isChecked():
                self.threshold = options["threshold"]
        self.refresh()

    def wanted(self) -> list[Request]:
        request = self.evaluator.request
        if not self.best.isChecked():
            return [request]
        return [request, request._replace(part="validation"), request._replace(part="test")]

    def _set_digit(self, digit: int) -> None:
        self._chosen = digit
        self.refresh()

    def _drag(self, chart: int, x: float, y: float) -> None:
        if self._charts:
            self._move_to(self._charts.threshold_near(chart, x, y))

    def _nudge(self, across: int, up: int) -> None:
        if self._charts:
            self._move_to(self._charts.nudged(self.threshold, across + up))

    def _move_to(self, threshold: float) -> None:
        self.threshold = threshold
        self.best.setChecked(False)
        self._show_threshold()

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        self.best.setText(f"Best {f_name(self.beta.value)} on validation")
        self.digits.show_classes(self.classes, self.digit)
        old, wanted = self._charts, (self.classes[self.digit], self.zoom.isChecked())
        if not (old and evaluation is self._evaluation and (old.name, old.zoomed) == wanted):
            self._evaluation, self._charts = evaluation, None
            charts = [NO_CHART] * len(self.views)
            if evaluation:
                ranking, kind = evaluation.results.ranking(self.digit), evaluation.entry.kind
                new = self._charts = ThresholdCharts(ranking, wanted[0], kind, wanted[1])
                charts = [new.histograms, new.pr, new.roc]
            for view, chart in zip(self.views, charts, strict=True):
                view.show_chart(chart)
        self._show_threshold()

    def _choose_best(self) -> str:
        _, *requests = self.wanted()
        validation, test = map(self.evaluator.of, requests)
        if not len(requests[0].rows):
            return (
                "This model has no validation set, and a threshold must not be chosen on the "
                "test set."
            )
        if not (validation and validation.complete):
            return "Evaluating on the validation set…"
        beta, ranking = self.beta.value, validation.results.ranking(self.digit)
        if not ranking.is_positive.any():
            return (
                f"The validation set has no example of {self.classes[self.digit]}, so no "
                "threshold can be chosen."
            )
        self.threshold = ranking.best_threshold(beta)
        best, count = percent(ranking.at(self.threshold).f(beta), 2), len(ranking.scores)
        few = f" ({counted(count, 'example')})" if is_small(count) else ""
        chosen = f"{f_name(beta)} is {best} on validation{few}."
        if not (test and test.complete):
            return f"{chosen} Evaluating on the test set…"
        counts = test.results.ranking(self.digit).at(self.threshold)
        return (
            f"{chosen} On the test set it is {percent(counts.f(beta), 2)}, with {_ratios(counts)}."
        )

    def _show_threshold(self) -> None:
        hint = "Drag on any plot to move the threshold. Raising it lowers recall."
        if self.zoom.isChecked():
            hint += " Stretched axes bend the chance line."
        elif self._charts and is_small(len(self._charts.ranking.scores)):
            hint = (
                "Drag on any plot. This threshold gives "
                f"{_ratios(self._charts.ranking.at(self.threshold))}."
            )
        self.report.setText(self._choose_best() if self.best.isChecked() else hint)
        self.report.set_colour(theme.TEXT if self.best.isChecked() else theme.MUTED)
        charts, digit = self._charts, self.digit
        marks = charts.marks_at(self.threshold) if charts else [[], [], []]
        for view, moving in zip(self.views, marks, strict=True):
            view.show_moving(moving)
        counts = charts.ranking.at(self.threshold) if charts else None
        self.table.show_counts(counts, self.classes[digit], self.beta.value)
        errors = charts.ranking.errors_at(self.threshold) if charts else (None, None)
        kinds = "False positives (type I)", "False negatives (type II)"
        for grid, caption, places, kind in zip(
            self.errors, self.captions, errors, kinds, strict=True
        ):
            show_places(grid, self._evaluation, None if places is None else places[:MOST_SHOWN])
            is_cut = places is not None and len(places) > MOST_SHOWN
            caption.setText(f"{kind}, the {MOST_SHOWN} nearest" if is_cut else kind)
