"""A model's training curves, as arrays and as a picture."""

import numpy as np

from digitpad.api.record import Record
from digitpad.charts.chart import Axis, Chart, Line
from digitpad.charts.svg import line_charts
from digitpad.errors import counted
from digitpad.models.answers import loss_name
from digitpad.runs.run import Run


class Curves:
    """One value in each array for each point at which the model was measured.

    The two validation arrays are None if there was no validation set. For a model that was
    refitted, `held_back` has the `count` of held-back examples and how many were `right` before.
    """

    def __init__(self, run: Run) -> None:
        self._run = run
        points, held_back = run.history.curve, run.history.held_back
        self.held_back = Record(held_back.model_dump()) if held_back else None
        self.epoch = np.array([point.epoch for point in points])
        self.seconds = np.array([point.seconds for point in points])
        self.train_loss = np.array([point.train.loss for point in points])
        self.train_accuracy = np.array([point.train.accuracy for point in points])
        measures = [point.validation for point in points if point.validation]
        self.validation_loss = np.array([m.loss for m in measures]) if measures else None
        self.validation_accuracy = np.array([m.accuracy for m in measures]) if measures else None

    def __repr__(self) -> str:
        points = counted(len(self.epoch), "point")
        return f"<Curves of {self._run.model.title}: {points}, {self._run.validation_text}>"

    def _repr_svg_(self) -> str | None:
        if len(self.epoch) < 2:
            return None
        loss = Axis(loss_name(self._run.model), low=0)
        accuracy = Axis("Accuracy", high=1, is_share=True)
        return line_charts(
            self._chart("Loss", loss, self.train_loss, self.validation_loss),
            self._chart("Accuracy", accuracy, self.train_accuracy, self.validation_accuracy),
        )

    def _chart(
        self, title: str, y: Axis, train: np.ndarray, validation: np.ndarray | None
    ) -> Chart:
        train_count, validation_count = self._run.history.measured_on
        lines = [Line(self.epoch, train, "muted", f"{train_count:,} training", dashed=True)]
        if validation is not None:
            lines.append(
                Line(self.epoch, validation, "positive", f"{validation_count:,} validation")
            )
        return Chart(title, Axis("epochs", low=0), y, lines)
