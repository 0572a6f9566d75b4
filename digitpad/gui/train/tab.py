"""Pick a model, set it up, train it, and watch."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QWidget

from digitpad.data import mnist
from digitpad.errors import InputError, excerpt
from digitpad.gui import theme
from digitpad.gui.train.curves import AccuracyPlot, LossPlot
from digitpad.gui.train.form import SettingsForm
from digitpad.gui.train.gallery import Gallery
from digitpad.gui.widgets.basic import RIGHT, Label, card, column, row
from digitpad.gui.widgets.choices import ModelPicker
from digitpad.gui.widgets.chores import Chores
from digitpad.models.registry import KINDS
from digitpad.project.shelf import Entry
from digitpad.project.workspace import Workspace

SIDEBAR_WIDTH = 258


class TrainTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._shelf, self._trainer = workspace.shelf, workspace.trainer
        self._shown: Entry | None = None
        self.chores = Chores(self)
        self.picker = ModelPicker(self._shelf)
        self.forms: dict[str, SettingsForm] = {}
        self._form_column = column()
        self.note = Label("", 13, wrap=True)
        self.button = QPushButton()
        self.button.setObjectName("train")
        self.button.setFont(theme.font(17, True))
        self.button.setToolTip("Train the selected model afresh on MNIST, with these settings.")
        self.button.clicked.connect(self._train)
        self.about = Label(colour=theme.MUTED).yielding()
        self.about.setAlignment(RIGHT)
        self.loss, self.accuracy, self.gallery = LossPlot(), AccuracyPlot(), Gallery()
        self.gallery.digit_clicked.connect(
            lambda image: workspace.pad.show_digit(image, "A stored digit")
        )

        sidebar = card(column((self._scrolling_forms(), 1), self.note, self.button))
        sidebar.setFixedWidth(SIDEBAR_WIDTH)
        plots = row((card(column(self.loss), 8), 1), (card(column(self.accuracy), 8), 1))
        results = column((plots, 3), (card(column(self.gallery)), 2))
        self.setLayout(column(row(self.picker, (self.about, 1)), (row(sidebar, (results, 1)), 1)))

        workspace.used.connect(self._show_settings_of)
        self._trainer.changed.connect(self._refresh_button)
        self._shelf.selection_changed.connect(self._refresh_controls)
        self._shelf.selection_changed.connect(self._refresh_results)
        self._shelf.changed.connect(lambda _: self._refresh_results())
        self._refresh_controls()

    def _scrolling_forms(self) -> QScrollArea:
        holder = QWidget()
        holder.setLayout(self._form_column)
        area = QScrollArea()
        area.setWidget(holder)
        area.setWidgetResizable(True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        holder.setAutoFillBackground(False)
        area.viewport().setAutoFillBackground(False)
        return area

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_results()

    def _form(self, kind: str) -> SettingsForm:
        """Made when it is first needed, which shortens the launch."""
        if kind not in self.forms:
            form = self.forms[kind] = SettingsForm(KINDS[kind])
            form.edited.connect(self._refresh_controls)
            self._form_column.addWidget(form)
        return self.forms[kind]

    def _show_settings_of(self, entry: Entry) -> None:
        self._form(entry.run.model.kind).fill(entry.run.model.settings)

    def _train(self) -> None:
        self._trainer.start(self._shelf.selected, self.forms[self._shelf.selected].settings())

    def _refresh_controls(self) -> None:
        selected = self._shelf.selected
        shown = self._form(selected)
        for form in self.forms.values():
            form.setVisible(form is shown)
        try:
            settings = shown.settings()
            settings.part_sizes(mnist.TRAIN_COUNT)
            note, valid = settings.remark(), True
        except InputError as error:
            note, valid = str(error), False
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.note.set_colour(theme.MUTED if valid else theme.ERROR)
        self.button.setEnabled(valid)
        self._refresh_button()

    def _refresh_button(self) -> None:
        selected = self._shelf.selected
        title = KINDS[selected].title
        self.button.setText(
            f"Restart {title}" if selected in self._trainer.active else f"Train {title}"
        )

    def _refresh_results(self) -> None:
        entry = self._shelf.current.original
        if not self.isVisible():
            return
        recipe = entry.run.recipe if entry is self._shelf.current else "before the dials were moved"
        self.about.setText(
            f"{excerpt(entry.origin, 16)} · {recipe} · {entry.run.history.seconds:.0f} s"
        )
        if entry is self._shown:
            return
        run, before = entry.run, self._shown
        self._shown = entry
        # Most snapshots bring new weights and no new point, and plots are dear to redraw.
        same_training = before and before.leads_to(entry) and entry.in_training
        if not (before and same_training and before.run.history.curve == run.history.curve):
            for plot in (self.loss, self.accuracy):
                self.chores.add(plot, partial(plot.show_run, run, entry.in_training))
        self.chores.add(self.gallery, lambda: self.gallery.show_pictures(run.model.pictures()))
