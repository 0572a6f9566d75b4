"""The mistakes that the model was surest about."""

from digitpad.gui.evaluate.view import EvaluationView, show_places
from digitpad.gui.widgets.basic import Label, column
from digitpad.metrics.counts import percent
from digitpad.state.evaluation import Evaluation
from digitpad.state.workspace import Workspace


class MistakesPage(EvaluationView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.digits = self.digit_grid("Mistakes", captioned=True, lines=None)
        caption = "The most confident first: the label → the answer, and its probability"
        self.setLayout(column(Label(caption, 15, bold=True).yielding(), (self.digits, 1), gap=4))

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        if evaluation is None:
            show_places(self.digits, None)
            return
        results, labels, answers = evaluation.results, self.classes, self.evaluator.request.answers
        self.digits.set_caption_lines(2 + (labels.are_named or answers.are_named))

        def caption(at: int) -> str:
            sure = percent(results.confidence[at], 1)
            label, answer = labels[results.labels[at]], answers[results.answers[at]]
            if labels.are_named or answers.are_named:
                return f"{label}\n→ {answer}\n{sure}"
            return f"{label} → {answer}\n{sure}"

        show_places(self.digits, evaluation, results.mistakes, caption)
