"""What Evaluate's views share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from digitpad.data.classes import Classes
from digitpad.data.examples import Integers
from digitpad.gui.widgets.digit_grid import DigitGrid
from digitpad.gui.widgets.slider import ValueSlider
from digitpad.metrics.counts import OFFERED_BETAS
from digitpad.runs.untrained import Untrained
from digitpad.state.evaluation import Evaluation, Request
from digitpad.state.workspace import Workspace


def beta_slider() -> ValueSlider:
    tip = (
        "In the F-score, β above 1 gives recall more weight, and β below 1 gives precision more "
        "weight."
    )
    slider = ValueSlider("Beta", tip, OFFERED_BETAS, lambda beta: f"β = {beta:g}")
    slider.show_value(1)
    return slider


def _unless_untrained(evaluation: Evaluation | None) -> Evaluation | None:
    """A stand-in gives no answers, so it has no accuracy to show."""
    return None if evaluation and isinstance(evaluation.entry.run.model, Untrained) else evaluation


class EvaluationView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.evaluator = workspace.evaluator
        self.models = workspace.models

    def wanted(self) -> list[Request]:
        return [self.evaluator.request]

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        """The selected model's, or None until some digits have been read."""
        raise NotImplementedError

    @property
    def bookmarked(self) -> dict[str, Any]:
        """Its own controls, as the options of a lecture's bookmark."""
        return {}

    def show_bookmarked(self, options: dict[str, Any]) -> None:
        pass

    def refresh(self, *_: object) -> None:
        self.show_evaluation(self.current)

    @property
    def current(self) -> Evaluation | None:
        return _unless_untrained(self.evaluator.current)

    def evaluation_of(self, request: Request) -> Evaluation | None:
        return _unless_untrained(self.evaluator.of(request))

    def digit_grid(self, name: str, captioned: bool, lines: int | None = 1) -> DigitGrid:
        grid = DigitGrid(name, 2 if captioned else 0, lines)
        grid.digit_chosen.connect(
            lambda row: self.workspace.pad.show_example(self.evaluator.request.collection, row)
        )
        return grid

    @property
    def classes(self) -> Classes:
        """Of the labels. The model's answers have its own."""
        return self.evaluator.request.labels


def show_places(
    grid: DigitGrid,
    evaluation: Evaluation | None,
    places: Integers | None = None,
    caption: Callable[[int], str] = str,
) -> None:
    """`caption` is given a digit's place in the evaluation."""
    if evaluation is None or places is None:
        grid.show_nothing()
    else:
        grid.show_digits(evaluation.images, evaluation.rows[places], lambda i: caption(places[i]))
