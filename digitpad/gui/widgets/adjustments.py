"""The selected model's settings that can change with no training, such as k-NN's k."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Button, Label, row
from digitpad.gui.widgets.choices import Choices
from digitpad.gui.widgets.listening import listen
from digitpad.models.findings import adjustable
from digitpad.models.registry import KINDS
from digitpad.models.specs import Spec, as_text
from digitpad.state.active_models import ActiveModels


class Adjustments(QWidget):
    """Hidden while its kind is not the selected one."""

    def __init__(self, kind: str, models: ActiveModels) -> None:
        super().__init__()
        self._kind, self._models = kind, models
        self.controls: dict[str, QSlider | Choices] = {}
        self._readings: dict[str, Label] = {}
        self._row = row(gap=6)
        specs = KINDS[kind].settings_type.specs()
        for name, values in adjustable(KINDS[kind]).items():
            self._add(name, specs[name], values)
        self.reset = Button("Reset", "Restore the settings that the model was trained with.")
        self.reset.clicked.connect(lambda: models.adjust(kind))
        self._row.addWidget(self.reset)
        self.setLayout(self._row)
        listen(self, models.changed, lambda changed: self._refresh() if changed == kind else None)
        listen(self, models.selection_changed, lambda: self.setVisible(models.selected == kind))
        if models.selected != kind:
            self.hide()
        self._refresh()

    def _add(self, name: str, spec: Spec, values: Sequence[object]) -> None:
        def adjust(value: object) -> None:
            self._models.adjust(self._kind, **{name: value})

        label = Label(name, bold=True, tip=spec.help)
        self._row.addWidget(label)
        if isinstance(values, range):
            slider = self.controls[name] = QSlider(Qt.Orientation.Horizontal)
            slider.setRange(values[0], values[-1])
            slider.setPageStep(2)
            slider.setMinimumWidth(theme.px(100))
            slider.setToolTip(spec.help)
            slider.setAccessibleName(spec.label)
            slider.valueChanged.connect(adjust)
            label.setFont(theme.zoomed(theme.number_font(bold=True)))
            label.setMinimumWidth(theme.px(52))
            self._readings[name] = label
            self._row.addWidget(slider, 1)
        else:
            words = map(as_text, values)
            choices = Choices({word: (word.replace("inf", "∞"), spec.help) for word in words})
            choices.chosen.connect(adjust)
            self.controls[name] = choices
            self._row.addWidget(choices)
        self._row.addSpacing(theme.px(8))

    def _refresh(self) -> None:
        entry = self._models[self._kind]
        self.setEnabled(not entry.in_training)
        self.reset.setEnabled(entry is not entry.original)
        for name, control in self.controls.items():
            value = getattr(entry.run.model.settings, name)
            if isinstance(control, Choices):
                control.show_choice(as_text(value))
            else:
                self._readings[name].setText(f"{name} = {value}")
                with QSignalBlocker(control):
                    control.setValue(value)


def adjustments_for(models: ActiveModels) -> dict[str, Adjustments]:
    return {kind: Adjustments(kind, models) for kind, model in KINDS.items() if adjustable(model)}
