"""Asking for digits in turn."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from digitpad.data.readers.drawings import LONGEST_WRITER
from digitpad.gui import theme
from digitpad.gui.data.means import Means
from digitpad.gui.data.view import DataView
from digitpad.gui.widgets.basic import STRETCH, Button, Label, column, row, text_field
from digitpad.gui.widgets.digit_grid import DigitGrid
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import CENTRE, fitted
from digitpad.gui.widgets.view_state import keep
from digitpad.state.workspace import Workspace

LATEST = 24


class CollectPage(DataView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._skipped_to: tuple[int, int] | None = None  # at how many drawings, and to which label
        self.means = Means(workspace.overview)
        self.means.cell_chosen.connect(lambda _row, label: self._skip_to(label))
        self.request = Label(tip="The digit to draw next.").yielding()
        self.how = Label("", 16, colour=theme.MUTED, wrap=True).yielding()
        for label in (self.request, self.how):
            label.setAlignment(CENTRE)
        self.save = Button("Save (Enter)", "Save the drawing as what was asked for.")
        self.save.clicked.connect(lambda: workspace.collect(self.asked))
        self.skip = Button("Skip", "Ask for the next one instead.")
        self.skip.clicked.connect(lambda: self._skip_to(self.asked + 1))
        for key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            QShortcut(QKeySequence(key), self, self._enter)
        for label_key in "0123456789":
            QShortcut(QKeySequence(label_key), self, partial(workspace.collect, int(label_key)))
        tip = "The next drawings are tagged with this name."
        self.writer = text_field("Writer", tip, LONGEST_WRITER)
        self.writer.setPlaceholderText("optional")
        self.writer.textEdited.connect(lambda name: self.datasets.choose(writer=name.strip()))
        self.latest = DigitGrid("The latest drawings", caption_lines=1, lines=1)
        self.latest.empty = "Your drawings appear here."
        self.latest.digit_chosen.connect(
            lambda n: workspace.pad.show_example(self.datasets.collecting, n)
        )
        buttons = row(Label("Written by"), (self.writer, 1), STRETCH, self.skip, self.save)
        self.setLayout(
            column(self.means, (self.request, 1), self.how, buttons, self.latest, gap=10)
        )
        # Otherwise the field would take the next key.
        listen(self, workspace.pad.released, self.writer.clearFocus)
        keep(self, workspace, "data.collect", "_skipped_to")

    @property
    def asked(self) -> int:
        """The one after the last that was saved."""
        labels, count = self.datasets.collecting.labels, len(self.datasets.collecting.classes)
        if self._skipped_to and self._skipped_to[0] == len(labels):
            return self._skipped_to[1] % count
        return (int(labels[-1]) + 1) % count if len(labels) else 0

    def _skip_to(self, label: int) -> None:
        self._skipped_to = len(self.datasets.collecting), label
        self.refresh()

    def _enter(self) -> None:
        if self.writer.hasFocus():
            self.writer.clearFocus()
        else:
            self.save.click()

    def refresh(self) -> None:
        target, asked = self.datasets.collecting, self.asked
        name = target.classes[asked]
        text, font = fitted(
            f"Draw {'an' if name == '8' else 'a'} {name}", theme.px(88), True, self.width()
        )
        self.request.setText(text)
        self.request.setFont(font)
        self.how.setText(
            f"Then press Enter, and it is saved in {target.name}.\nA key from 0 to 9 "
            "saves it under that label instead."
        )
        if self.writer.text().strip() != self.datasets.choices.writer:
            self.writer.setText(self.datasets.choices.writer)
        self.means.show_classes(target.classes, asked)
        rows = np.arange(len(target))[::-1][:LATEST]
        self.latest.show_digits(
            target.images, rows, lambda n: target.classes[target.labels[rows[n]]]
        )
