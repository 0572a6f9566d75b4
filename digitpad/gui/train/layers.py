"""A row for each layer, for the settings that have a value for each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QToolButton, QWidget

from digitpad.gui import theme
from digitpad.gui.train.fields import Field, field_for, show_value, value_of
from digitpad.gui.widgets.basic import Label, column, row
from digitpad.models.specs import Spec


class Layers(QWidget):
    edited = Signal()

    def __init__(self, specs: dict[str, Spec]) -> None:
        super().__init__()
        self._specs = specs
        self.fields: list[dict[str, Field]] = []
        self.removers: list[QToolButton] = []
        self._holders: list[QWidget] = []
        self.add = QPushButton("+ Add a layer")
        self.add.setFlat(True)
        self.add.setToolTip("Add a hidden layer like the last one.")
        self.add.clicked.connect(partial(self._change, lambda values: [*values, values[-1]]))
        self._rows = column(gap=4)
        self.setLayout(column(self._rows, self.add, gap=0))

    def values(self, name: str) -> list[object]:
        return [value_of(fields[name]) for fields in self.fields]

    def fill(self, values: dict[str, list[object]]) -> None:
        """A single value goes to every layer."""
        count = max(map(len, values.values()))
        while len(self.fields) > count:
            del self.fields[-1], self.removers[-1]
            holder = self._holders.pop()
            holder.hide()
            holder.deleteLater()
        while len(self.fields) < count:
            self._add_row(len(self.fields))
        for layer, fields in enumerate(self.fields):
            for name, field in fields.items():
                show_value(field, values[name][layer % len(values[name])])
        self.removers[0].setEnabled(count > 1)
        self.add.setEnabled(count < min(spec.most for spec in self._specs.values()))

    def _add_row(self, layer: int) -> None:
        fields = {name: field_for(spec, self.edited.emit) for name, spec in self._specs.items()}
        remove, holder = QToolButton(), QWidget()
        remove.setText("×")
        remove.setStyleSheet("QToolButton { padding: 0; }")
        remove.setFixedSize(theme.px(24), theme.px(24))
        remove.setAccessibleName(f"Remove layer {layer + 1}")
        remove.setToolTip("Remove this layer.")
        remove.clicked.connect(partial(self._change, lambda v: v[:layer] + v[layer + 1 :]))
        label = Label(f"Layer {layer + 1}")
        label.setFixedWidth(theme.px(58))
        stretched = [(field, 2 + place) for place, field in enumerate(fields.values())]
        holder.setLayout(row(label, *stretched, remove, gap=4))
        self._rows.addWidget(holder)
        self.fields.append(fields)
        self.removers.append(remove)
        self._holders.append(holder)

    def _change(self, change: Callable[[list[object]], list[object]], _: bool = False) -> None:
        self.fill({name: change(self.values(name)) for name in self._specs})
        self.edited.emit()
