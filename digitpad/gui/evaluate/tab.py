"""How the selected model does on one part of a set, in several views."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from digitpad.errors import counted, excerpt
from digitpad.gui import theme
from digitpad.gui.evaluate.calibration import CalibrationPage
from digitpad.gui.evaluate.compare import ComparePage
from digitpad.gui.evaluate.matrix import MatrixPage
from digitpad.gui.evaluate.mistakes import MistakesPage
from digitpad.gui.evaluate.scores import ScoresPage
from digitpad.gui.evaluate.threshold import ThresholdPage
from digitpad.gui.evaluate.view import EvaluationView
from digitpad.gui.widgets.adjustments import adjustments_for
from digitpad.gui.widgets.basic import STRETCH, Button, Label, card, column, row
from digitpad.gui.widgets.choices import Choices, ModelPicker, Picker, remember
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.pages import Pages
from digitpad.gui.widgets.painter import CENTRE
from digitpad.metrics.counts import percent
from digitpad.metrics.uncertainty import accuracy_text, in_full, interval_text, is_small
from digitpad.models.abilities import External
from digitpad.runs.parts import has_learnt
from digitpad.runs.untrained import Untrained
from digitpad.state.evaluation import Evaluation
from digitpad.state.workspace import Workspace

VIEWS: dict[str, type[EvaluationView]] = {
    "matrix": MatrixPage,
    "compare": ComparePage,
    "mistakes": MistakesPage,
    "f-scores": ScoresPage,
    "threshold": ThresholdPage,
    "calibration": CalibrationPage,
}
MODES = {
    "matrix": ("Confusion matrix", "How often each true class is predicted as each class."),
    "compare": (
        "Compare",
        "Compare the accuracy of all the models, and the predictions of any two.",
    ),
    "mistakes": ("Mistakes", "The misclassified examples, with the most confident mistakes first."),
    "f-scores": (
        "F-scores",
        "Precision, recall, specificity and F-score for each class, and their averages.",
    ),
    "threshold": ("Threshold", "One class against the rest: precision-recall and ROC curves."),
    "calibration": ("Calibration", "Whether the model's confidence matches its accuracy."),
}
HEADLINE_TIP = "The percentage of examples that are classified correctly."
NO_TEST = (
    "This model was refitted on the whole dataset, so it has no test examples.\n\nTo test it, "
    "draw new examples in Data > Collect.\nTo evaluate it on its training examples, choose "
    "Training."
)
PARTS = {
    "training": ("Training", "The examples that the model was trained on, with their true labels."),
    "validation": (
        "Validation",
        "The examples that were set aside for choosing settings (hyperparameters).",
    ),
    "test": ("Test", "Examples that the model has never seen. Use them only for the final result."),
}


class EvaluateTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._evaluator, self._models = workspace.evaluator, workspace.models
        self._datasets = workspace.datasets
        self.picker = ModelPicker(self._models)
        self.parts = Choices(PARTS)
        self.data = Picker("Data", "The dataset to evaluate on. Add your own in the Data tab.")
        self.data.setMinimumWidth(theme.px(120))
        self.data.picked.connect(lambda key: self._datasets.choose(evaluating=key))
        self.parts.chosen.connect(self._evaluator.set_part)
        self.modes = Choices(MODES)
        self.views = Pages({name: partial(view, workspace) for name, view in VIEWS.items()})
        self.headline = Label("", 20, bold=True, tip=HEADLINE_TIP)
        self.detail = Label(colour=theme.MUTED).yielding()
        self.adjustments = adjustments_for(self._models)
        self.stop = Button("Stop", "Stop the evaluation, or resume it from where it stopped.")
        self.stop.clicked.connect(
            lambda: self._evaluator.set_stopped(not self._evaluator.is_stopped)
        )
        self.no_test = Label(NO_TEST, 20, colour=theme.MUTED, wrap=True)
        self.no_test.setAlignment(CENTRE)
        summary = row(self.headline, (self.detail, 1), gap=12)
        self.setLayout(
            column(
                row(self.picker, (self.data, 1), self.parts, gap=12),
                row(self.modes, STRETCH, self.stop),
                *self.adjustments.values(),
                (card(column(summary, (self.views, 1), (self.no_test, 1), gap=4), 8), 1),
                gap=6,
            )
        )
        listen(self, self._evaluator.changed, self._refresh)
        listen(self, self._models.selection_changed, self._refresh)
        listen(self, self._models.changed, self._follow)
        remember(self.modes, workspace, "evaluate", self.set_mode)

    @property
    def view(self) -> EvaluationView:
        view = self.views.currentWidget()
        assert isinstance(view, EvaluationView)
        return view

    def set_mode(self, mode: str) -> None:
        self.modes.show_choice(mode)
        self.views.open(mode)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._evaluator.watch(self, lambda: self.view.wanted())
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._evaluator.unwatch(self)

    def _follow(self, kind: str) -> None:
        """A snapshot changes nothing here until it has been evaluated."""
        if not (self._models[kind].in_training and self._evaluator.current):
            self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        evaluator = self._evaluator
        self.parts.show_choice(evaluator.part)
        self.data.offer(self._datasets.names, self._datasets.choices.evaluating)
        evaluation, stopped = self.view.current, evaluator.is_stopped
        self.view.show_evaluation(evaluation)
        self.headline.set_colour(theme.model_colour(self._models.selected))
        self.stop.setText("Resume" if stopped else "Stop")
        self.stop.setVisible(any(not request.entry.in_training for request in evaluator.unread))
        self.headline.setToolTip(HEADLINE_TIP)
        self.detail.setText(_detail(evaluation) if evaluation else "")
        self.detail.setToolTip(self.detail.text())
        held_back = self._models.current.run.history.held_back
        has_no_test = evaluator.part == "test" and held_back and not len(evaluator.request.rows)
        self.no_test.setVisible(bool(has_no_test) and self.modes.value != "compare")
        self.views.setVisible(self.no_test.isHidden())
        if evaluation:
            self._show_accuracy(evaluation)
        elif isinstance(self._models.current.run.model, Untrained) or self._is_learning_file():
            self.headline.setText("This model is not trained yet")
        elif held_back and has_no_test:
            self.headline.setText(
                f"{held_back.right} of {held_back.count} correct before the refit"
            )
            interval = interval_text(held_back.accuracy, held_back.count)
            self.detail.setText(f"95% interval {interval}")
        elif not len(evaluator.request.rows):
            self.headline.setText(f"This model has no {evaluator.part} set here")
        else:
            self.headline.setText(
                "Stopped" if stopped else f"Evaluating on the {evaluator.part} set…"
            )

    def _is_learning_file(self) -> bool:
        entry = self._models.current
        return entry.in_training and isinstance(entry.run.model, External)

    def _show_accuracy(self, evaluation: Evaluation) -> None:
        confusion = evaluation.results.confusion
        self.headline.setText(f"{accuracy_text(confusion.accuracy, 2)} accuracy")
        self.headline.setToolTip(in_full(confusion.accuracy, confusion.total, self._evaluator.part))


def _classes_never_learnt(evaluation: Evaluation) -> list[str]:
    _, own, _, classes = evaluation.request
    order, labels = classes.order_for(own.classes), set(own.labels[evaluation.rows].tolist())
    return [name for label, name in enumerate(own.classes) if label in labels and order[label] < 0]


def _detail(evaluation: Evaluation) -> str:
    confusion = evaluation.results.confusion
    entry, own, part, classes = evaluation.request
    first = "" if evaluation.complete else "the first "
    total = counted(confusion.total, f"{part} {own.classes.noun}")
    parts = [
        f"{confusion.total - confusion.right:,} wrong of {first}{total}",
        f"macro-F1 {percent(confusion.macro_f1)}",
    ]
    if is_small(confusion.total):
        parts.insert(1, f"95% interval {interval_text(confusion.accuracy, confusion.total)}")
    learnt = has_learnt(entry.run, entry.set_record, own)
    if classes.are_digits != own.classes.are_digits or set(classes).isdisjoint(own.classes):
        parts.append("trained on other classes")
    elif learnt and (new := _classes_never_learnt(evaluation)):
        parts.insert(0, f"not trained on {excerpt(', '.join(new), 24)}, so train it again")
    elif not learnt and own.name in (entry.run.history.data, entry.run.history.mixed_in):
        parts.append("may include training examples")
    elif part != "test" and not learnt:
        parts.append("trained on other data")
    elif part == "test" and learnt and not own.has_test_part:
        parts.append(
            "added after training" if entry.run.model.settings.refit else "held back from training"
        )
    if entry.in_training or entry.original.is_past:
        parts.append(f"at epoch {entry.run.history.epoch:.3g}")
    return " · ".join(parts)
