"""The mistakes that the model was surest about."""

from digitpad.gui.evaluate.view import EvaluationView, show_places
from digitpad.gui.widgets.basic import Label, column
from digitpad.gui.widgets.class_names import has_short_names
from digitpad.metrics.counts import percent
from digitpad.state.evaluation import Evaluation
from digitpad.state.workspace import Workspace


class MistakesPage(EvaluationView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.digits = self.digit_grid("Mistakes", captioned=True, lines=None)
        caption = (
            "True class → predicted class, and its probability. The most confident come first."
        )
        self.setLayout(column(Label(caption, 15, bold=True).yielding(), (self.digits, 1), gap=4))

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        if evaluation is None:
            show_places(self.digits, None)
            return
        results = evaluation.results
        labels, answers = self.classes, self.evaluator.request.answers
        is_tall = not (has_short_names(labels) and has_short_names(answers))
        self.digits.set_caption_lines(3 if is_tall else 2)

        def caption(at: int) -> str:
            sure = percent(results.confidence[at], 1)
            label, answer = labels[results.labels[at]], answers[results.answers[at]]
            if is_tall:
                return f"{label}\n→ {answer}\n{sure}"
            return f"{label} → {answer}\n{sure}"

        show_places(self.digits, evaluation, results.mistakes, caption)
