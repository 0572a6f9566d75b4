"""Every model side by side, and two of them digit by digit."""

from collections.abc import Iterable

import numpy as np

from digitpad.charts.chart import Axis, Chart, Dots, Line, Mark, Note
from digitpad.data import mnist
from digitpad.errors import counted, excerpt
from digitpad.gui import theme
from digitpad.gui.evaluate.view import EvaluationView
from digitpad.gui.widgets.array_view import Cell
from digitpad.gui.widgets.basic import Label, column, row
from digitpad.gui.widgets.chart import ChartView
from digitpad.gui.widgets.choices import Picker
from digitpad.gui.widgets.class_names import has_short_names
from digitpad.gui.widgets.matrix import DifferenceView
from digitpad.gui.widgets.view_state import keep
from digitpad.metrics.confusion import Confusion
from digitpad.metrics.counts import percent
from digitpad.models.answers import chunk_size
from digitpad.models.registry import KINDS
from digitpad.runs.differences import differences_text
from digitpad.runs.matching import answer_names
from digitpad.runs.recipes import caution, recipe_among
from digitpad.runs.run import Run
from digitpad.runs.untrained import Waiting
from digitpad.state.entry import Entry
from digitpad.state.evaluation import Evaluation, Request
from digitpad.state.run_list import ListedRun
from digitpad.state.workspace import Workspace

TIP = (
    "Each model's accuracy, with its 95% Wilson confidence interval: the range in which its "
    "accuracy on new examples is likely to lie. A hollow dot marks an unfinished evaluation, or "
    "the test accuracy from before a refit."
)
CAUTION_TIP = (
    "To compare the algorithms alone, train each on the same data with the same preprocessing "
    "and augmentation."
)
RECIPE_ROW_HEIGHT = 39  # pixels for an accuracy, its interval and the recipe under them


def _accuracy_text(confusion: Confusion, is_complete: bool, is_brief: bool) -> str:
    text, (low, high) = percent(confusion.accuracy, 2), confusion.interval
    if not is_complete:
        return f"{text} of {confusion.total:,}"
    return text if is_brief else f"{text} ({100 * low:.2f} to {100 * high:.2f})"


class Intervals(ChartView):
    def __init__(self) -> None:
        self._table: list[list[object]] = []
        super().__init__()

    def show_models(
        self,
        titles: dict[str, str],
        read: dict[str, tuple[Confusion, bool]],
        usual: dict[str, float],
        runs: dict[str, Run],
    ) -> None:
        """`usual` has their accuracies on MNIST, if that is not what they have read."""
        heights = {kind: -float(place) for place, kind in enumerate(titles)}
        marks: list[Mark] = []
        self._table = [["model", "digits", "accuracy", "95% from", "95% to"]]
        if usual:
            self._table[0].append("on MNIST")
        self._table[0] += ["recipe", "training examples", "training data"]
        everyone = [*runs.values()]
        is_crowded = len(titles) > len(KINDS)  # a note then fits only beside its interval
        lowest = min([0.98, *usual.values(), *(each.interval[0] for each, _ in read.values())])
        for kind, (confusion, complete) in read.items():
            accuracy, (low, high), y = confusion.accuracy, confusion.interval, heights[kind]
            ends = [low, low, low, high, high, high], y + np.array([-1, 1, 0, 0, -1, 1]) / 12
            marks += [Line(*ends, kind), Dots([accuracy], [y], kind, "", 11, hollow=not complete)]
            text = _accuracy_text(confusion, complete, is_brief=is_crowded)
            if not is_crowded:
                marks.append(Note(accuracy, y, text, kind))
            elif accuracy < (lowest + 1) / 2:
                marks.append(Note(high, y, text, kind, "right"))
            else:
                marks.append(Note(low, y, text, kind, "left"))
            self._table.append([titles[kind], confusion.total, accuracy, low, high])
            if usual:
                self._table[-1].append(usual.get(kind, ""))
            run = runs[kind]
            self._table[-1] += [run.recipe, run.history.train_count, run.history.data_text]
            recipe = recipe_among(run, everyone)
            marks.append(Note(accuracy, y, recipe, "muted", "below", True, RECIPE_ROW_HEIGHT))
        if usual:
            ys = [heights[kind] for kind in usual]
            marks.append(Dots([*usual.values()], ys, "muted", "on MNIST's test set", 9, shape=2))
        names = {height: excerpt(titles[kind], 14) for kind, height in heights.items()}
        # An exported picture has only the chart, so the chart itself must carry the warning.
        name = "Accuracy (not like for like)" if caution(everyone) else "Accuracy"
        across = Axis(name, lowest, 1, is_share=True)
        down = Axis("", 0.45 - len(titles), 0.65, ticks=names)
        self.show_chart(Chart("Accuracy, with 95% intervals", across, down, marks, TIP))

    def rows(self) -> list[list[object]]:
        return self._table


class ComparePage(EvaluationView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._rival: str | ListedRun = next(iter(KINDS))  # a kind's model, or a run
        self._cell: Cell | None = None
        self.intervals = Intervals()
        self.first = Label("", 16, bold=True)
        tip = "The model or run whose confusion matrix is subtracted from the selected model's."
        self.rival = Picker("Model to compare with", tip)
        self.rival.setMinimumWidth(theme.px(120))
        self.rival.picked.connect(self._choose_rival)
        self.difference = DifferenceView("Difference of two confusion matrices")
        self.difference.cell_chosen.connect(self._choose_cell)
        self.caption = Label("", 15, bold=True).yielding()
        self.digits = self.digit_grid("Examples on which the two models disagree", captioned=True)
        self.caution = Label("", 13, colour=theme.WARNING, wrap=True, tip=CAUTION_TIP).yielding()
        self.recipes = Label("", 12, colour=theme.MUTED, wrap=True).yielding()
        pair = column(row(self.first, (self.rival, 1)), self.recipes, (self.difference, 1), gap=2)
        top = row((self.intervals, 4), (pair, 5), gap=14)
        self.setLayout(column(self.caution, (top, 1), self.caption, self.digits, gap=4))
        keep(self, workspace, "evaluate.compare", "_rival", "_cell")

    @property
    def _kinds(self) -> list[str]:
        models = self.models
        return [kind for kind in models.kinds if not isinstance(models[kind].run.model, Waiting)]

    def _entry(self, rival: str | ListedRun) -> Entry:
        return self.models[rival] if isinstance(rival, str) else rival.entry

    def _name(self, rival: str | ListedRun) -> str:
        return self.models.title(rival) if isinstance(rival, str) else excerpt(rival.name, 24)

    def _request(self, rival: str | ListedRun) -> Request:
        _, collection, part, _ = self.evaluator.request
        return self.evaluator.request_for(self._entry(rival), collection, part)

    def _on_mnist(self, kinds: Iterable[str]) -> dict[str, Request]:
        """Beside digits of the user's own, for comparison."""
        own = self.evaluator.request.collection
        if own.key == mnist.KEY or not own.classes.are_digits:
            return {}
        request_for = self.evaluator.request_for
        return {kind: request_for(self.models[kind], mnist.collection(), "test") for kind in kinds}

    def wanted(self) -> list[Request]:
        # The quick ones first, so that something shows at once.
        everyone: list[str | ListedRun] = [*self._kinds]
        everyone += [] if isinstance(self._rival, str) else [self._rival]
        rivals = sorted(everyone, key=lambda r: -chunk_size(self._entry(r).run.model))
        kinds = (rival for rival in rivals if isinstance(rival, str))
        return [*map(self._request, rivals), *self._on_mnist(kinds).values()]

    def _choose_rival(self, rival: str | ListedRun) -> None:
        self._rival = rival
        self.evaluator.changed.emit()

    def _choose_cell(self, label: int, answer: int) -> None:
        self._cell = None if self._cell == (label, answer) else (label, answer)
        self.refresh()

    def _offer_rivals(self) -> None:
        others = [
            listed
            for listed in self.models.run_list.runs[::-1]
            if not self.models.is_in_use(listed)
        ]
        kinds = [kind for kind in self._kinds if kind != self.models.selected]
        rivals: list[str | ListedRun] = [*kinds, *others]
        self.rival.offer({each: self._name(each) for each in rivals}, self._rival)
        self._rival = self.rival.value

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        self._offer_rivals()
        read = {kind: self.evaluation_of(self._request(kind)) for kind in self._kinds}
        on_mnist = self._on_mnist(self._kinds)
        usual = {kind: self.evaluation_of(each) for kind, each in on_mnist.items()}
        scores = {
            kind: (each.results.confusion, each.complete) for kind, each in read.items() if each
        }
        scores |= self._before_refit()
        runs = {kind: self.models[kind].run for kind in scores}
        self._show_recipes([*runs.values()])
        self.intervals.show_models(
            {kind: self._name(kind) for kind in self._kinds},
            scores,
            {kind: e.results.confusion.accuracy for kind, e in usual.items() if e and e.complete},
            runs,
        )
        self.first.setText(f"{self._name(self.models.selected)} minus")
        other = self.evaluation_of(self._request(self._rival))
        if evaluation and other:
            self._show_pair(evaluation, other)
        else:
            self.caption.clear()
            self.digits.show_nothing()
            self.difference.show_counts(None, self.classes, self.evaluator.request.answers, None)

    def _before_refit(self) -> dict[str, tuple[Confusion, bool]]:
        """The held-back scores of the models that have no test examples left in their own set."""
        scores = {}
        for kind in KINDS if self.evaluator.part == "test" else ():
            request, score = self._request(kind), self.models[kind].run.history.held_back
            if score and not len(request.rows):
                counts = np.array([[score.right, score.count - score.right], [0, 0]])
                scores[kind] = Confusion(counts), False
        return scores

    def _show_recipes(self, plotted: list[Run]) -> None:
        both = self.models.selected, self._rival
        pair = [self._entry(each).run for each in both]
        lines = [
            f"{self._name(each)}: {recipe_among(run, pair)}"
            for each, run in zip(both, pair, strict=True)
        ]
        self.recipes.setText("\n".join(lines))
        first, second = (
            f"{self._name(each)} ({differences_text(run, pair)})".removesuffix(" ()")
            for each, run in zip(both, pair, strict=True)
        )
        self.difference.export_title = f"Confusion matrix of {first} minus that of {second}"
        self.caution.setText(caution([*plotted, *pair]))
        self.caution.setVisible(bool(self.caution.text()))

    def _show_pair(self, evaluation: Evaluation, other: Evaluation) -> None:
        rows, pair = evaluation.against(other)
        first, second, places = pair.first, pair.second, pair.disagreements
        names = self._name(self.models.selected), self._name(self._rival)
        alone = pair.alone_right
        text = (
            f"They disagree on {len(places):,} of {len(rows):,}: only {names[0]} is correct on "
            f"{alone[0]:,}, only {names[1]} on {alone[1]:,}."
        )
        labels = evaluation.classes_with(other)
        said = answer_names(evaluation.request.classes, labels)
        if self._cell and max(self._cell) >= len(labels):
            self._cell = None
        if self._cell:
            label, answer = self._cell
            either = (first.answers[places] == answer) | (second.answers[places] == answer)
            places = places[either & (first.labels[places] == label)]
            count = counted(len(places), labels.noun)
            text = (
                f"{count} labelled {labels[label]} that only one model classifies as {said[answer]}"
            )

        is_tall = not has_short_names(said)

        def caption(index: int) -> str:
            at = places[index]
            label = labels[first.labels[at]]
            one, two = said[first.answers[at]], said[second.answers[at]]
            return f"is {label}\n{one}\nvs {two}" if is_tall else f"is {label}\n{one} vs {two}"

        self.digits.set_caption_lines(3 if is_tall else 2)
        self.caption.setText(text)
        self.digits.show_digits(evaluation.images, rows[places], caption)
        self.difference.show_counts(pair.difference, labels, said, self._cell)
