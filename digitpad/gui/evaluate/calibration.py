"""A reliability diagram: is the model right as often as it is sure?"""

import numpy as np

from digitpad.charts.chart import Axis, Bars, Chart, Line, Mark, Note
from digitpad.gui import theme
from digitpad.gui.evaluate.view import EvaluationView
from digitpad.gui.widgets.basic import Label, column, row
from digitpad.gui.widgets.chart import ChartView
from digitpad.gui.widgets.key import NO_CHART
from digitpad.metrics.calibration import EDGES
from digitpad.metrics.counts import percent, wilson_interval
from digitpad.models.answers import display_of
from digitpad.state.evaluation import Evaluation
from digitpad.state.workspace import Workspace

SURE = Axis("Confidence", 0, 1, is_share=True)
TIP = (
    "Confidence is the probability of the predicted class. Predictions are grouped into ten bins "
    "by confidence, and each bin has its 95% interval. The model is overconfident in a bin below "
    "the diagonal, and underconfident in a bin above it."
)


class CalibrationPage(EvaluationView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.reliability, self.counts = ChartView(), ChartView()
        tip = (
            "The gap between confidence and accuracy, averaged over the bins and weighted by "
            "their sizes."
        )
        self.error = Label("", 17, bold=True, tip=tip)
        self.note = Label(colour=theme.MUTED, wrap=True)
        side = column(self.error, self.note, (self.counts, 1))
        self.setLayout(row((self.reliability, 3), (side, 2), gap=14))

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        if evaluation is None:
            for label, view in ((self.error, self.reliability), (self.note, self.counts)):
                label.clear()
                view.show_chart(NO_CHART)
            return
        results, model = evaluation.results, evaluation.entry.run.model
        bins, used = results.calibration, results.calibration.counts > 0
        x, y, counts = bins.confidence[used], bins.accuracy[used], bins.counts[used]
        marks: list[Mark] = [Line([0, 1], [0, 1], "muted", "perfect calibration", 1.5, dashed=True)]
        for sure, right, count in zip(x, y, counts.tolist(), strict=True):
            reach = wilson_interval(round(right * count), count)
            marks.append(Line([sure, sure], reach, "faint", width=2))
        marks.append(Line(x, y, model.kind, model.title, 3, marked="all"))
        correct = Axis("Accuracy", 0, 1, is_share=True)
        self.reliability.show_chart(Chart("Reliability diagram", SURE, correct, marks, TIP))

        middles = (EDGES[1:] + EDGES[:-1])[used] / 2
        bars: list[Mark] = [Bars(middles, counts, model.kind, "predictions", 0.085)]
        bars.append(Note(middles[counts.argmax()], counts.max(), f"{counts.max():,}"))
        up = Axis("Predictions", 0.7, 2.5 * counts.max(), "log")
        tip = "The number of predictions in each confidence bin."
        self.counts.show_chart(Chart("Predictions per bin", SURE, up, bars, tip, has_key=False))

        self.error.setText(f"Expected calibration error {percent(bins.error, 2)}")
        fitted = ""
        if display_of(model).shows_scores:
            fitted = (
                " The scores were converted to probabilities by a softmax with a fitted "
                "temperature."
            )
        self.note.setText(
            f"The mean confidence is {percent(float(np.mean(results.confidence)))}, and the "
            f"accuracy is {percent(results.confusion.accuracy)}.{fitted}"
        )
