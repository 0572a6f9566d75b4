"""Precision, recall, specificity and F_β for each digit, and their averages."""

import numpy as np

from digitpad.charts.chart import Axis, Chart, Dots
from digitpad.data.examples import CLASSES
from digitpad.gui import theme
from digitpad.gui.evaluate.view import EvaluationView, beta_slider
from digitpad.gui.widgets.basic import STRETCH, Label, column, row
from digitpad.gui.widgets.chart import ChartView
from digitpad.gui.widgets.choices import Picker
from digitpad.gui.widgets.table import Cell, Table, plain
from digitpad.metrics.confusion import Confusion
from digitpad.metrics.counts import f_name, percent
from digitpad.state.evaluation import Evaluation
from digitpad.state.workspace import Workspace

HEADINGS = {
    "Class": "Each class in turn is the positive class, and the other nine the negative.",
    "Count": "How many really are of that class.",
    "Precision": "TP / (TP + FP)",
    "Recall": "TP / (TP + FN), also called sensitivity or the true positive rate.",
    "Specificity": "TN / (TN + FP), which is 1 less the false positive rate.",
}
F_TIP = "(1 + β²) precision × recall / (β² precision + recall)"
AVERAGES = "Micro sums the counts of the positive classes; macro averages their ratios."


class ScoresPage(EvaluationView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.beta = beta_slider()
        self.beta.moved.connect(self.refresh)
        tip = "A negative class, such as 'nothing found', is left out of both averages."
        self.negative = Picker("Negative class", tip)
        self.negative.picked.connect(self.refresh)
        self.table, self.chart = Table("Scores of each digit", AVERAGES), ChartView()
        self.table.setMinimumWidth(theme.px(470))
        self.note = Label(colour=theme.MUTED, wrap=True)
        controls = row((self.beta, 1), STRETCH, Label("Negative class", tip=tip), self.negative)
        body = row((self.table, 3), (self.chart, 2), gap=14)
        self.setLayout(column(controls, (body, 1), self.note, gap=4))

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        nothing = Confusion(np.zeros((CLASSES, CLASSES), int))
        confusion, beta = evaluation.results.confusion if evaluation else nothing, self.beta.value
        names = [*map(self.classes.numbered, range(CLASSES))]
        self.negative.offer({None: "none"} | dict(enumerate(names)), self.negative.value)
        negative = self.negative.value
        ratios, counts = confusion.classes.ratios(beta), confusion.counts.sum(axis=1).tolist()

        def line(name: str, count: int, values: list[float], bold: bool, fill: str) -> list[Cell]:
            shares = [Cell(value, percent(value, 2), bold, fill) for value in values]
            return [
                Cell(name, name, True, fill),
                Cell(count, plain(count).text, bold, fill),
                *shares,
            ]

        cells = [
            line(
                names[digit], counts[digit], [float(each[digit]) for each in ratios.values()],
                False, theme.WARNING_FILL if digit == negative else "",
            )
            for digit in range(CLASSES)
        ]  # fmt: skip
        positives = confusion.total - (0 if negative is None else counts[negative])
        for name, average in (("Micro", confusion.micro), ("Macro", confusion.macro)):
            cells.append(
                line(name, positives, [*average(beta, negative).values()], True, theme.TRACK)
            )
        self.table.cells.fill(HEADINGS | {f_name(beta): F_TIP}, cells)
        same = f"With no negative class, micro-{f_name(beta)} is the accuracy."
        self.note.setText(
            f"{AVERAGES} {same if negative is None else f'{names[negative]} is left out.'}"
        )

        digits = range(CLASSES)
        dots = [
            Dots(digits, ratios["precision"], "positive", "precision", 11, 2),
            Dots(digits, ratios["recall"], "negative", "recall", 11, 4),
            Dots(digits, ratios["f_beta"], "text", f_name(beta), 8),
        ]
        across = Axis("class", -0.3, 9.3, ticks={float(digit): str(digit) for digit in digits})
        tip = "The F-score lies between precision and recall. β says which it is nearer to."
        self.chart.show_chart(Chart("By class", across, Axis("", high=1, is_share=True), dots, tip))
