"""Training and validation curves of one measure."""

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import RIGHT, Label, column, row
from digitpad.models.run import Measure, Run

SETTLING = 0.04  # the share of a curve, at its start, that may run off the plot


class CurvePlot(QWidget):
    """A subclass says which number of a measure it plots."""

    def __init__(self, title: str, tip: str) -> None:
        super().__init__()
        self._tip = tip
        self.plot = pyqtgraph.PlotWidget(enableMenu=False)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.disableAutoRange()
        self.plot.showGrid(x=True, y=True, alpha=0.15)
        self.plot.setMinimumSize(160, 130)
        for side in ("left", "bottom"):
            axis = self.plot.getAxis(side)
            axis.setStyle(tickFont=theme.number_font(13), maxTickLevel=0, autoExpandTextSpace=False)
            axis.setTextPen(theme.TEXT)
            axis.label.setFont(theme.font())
            axis.enableAutoSIPrefix(False)
        self.plot.getAxis("left").setWidth(58)
        self.plot.getAxis("left").setTickDensity(1.6)
        self.plot.getAxis("bottom").setTickDensity(1.3)
        self.plot.setLabel("bottom", "epochs")
        self.plot.getAxis("bottom").setHeight(42)  # fixed sizes spare a second layout and paint
        self.train, self.validation = self.plot.plot(), self.plot.plot()
        self._train_key = Label(colour=theme.MUTED)
        self._validation_key = Label(bold=True)
        for key in (self._train_key, self._validation_key):
            key.setAlignment(RIGHT)
        heading = row(Label(title, 16, bold=True), (self._train_key.yielding(), 1), gap=0)
        self.setLayout(column(heading, self._validation_key.yielding(), (self.plot, 1), gap=1))

    def value(self, measure: Measure) -> float:
        raise NotImplementedError

    def text(self, value: float) -> str:
        raise NotImplementedError

    def axis(self, run: Run, settled: list[float]) -> tuple[str, float, float]:
        """The name and the range of the vertical axis."""
        raise NotImplementedError

    def show_run(self, run: Run, in_training: bool) -> None:
        history, colour = run.history, theme.model_colour(run.model.kind)
        train = [(point.epoch, self.value(point.train)) for point in history.curve]
        validation = [(p.epoch, self.value(p.validation)) for p in history.curve if p.validation]
        dashed = pyqtgraph.mkPen(theme.MUTED, width=2, style=Qt.PenStyle.DashLine)
        for item, points, pen in (
            (self.train, train, dashed),
            (self.validation, validation, pyqtgraph.mkPen(colour, width=3)),
        ):
            item.setData(
                [x for x, _ in points], [y for _, y in points], pen=pen,
                symbol="o" if len(points) == 1 else None, symbolBrush=pen.color(), symbolPen=None,
            )  # fmt: skip
        self._train_key.setText(f"-- training {self.text(train[-1][1]) if train else ''}")
        latest = f"— validation {self.text(validation[-1][1]) if validation else ''}"
        self._validation_key.setText(latest if history.validation_count else "no validation set")
        self._validation_key.set_colour(colour)
        settled = [y for x, y in train + validation if x >= SETTLING * train[-1][0]]
        name, low, high = self.axis(run, settled)
        if name != self.plot.getAxis("left").labelText:
            self.plot.setLabel("left", name)
            self.plot.getAxis("left").resizeEvent()  # pyqtgraph centres a label only on a resize
        epochs = run.model.settings.passes() if in_training else history.epoch
        self.plot.setRange(xRange=(0, 1.03 * epochs), yRange=(low, high), padding=0.04)
        self.setToolTip(
            f"{self._tip} Measured on {history.measured_on[0]:,} training digits "
            f"and {history.measured_on[1]:,} validation digits."
        )


class LossPlot(CurvePlot):
    def __init__(self) -> None:
        super().__init__("Loss", "How wrong the model is, on average; lower is better.")

    def value(self, measure: Measure) -> float:
        return measure.loss

    def text(self, value: float) -> str:
        return f"{value:.3f}" if value < 100 else f"{value:,.0f}"

    def axis(self, run: Run, settled: list[float]) -> tuple[str, float, float]:
        return run.model.loss_name, 0, max(settled, default=0) or 1


class AccuracyPlot(CurvePlot):
    def __init__(self) -> None:
        super().__init__("Accuracy", "The share of digits that the model reads correctly.")

    def value(self, measure: Measure) -> float:
        return 100 * measure.accuracy

    def text(self, value: float) -> str:
        return f"{value:.1f}%"

    def axis(self, run: Run, settled: list[float]) -> tuple[str, float, float]:
        return "correct (%)", min(95, min(settled, default=0)), 100
