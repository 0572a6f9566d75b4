"""Precision, recall, specificity and F_β for each class, and their averages."""

import math
from collections.abc import Iterable
from itertools import chain, repeat
from typing import Any

import numpy as np

from digitpad.charts.chart import Axis, Chart, Dots
from digitpad.data.examples import Floats
from digitpad.gui import theme
from digitpad.gui.evaluate.view import EvaluationView, beta_slider
from digitpad.gui.widgets.basic import STRETCH, Label, column, row
from digitpad.gui.widgets.chart import ChartView
from digitpad.gui.widgets.choices import Picker
from digitpad.gui.widgets.table import Cell, Table, plain
from digitpad.gui.widgets.view_state import keep
from digitpad.metrics.confusion import Confusion
from digitpad.metrics.counts import Counts, f_name, percent
from digitpad.metrics.uncertainty import interval_text
from digitpad.state.evaluation import Evaluation
from digitpad.state.workspace import Workspace

HEADINGS = {
    "Class": "Each class in turn is the positive class, and all the others are negative.",
    "Count": "The number of examples whose true label is this class.",
    "Precision": "TP / (TP + FP)",
    "Recall": "TP / (TP + FN), also called sensitivity or the true positive rate.",
    "Specificity": "TN / (TN + FP), which is 1 minus the false positive rate.",
}
F_TIP = "(1 + β²) precision × recall / (β² precision + recall)"
AVERAGES = "Micro sums the counts of the positive classes; macro averages their ratios."
MOST_TICKS = 13
TALLEST_ROW = 44


def _intervals(counts: Counts) -> list[str]:
    """Of precision, recall and specificity. F is no share of a count, so it has none."""
    tp, fp, fn, tn = int(counts.tp), int(counts.fp), int(counts.fn), int(counts.tn)
    return [
        f"{right:,} of {total:,}. The 95% interval is {interval_text(right / total, total)}."
        if total
        else ""
        for right, total in ((tp, tp + fp), (tp, tp + fn), (tn, tn + fp))
    ]


def _line(
    name: str, count: int, values: Iterable[float], bold: bool, fill: str, tips: Iterable[str] = ()
) -> list[Cell]:
    pairs = zip(values, chain(tips, repeat("")), strict=False)
    shares = [Cell(value, percent(value, 2), bold, fill, tip) for value, tip in pairs]
    return [Cell(name, name, True, fill), Cell(count, plain(count).text, bold, fill), *shares]


class ScoresPage(EvaluationView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.beta = beta_slider()
        self.beta.moved.connect(self.refresh)
        tip = (
            "A negative class, such as 'nothing found', is left out of the micro and macro "
            "averages."
        )
        self.negative = Picker("Negative class", tip)
        self.negative.picked.connect(self.refresh)
        self.table, self.chart = Table("Scores of each class", AVERAGES), ChartView()
        self.table.setMinimumWidth(theme.px(470))
        self.note = Label(colour=theme.MUTED, wrap=True)
        controls = row((self.beta, 1), STRETCH, Label("Negative class", tip=tip), self.negative)
        body = row((column((self.table, 100), STRETCH, gap=0), 3), (self.chart, 2), gap=14)
        self.setLayout(column(controls, (body, 1), self.note, gap=4))
        keep(self, workspace, "evaluate.f-scores", "beta", "negative")

    @property
    def bookmarked(self) -> dict[str, Any]:
        return {"beta": self.beta.value, "negative": self.negative.value}

    def show_bookmarked(self, options: dict[str, Any]) -> None:
        self.beta.show_value(options.get("beta", self.beta.value))
        self.negative.show_value(options.get("negative", self.negative.value))
        self.refresh()

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        count = len(self.classes)
        nothing = Confusion(np.zeros((count, count), int))
        confusion = evaluation.results.confusion if evaluation else nothing
        names = [*map(self.classes.numbered, range(count))]
        self.negative.offer({None: "none"} | dict(enumerate(names)), self.negative.value)
        beta, negative = self.beta.value, self.negative.value
        ratios = confusion.classes.ratios(beta)
        self._show_table(confusion, ratios, names)
        self._show_chart(ratios)
        if negative is None:
            remark = f"With no negative class, micro-{f_name(beta)} is the accuracy."
        else:
            remark = f"{names[negative]} is left out."
        self.note.setText(f"{AVERAGES} {remark}")

    def _show_table(
        self, confusion: Confusion, ratios: dict[str, Floats], names: list[str]
    ) -> None:
        beta, negative = self.beta.value, self.negative.value
        counts = confusion.counts.sum(axis=1).tolist()
        cells = []
        for label, name in enumerate(names):
            values = [float(each[label]) for each in ratios.values()]
            fill = theme.WARNING_FILL if label == negative else ""
            tips = _intervals(confusion.classes[label])
            cells.append(_line(name, counts[label], values, False, fill, tips))
        positives = confusion.total - (0 if negative is None else counts[negative])
        for name, average in (("Micro", confusion.micro), ("Macro", confusion.macro)):
            cells.append(
                _line(name, positives, average(beta, negative).values(), True, theme.TRACK)
            )
        self.table.cells.fill(HEADINGS | {f_name(beta): F_TIP}, cells)
        self.table.setMaximumHeight(theme.px(TALLEST_ROW) * (len(cells) + 1))

    def _show_chart(self, ratios: dict[str, Floats]) -> None:
        labels = range(len(self.classes))
        scale = 1 if len(labels) <= MOST_TICKS else 0.6  # of the dots
        dots = [
            Dots(labels, ratios["precision"], "positive", "precision", 11 * scale, 2),
            Dots(labels, ratios["recall"], "negative", "recall", 11 * scale, 4),
            Dots(labels, ratios["f_beta"], "text", f_name(self.beta.value), 8 * scale),
        ]
        step = 1 if len(labels) <= MOST_TICKS else 5 * math.ceil(len(labels) / 30)
        ticks = {float(label): str(label) for label in labels[::step]}
        across = Axis("Class", -0.3, len(labels) - 0.7, ticks=ticks)
        tip = "The F-score lies between precision and recall. A larger β moves it towards recall."
        self.chart.show_chart(Chart("By class", across, Axis("", high=1, is_share=True), dots, tip))
