"""What the selected model has learnt, at any moment of its run."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Label, column, row
from digitpad.gui.widgets.deferred import DeferredTasks
from digitpad.gui.widgets.gallery import Gallery
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.matrix import SmallMatrix
from digitpad.gui.widgets.painter import RIGHT
from digitpad.gui.widgets.slider import slider
from digitpad.models.abilities import Pictured
from digitpad.models.base import Pictures
from digitpad.runs.run import Run
from digitpad.state.workspace import Workspace


class TimelineView(QWidget):
    def __init__(self, workspace: Workspace, deferred: DeferredTasks) -> None:
        super().__init__()
        self._models, self._deferred = workspace.models, deferred
        self._workspace = workspace
        self._pictured: object = None
        tip = (
            "Drag to see the weights, the confusion matrix and the prediction at an earlier "
            "point in training."
        )
        self.slider = slider("Timeline", tip)
        self.slider.valueChanged.connect(self._go_to)
        self.position = Label(tip=tip).yielding()
        self.position.setFont(theme.zoomed(theme.number_font()))
        self.position.setAlignment(RIGHT)
        self.gallery, self.matrix = Gallery(), SmallMatrix("Confusion matrix at this moment")
        self.gallery.digit_clicked.connect(
            lambda image: workspace.pad.show_digit(image, "A stored digit")
        )
        controls = row(Label("Timeline", bold=True, tip=tip), (self.slider, 1), (self.position, 1))
        self.setLayout(column(controls, (row((self.gallery, 7), (self.matrix, 3)), 1), gap=4))
        listen(self, self._models.selection_changed, self._refresh)
        listen(self, self._models.changed, self._refresh)
        listen(self, self._models.run_list.changed, self._refresh)

    @property
    def _milestones(self) -> list[Run]:
        return listed.milestones if (listed := self._models.listed_run) else []

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _go_to(self, place: int) -> None:
        milestones = self._milestones
        self._models.show_milestone(milestones[place] if place < len(milestones) else None)

    def _refresh(self, *_: object) -> None:
        if not self.isVisible():
            return
        entry, milestones = self._models.current.original, self._milestones
        run, is_past = entry.run, self._models.is_past(entry.kind)
        earlier = sum(each.history.epoch < run.history.epoch for each in milestones)
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, max(len(milestones), is_past))
            self.slider.setValue(earlier if is_past else len(milestones))
        self.slider.setEnabled(bool(milestones) or is_past)
        self.position.setText(_position(run) if milestones or entry.job is not None else "")
        if not (milestones or is_past or entry.in_training):
            self.position.setText("Train this model to record a timeline.")
        self.matrix.setVisible(run.confusion is not None or entry.in_training)
        self.matrix.show_confusion(run.confusion, self._workspace.classes, self._workspace.classes)
        if (run.model, self._workspace.classes) != self._pictured:
            self._pictured = run.model, self._workspace.classes
            self._deferred.add(self, self._show_pictures)
            if self.slider.isSliderDown():  # done later, it would lag behind the slider
                self._deferred.do_now(self)

    def _show_pictures(self) -> None:
        model, classes = self._models.current.run.model, self._workspace.classes
        pictures = model.pictures() if isinstance(model, Pictured) else Pictures("", [], [])
        names = [classes[int(name)] if name else "" for name in pictures.names]
        self.gallery.show_pictures(replace(pictures, names=names))


def _position(run: Run) -> str:
    return f"epoch {run.history.epoch:.3g} · {run.history.updates or 0:,} updates"
