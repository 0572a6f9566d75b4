"""A set as a grid, with filters; and relabelling and deleting what is selected in it."""

import numpy as np

from digitpad.data import mnist
from digitpad.data.collection import Collection
from digitpad.errors import counted
from digitpad.gui import theme
from digitpad.gui.data.means import Means
from digitpad.gui.data.view import DataView
from digitpad.gui.widgets.basic import Button, Label, column, row
from digitpad.gui.widgets.choices import Picker
from digitpad.gui.widgets.class_names import has_short_names
from digitpad.gui.widgets.digit_grid import DigitGrid
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.view_state import keep
from digitpad.runs.parts import PARTS
from digitpad.state.evaluation import Request
from digitpad.state.workspace import Workspace

MOST_WRITERS = 500  # in the list


class BrowsePage(DataView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._writers: tuple[Collection, list[str]] | None = None
        self.means = Means(workspace.overview)
        self.means.cell_chosen.connect(self._toggle_class)
        self.label = Picker(
            "Class", "Show one class only. You can also click the class's mean image."
        )
        self.part = Picker(
            "Part", "Show only the selected model's training, validation or test examples."
        )
        self.verdict = Picker(
            "Correct and incorrect",
            "Show only the examples that the selected model classifies correctly, or incorrectly.",
        )
        self.writer = Picker("Writer", "Show only one person's handwriting.")
        self.grid = DigitGrid("Examples", caption_lines=1, lines=None, many=True)
        self.grid.digit_chosen.connect(lambda n: workspace.pad.show_example(self.datasets.shown, n))
        self.grid.selection_changed.connect(self._show_selection)
        self.count = Label(colour=theme.MUTED).yielding()
        self.relabel = Picker("Relabel", "Give the selected examples another label.")
        self.relabel.setMinimumWidth(theme.px(130))
        self.relabel.picked.connect(self._relabel)
        self.delete = Button("Delete", "Delete the selected examples. Undo restores them.")
        self.delete.clicked.connect(self._delete)
        filters = self.label, self.part, self.verdict, self.writer
        for picker in filters:
            picker.picked.connect(self._filter)
        foot = row((self.count, 1), self.relabel, self.delete)
        top = row(*((picker, 1) for picker in filters))
        self.setLayout(column(self.means, top, (self.grid, 1), foot, gap=6))
        for event in (workspace.evaluator.changed, workspace.models.selection_changed):
            listen(self, event, self.refresh_if_seen)
        keep(self, workspace, "data.browse", "label", "part", "verdict", "writer")

    @property
    def _request(self) -> Request:
        entry = self.workspace.models.current
        return self.workspace.evaluator.request_for(entry, self.datasets.shown, None)

    def wanted(self) -> list[Request]:
        is_wanted = self.verdict.value is not None and self.workspace.models.current.reads_images
        return [self._request] if is_wanted else []

    def _toggle_class(self, _row: int, label: int) -> None:
        self.label.show_value(None if self.label.value == label else label)
        self._filter()

    def _filter(self) -> None:
        self.grid.verticalScrollBar().setValue(0)
        self.refresh()

    def _offer_filters(self, collection: Collection) -> None:
        classes, title = collection.classes, self.workspace.models.current.run.model.title
        labels = {label: classes.numbered(label) for label in range(len(classes))}
        if not self._writers or self._writers[0] is not collection:
            self._writers = collection, sorted({*collection.writers.tolist()} - {""})[:MOST_WRITERS]
        for picker, every, options in (
            (self.label, "All classes", labels),
            (self.part, "All parts", {part: f"{part.title()} part" for part in PARTS}),
            (
                self.verdict,
                "Correct and incorrect",
                {True: f"{title} is correct", False: f"{title} is incorrect"},
            ),
            (self.writer, "All writers", {name: name for name in self._writers[1]}),
        ):
            picker.offer({None: every} | options, picker.value)
        if not self.workspace.models.current.reads_images:
            self.verdict.offer({None: "Correct and incorrect"}, None)
        self.writer.setVisible(self.writer.count() > 1)
        self.relabel.offer({None: "Relabel as…"} | labels, None)

    def refresh(self) -> None:
        collection, entry = self.datasets.shown, self.workspace.models.current
        self._offer_filters(collection)
        self.means.show_classes(collection.classes, self.label.value)
        rows, answers = np.arange(len(collection)), np.empty(0, int)
        if self.part.value:
            rows = getattr(entry.parts_of(collection), self.part.value)
        for picker, values in ((self.label, collection.labels), (self.writer, collection.writers)):
            if picker.value is not None:
                rows = rows[values[rows] == picker.value]
        if self.verdict.value is not None:
            if evaluation := self.workspace.evaluator.of(self._request):
                answers = evaluation.answers
            rows = rows[rows < len(answers)]
            rows = rows[(answers[rows] == collection.labels[rows]) == self.verdict.value]
        names, said = collection.classes, self._request.answers

        is_tall = self.verdict.value is False and not (
            has_short_names(names) and has_short_names(said)
        )

        def caption(place: int) -> str:
            label = names[collection.labels[rows[place]]]
            if self.verdict.value is not False:
                return label
            return label + ("\n" if is_tall else " ") + f"→ {said[answers[rows[place]]]}"

        self.grid.set_caption_lines(2 if is_tall else 1)
        hint = "This dataset is empty. Open Collect to draw some examples."
        self.grid.empty = "No examples match these filters." if len(collection) else hint
        self.grid.show_digits(collection.images, rows, caption)

    def _show_selection(self) -> None:
        collection, selected = self.datasets.shown, len(self.grid.selected_rows)
        is_own, noun = collection.key != mnist.KEY, collection.classes.noun
        texts = [f"{len(self.grid.rows):,} of {counted(len(collection), noun)}"]
        if self.wanted() and self.workspace.evaluator.unread:
            texts.append("still classifying…")
        elif is_own and selected:
            texts.append(f"{selected:,} selected")
        elif len(collection) > 1:
            texts.append(collection.split_text)
        self.count.setText(" · ".join(texts))
        for widget in (self.relabel, self.delete):
            widget.setVisible(is_own)
            widget.setEnabled(bool(selected))

    def _relabel(self, label: int | None) -> None:
        rows, collection = self.grid.selected_rows, self.datasets.shown
        if label is not None and len(rows):
            what = f"relabelling {counted(len(rows), collection.classes.noun)}"
            self.put(collection.with_values("labels", rows, label), what)

    def _delete(self) -> None:
        rows, collection = self.grid.selected_rows, self.datasets.shown
        if len(rows) and collection.key != mnist.KEY:
            self.datasets.delete_examples(collection, rows)
            deleted = counted(len(rows), collection.classes.noun)
            self.workspace.told.emit(f"Deleted {deleted}. Use Edit > Undo to restore.")
