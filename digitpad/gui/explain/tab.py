"""Opens up the selected model. Each view is made when it is first needed."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from digitpad.gui import theme
from digitpad.gui.explain.evidence import EvidenceView
from digitpad.gui.explain.feature_maps import FeatureMapsView
from digitpad.gui.explain.ink import InkView
from digitpad.gui.explain.neighbours import NeighboursView
from digitpad.gui.explain.network import NetworkView
from digitpad.gui.explain.view import InsideView
from digitpad.gui.teach.view import TeachView
from digitpad.gui.widgets.adjustments import adjustments_for
from digitpad.gui.widgets.basic import STRETCH, Label, card, column, row
from digitpad.gui.widgets.choices import Choices, ModelPicker, remember
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import CENTRE
from digitpad.models.insides import Evidence, FeatureMaps, Neighbours, Units
from digitpad.state.workspace import Workspace

VIEWS: dict[type, Callable[[Workspace], InsideView[Any]]] = {
    Evidence: EvidenceView,
    Units: NetworkView,
    Neighbours: NeighboursView,
    FeatureMaps: FeatureMapsView,
}
MODES = {
    "why": ("Why", "See how the model computes its prediction for the drawing."),
    "ink": (
        "Saliency",
        "See which ink matters most, and the smallest change that alters the prediction.",
    ),
    "teach": ("Teach one step", "See what one training step does to a copy of the model."),
}


class ExplainTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._explainer = workspace, workspace.explainer
        self._mode = "why"
        self._views: dict[object, QWidget] = {}
        self.picker = ModelPicker(workspace.models)
        self.modes = Choices(MODES)
        self.adjustments = adjustments_for(workspace.models)
        self._adjustment_row = QWidget()
        self._adjustment_row.setLayout(column(*self.adjustments.values()))
        self._note = Label("", 17, colour=theme.MUTED, wrap=True)
        self._note.setAlignment(CENTRE)
        self._stack = QStackedLayout()
        body = card(column(self._adjustment_row, (self._stack, 1), gap=6), 8)
        self._stack.addWidget(self._note)  # with no parent yet, it would flash up as a window
        self.setLayout(column(row(self.picker, STRETCH, self.modes), (body, 1)))
        listen(self, self._explainer.inside.changed, self._refresh)
        listen(self, workspace.models.selection_changed, self._refresh)
        remember(self.modes, workspace, "explain", self._set_mode)

    @property
    def view(self) -> QWidget | None:
        return self._stack.currentWidget()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._watch("")

    def _set_mode(self, mode: str) -> None:
        self._mode = mode
        self.modes.show_choice(mode)
        self._refresh()

    def _watch(self, mode: str) -> None:
        self._explainer.inside.watched = mode == "why"
        self._explainer.covered.watched = self._explainer.change.watched = mode == "ink"
        self._workspace.stepper.reading.watched = mode == "teach"

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self._watch(self._mode)
        inside, selected = self._explainer.inside.result, self._workspace.models.selected
        self._adjustment_row.setVisible(self._mode == "why" and selected in self.adjustments)
        if self._mode == "ink":
            self._show(InkView)
        elif self._mode == "teach" and self._workspace.stepper.can_teach:
            self._show(TeachView)
        elif self._mode == "why" and type(inside) in VIEWS:
            view = self._show(VIEWS[type(inside)])
            assert isinstance(view, InsideView)
            view.show_inside(inside)
        else:
            text = "This view is not available for this model. Try Saliency."
            if self._mode == "why" and inside is None and self._explainer.can_look:
                text = self._explainer.inside.problem or "One moment…"
            self._note.setText(text)
            self._stack.setCurrentWidget(self._note)

    def _show(self, make: Callable[[Workspace], QWidget]) -> QWidget:
        if make not in self._views:
            self._views[make] = make(self._workspace)
            self._stack.addWidget(self._views[make])
        self._stack.setCurrentWidget(self._views[make])
        return self._views[make]
