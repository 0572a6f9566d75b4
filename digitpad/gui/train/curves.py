"""Runs as charts: one measure against epochs, updates or seconds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from digitpad.charts.chart import Axis, Chart, Line, Mark, Rule, short
from digitpad.gui import theme
from digitpad.metrics.uncertainty import in_full, with_interval
from digitpad.models.answers import loss_name
from digitpad.models.arrays import weight_norm
from digitpad.models.settings import GradientSettings
from digitpad.runs.differences import differences_text
from digitpad.runs.run import Measure, Point, Run

SETTLING = 0.04  # the share of a curve, at its start, that may run off the plot
NAN = float("nan")
CLOCKS = {"epoch": "Epoch", "updates": "Updates", "seconds": "Training time (s)"}
MEASURES = {  # each with its title and its tooltip
    "loss": (
        "Loss",
        "The mean loss per example. Runs that use a different loss function are not shown.",
    ),
    "accuracy": ("Accuracy", "The share of examples that the model classifies correctly."),
    "weight-norm": ("Weight norm", "‖W‖ is the square root of the sum of the squared weights."),
    "gradient-size": (
        "Gradient norm",
        "The norm of each layer's gradient, ‖∂L/∂W‖. Layer 1 is nearest to the input.",
    ),
    "dead-units": (
        "Dead units",
        "The share of units whose output is constant over a sample of training examples.",
    ),
}
BOTH_PARTS = ("loss", "accuracy")  # measured on training and on validation examples
BY_LAYER = ("gradient-size", "dead-units")  # of the selected model alone


class Shown(NamedTuple):
    run: Run
    name: str
    look: int
    in_training: bool
    differences: str = ""  # the settings in which it differs from the other runs on show

    @property
    def legend_entry(self) -> str:
        return f"{self.name}: {self.differences}" if self.differences else self.name


@dataclass(frozen=True)
class Curves:
    focus: Shown  # the selected model
    others: list[Shown]
    clock: str  # in CLOCKS
    log_x: bool
    log_y: bool

    @property
    def everyone(self) -> list[Shown]:
        return [*self.others, self.focus]

    def times(self, run: Run) -> np.ndarray:
        return np.array([getattr(point, self.clock) for point in run.history.curve], float)

    def time_at(self, epoch: float) -> float:
        epochs = [point.epoch for point in self.focus.run.history.curve]
        if self.clock == "epoch" or not epochs:
            return epoch
        return float(np.interp(epoch, [0, *epochs], [0, *self.times(self.focus.run)]))

    def line(self, shown: Shown, value: Callable[[Point], float | None]) -> Line:
        values = np.array([value(point) for point in shown.run.history.curve], float)
        width = 3 if shown is self.focus else 2
        colour, shape = theme.run_look(shown.run.model.kind, shown.look)
        return Line(
            self.times(shown.run), values, colour, shown.legend_entry, width, False, shape, "end"
        )

    def chart(self, measure: str) -> tuple[Chart, str]:
        """With the selected model's latest value."""
        makers = {
            "loss": self._loss,
            "accuracy": self._accuracy,
            "weight-norm": self._norm,
            "gradient-size": self._gradients,
            "dead-units": self._dead,
        }
        axis, lines, latest = makers[measure]()
        drawn = [line for line in lines if np.isfinite(np.add(line.x, line.y)).any()]
        marks: list[Mark] = [*self._rate_changes(), *drawn] if drawn else []
        ends = [float(np.nanmax(line.x)) for line in drawn]
        if self.clock == "epoch":
            ends += [each.run.planned_epochs for each in self.everyone if each.in_training]
        start, scale = (None, "log") if self.log_x else (0, "linear")
        across = Axis(CLOCKS[self.clock], start, max(ends, default=None), scale)  # type: ignore[arg-type]
        train, validation = self.focus.run.history.measured_on
        title, tip = MEASURES[measure]
        if measure in BOTH_PARTS:
            tip += f" It is measured on {train:,} training and {validation:,} validation examples."
        return Chart(title, across, axis, marks, tip, "" if drawn else self._why_empty()), latest

    def chart_in_full(self, measure: str) -> Chart:
        """To be read on its own: the legend names the settings in which the runs differ."""
        runs = [shown.run for shown in self.everyone]
        *others, focus = (
            shown._replace(differences=differences_text(shown.run, runs)) for shown in self.everyone
        )
        chart, _ = replace(self, focus=focus, others=others).chart(measure)
        if measure in BY_LAYER:
            return replace(chart, title=f"{chart.title} of {focus.name}")
        if measure in BOTH_PARTS:
            parts = "validation examples (solid) and training examples (dashed)"
            if not any(run.history.validation_count for run in runs):
                parts = "training examples"
            marks = sorted(chart.marks, key=lambda mark: isinstance(mark, Line) and mark.dashed)
            return replace(chart, title=f"{chart.title} on {parts}", marks=marks)
        return chart

    def _why_empty(self) -> str:
        curve = self.focus.run.history.curve
        if not curve:
            return ""
        if curve[-1].updates is None:
            return "This was not recorded for this model. Train a model to see it."
        return f"This measure does not apply to {self.focus.run.model.title}."

    def _rate_changes(self) -> list[Rule]:
        settings, count = self.focus.run.model.settings, self.focus.run.history.train_count
        changes = settings.rate_changes if isinstance(settings, GradientSettings) else {}
        resumed = [Rule(self.time_at(seen / count)) for seen in settings.beginnings()[1:]]
        return resumed + [
            Rule(self.time_at(seen / count), colour="text", text=f"η = {short(rate)}")
            for seen, rate in changes.items()
        ]

    def _both_parts(
        self, runs: list[Shown], value: Callable[[Measure], float]
    ) -> tuple[list[Line], np.ndarray, float]:
        """The lines, their values once they have settled, and the selected model's last one."""

        def line(shown: Shown) -> Line:
            if shown.run.history.validation_count:
                return self.line(shown, lambda point: value(point.validation or point.train))
            return replace(self.line(shown, lambda point: value(point.train)), dashed=True)

        training = self.line(self.focus, lambda point: value(point.train))
        name = f"{self.focus.name}, training"
        lines = [replace(training, name=name, width=1.5, dashed=True, marked="none")]
        lines += map(line, runs)
        start = 0 if self.log_x else SETTLING
        settled = [np.array(x.y)[np.array(x.x) >= start * x.x[-1]] for x in lines if len(x.x)]
        return lines, np.concatenate([[], *settled]), lines[-1].y[-1] if len(training.x) else NAN

    @property
    def _measured(self) -> tuple[str, int]:
        """The part that the selected model's latest value is of, and how many examples it has."""
        history = self.focus.run.history
        train, validation = history.measured_on
        return ("validation", validation) if history.validation_count else ("training", train)

    @property
    def latest_accuracy_in_full(self) -> str:
        curve, (part, count) = self.focus.run.history.curve, self._measured
        if not curve:
            return ""
        return in_full((curve[-1].validation or curve[-1].train).accuracy, count, part)

    def _latest(self, text: str) -> str:
        return f"{self._measured[0]} {text}" if self.focus.run.history.curve else ""

    def _loss(self) -> tuple[Axis, list[Line], str]:
        name = loss_name(self.focus.run.model)
        alike = [shown for shown in self.everyone if loss_name(shown.run.model) == name]
        lines, settled, last = self._both_parts(alike, lambda measure: measure.loss)
        top = float(settled.max(initial=0)) or 1
        label = name[:1].upper() + name[1:]
        axis = Axis(label, scale="log") if self.log_y else Axis(label, 0, top)
        return axis, lines, self._latest(f"{last:z.3f}" if last < 100 else f"{last:,.0f}")

    def _accuracy(self) -> tuple[Axis, list[Line], str]:
        lines, settled, last = self._both_parts(self.everyone, lambda measure: measure.accuracy)
        axis = Axis("Accuracy", float(settled.min(initial=0.95)), 1, is_share=True)
        spread = Axis("Accuracy", 0, 1, "near 1", True, least=3e-4)
        latest = with_interval(last, self._measured[1])
        return spread if self.log_y else axis, lines, self._latest(latest)

    def _norm(self) -> tuple[Axis, list[Line], str]:
        lines = [self.line(shown, lambda point: point.weight_norm) for shown in self.everyone]
        norm = weight_norm(self.focus.run.model.arrays)
        axis = Axis("‖W‖", scale="log") if self.log_y else Axis("‖W‖", 0)
        return axis, lines, "" if norm is None else f"‖W‖ = {short(norm)}"

    def _by_layer(self, values: Callable[[Point], tuple[float, ...]]) -> list[Line]:
        rows, run = [*map(values, self.focus.run.history.curve)], self.focus.run
        count = max(map(len, rows), default=0)
        layers = max([count, *(len(point.gradients) for point in run.history.curve)])
        table = np.array([row if len(row) == count else [NAN] * count for row in rows])
        return [
            Line(
                self.times(run),
                table[:, layer],
                theme.layer_colour(layer, layers),
                f"layer {layer + 1}",
                shape=layer,
                marked="end",
            )
            for layer in range(count)
        ]

    def _gradients(self) -> tuple[Axis, list[Line], str]:
        lines = self._by_layer(lambda point: point.gradients)
        has_zeros = any(0 in line.y for line in lines)  # which a log axis would hide
        axis = Axis("‖∂L/∂W‖", 0) if has_zeros and not self.log_y else Axis("‖∂L/∂W‖", scale="log")
        return axis, lines, self.focus.name if lines else ""

    def _dead(self) -> tuple[Axis, list[Line], str]:
        lines = self._by_layer(lambda point: point.dead)
        most = max([0.05, *(np.nanmax(line.y) for line in lines)])
        return (
            Axis("Share of units", 0, most, is_share=True),
            lines,
            self.focus.name if lines else "",
        )
