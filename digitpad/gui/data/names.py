"""What a set, its classes and its writer are called; and what sort of images it has."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from digitpad.data import mnist
from digitpad.data.classes import CLASSES, LONGEST_NAME, Classes
from digitpad.data.collection import LONGEST_WRITER
from digitpad.errors import InputError
from digitpad.gui import theme
from digitpad.gui.data.means import Means
from digitpad.gui.data.view import DataView
from digitpad.gui.widgets.basic import STRETCH, Button, Label, column, row, scrolling, text_field
from digitpad.gui.widgets.painter import RIGHT
from digitpad.state import datasets
from digitpad.state.workspace import Workspace

DIGITS_TIP = "The ten labels are the digits 0 to 9, so this dataset can be mixed with MNIST."
DRAWN_TIP = (
    "Line drawings are scaled to fit 20×20 pixels and centred. Other images are used unchanged."
)
TRANSPOSE_TIP = "Swap the rows and columns of every image. EMNIST's images need this."
FIELDS_ACROSS = 5
FIELD_GAP = 12


class NamesPage(DataView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.means = Means(workspace.overview)
        self.name = text_field(
            "Name of the set", "The name under which this dataset is listed.", datasets.LONGEST_NAME
        )
        self.name.editingFinished.connect(self._rename)
        self.writer = text_field("Writer", "Tag every example with this name.", LONGEST_WRITER)
        self.writer.editingFinished.connect(self._tag)
        self.classes: list[QLineEdit] = []
        self._holders: list[QWidget] = []  # of each field and its label
        self._grid = QGridLayout()
        self._grid.setSpacing(theme.px(FIELD_GAP))
        self._fields = scrolling(column(self._grid, STRETCH, gap=0))
        self.are_digits = QCheckBox("Classes are digits")
        self.are_digits.setToolTip(DIGITS_TIP)
        self.are_digits.clicked.connect(self._name_classes)
        self.are_drawn = QCheckBox("Images are drawings")
        self.are_drawn.setToolTip(DRAWN_TIP)
        self.are_drawn.clicked.connect(self._set_drawn)
        self.transpose = Button("Transpose", TRANSPOSE_TIP)
        self.transpose.clicked.connect(self._transpose)
        self.note = Label(colour=theme.MUTED, wrap=True)
        top = row(Label("Name", bold=True), self.name, Label("Written by", bold=True), self.writer)
        switches = row(self.are_drawn, self.are_digits, STRETCH, self.transpose, gap=20)
        head = self.means, top, Label("Classes", bold=True)
        self.setLayout(column(*head, (self._fields, 100), switches, self.note, STRETCH, gap=14))

    def _show_fields(self, count: int) -> None:
        """One for each class."""
        while len(self.classes) > count:
            self.classes.pop().blockSignals(True)  # losing the focus must not rename anything
            holder = self._holders.pop()
            holder.hide()
            holder.deleteLater()
        for label in range(len(self.classes), count):
            tip = f"The name that every view shows for label {label}."
            field, holder = text_field(f"Name of class {label}", tip, LONGEST_NAME), QWidget()
            field.editingFinished.connect(self._name_classes)
            number = Label(str(label), bold=True)
            number.setFixedWidth(theme.px(28))
            number.setAlignment(RIGHT)
            holder.setLayout(row(number, field))
            self._grid.addWidget(holder, *divmod(label, FIELDS_ACROSS))
            QWidget.setTabOrder(self.classes[-1] if self.classes else self.writer, field)
            self.classes.append(field)
            self._holders.append(holder)
        line_height = self.classes[0].sizeHint().height() + theme.px(FIELD_GAP + 2)
        self._fields.setMaximumHeight(math.ceil(count / FIELDS_ACROSS) * line_height)

    def refresh(self) -> None:
        collection = self.datasets.shown
        is_own, writers = collection.key != mnist.KEY, {*collection.writers.tolist()}
        self.means.show_classes(collection.classes)
        self.name.setText(collection.name)
        self.writer.setPlaceholderText("several" if len(writers) > 1 else "")
        self.writer.setText(writers.pop() if len(writers) == 1 else "")
        self._show_fields(len(collection.classes))
        for field, name in zip(self.classes, collection.classes.names, strict=True):
            field.setText(name)
        self.are_digits.setChecked(collection.classes.are_digits)
        self.are_drawn.setChecked(collection.classes.are_drawn)
        for widget in (self.name, self.writer, *self.classes, self.are_drawn, self.transpose):
            widget.setEnabled(is_own)
        self.are_digits.setEnabled(is_own and len(collection.classes) == CLASSES)
        credit = "MNIST is by LeCun, Cortes and Burges (CC BY-SA 3.0), and cannot be changed."
        self.note.setText("" if is_own else credit)

    def _rename(self) -> None:
        if self.name.isModified():
            self.put(replace(self.datasets.shown, name=self.name.text()), "renaming the set")

    def _tag(self) -> None:
        if self.writer.isModified():
            collection, name = self.datasets.shown, self.writer.text().strip()
            everyone = np.arange(len(collection))
            self.put(collection.with_values("writers", everyone, name), "tagging the set")

    def _name_classes(self) -> None:
        collection = self.datasets.shown
        names = [field.text().strip() or str(label) for label, field in enumerate(self.classes)]
        if len(names) != len(collection.classes):  # the fields are still another set's
            return
        try:
            classes = Classes(
                tuple(names), self.are_digits.isChecked(), collection.classes.are_drawn
            )
        except InputError as error:
            self.workspace.failed.emit(str(error))
            self.refresh()
            return
        if classes != collection.classes:
            self.put(replace(collection, classes=classes), "naming the classes")

    def _set_drawn(self, on: bool) -> None:
        collection = self.datasets.shown
        if on:
            self.workspace.transfer.mark_as_drawn(collection)
        else:
            classes = collection.classes.switched(None, False)
            self.put(replace(collection, classes=classes), "marking the images as not drawings")
        self.refresh()

    def _transpose(self) -> None:
        self.put(self.datasets.shown.transposed(), "transposing")
