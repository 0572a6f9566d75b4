"""The confusion matrix, and the digits in one of its cells."""

from digitpad.errors import counted
from digitpad.gui import theme
from digitpad.gui.evaluate.view import EvaluationView, show_places
from digitpad.gui.widgets.array_view import Cell
from digitpad.gui.widgets.basic import Label, column, row
from digitpad.gui.widgets.choices import Choices
from digitpad.gui.widgets.matrix import MatrixView
from digitpad.gui.widgets.painter import RIGHT
from digitpad.gui.widgets.view_state import keep
from digitpad.state.evaluation import Evaluation
from digitpad.state.workspace import Workspace

UNITS = {
    "counts": ("Counts", "Show how many examples are in each cell."),
    "shares": ("Row %", "Show each cell as a percentage of the examples of its true class."),
}


class MatrixPage(EvaluationView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._chosen: Cell | None = None
        self.matrix = MatrixView()
        self.matrix.cell_chosen.connect(self._choose)
        self.units = Choices(UNITS)
        self.units.show_choice("counts")
        self.units.chosen.connect(self._show_units)
        self.caption = Label("", 15, bold=True)
        self.digits = self.digit_grid("Examples of the chosen cell", captioned=False)
        hint = Label("Click a cell, or an example", 13, colour=theme.MUTED)
        hint.yielding().setAlignment(RIGHT)
        middle = row(self.caption, (hint, 1), self.units)
        self.setLayout(column((self.matrix, 1), middle, self.digits, gap=4))
        keep(self, workspace, "evaluate.matrix", "units", "_chosen")
        self._show_units()

    def _show_units(self) -> None:
        self.matrix.set_shares(self.units.value == "shares")

    def _choose(self, label: int, answer: int) -> None:
        self._chosen = (label, answer)
        self.refresh()

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        classes, said = self.classes, self.evaluator.request.answers
        if self._chosen and max(self._chosen) >= len(classes):
            self._chosen = None
        if evaluation is None:
            self.caption.clear()
            show_places(self.digits, None)
            self.matrix.show_confusion(None, classes, said)
            return
        confusion = evaluation.results.confusion
        label, answer = cell = self._chosen or confusion.commonest_mistake
        places = evaluation.results.in_cell(label, answer)
        count = counted(len(places), classes.noun)
        self.caption.setText(f"{count} labelled {classes[label]} and classified as {said[answer]}")
        show_places(self.digits, evaluation, places)
        self.matrix.show_confusion(confusion, classes, said, cell)
