"""A lesson's sliders and buttons."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import row
from digitpad.gui.widgets.choices import Choices
from digitpad.gui.widgets.slider import ValueSlider
from digitpad.lessons.lesson import Choice, Lesson, Slider, Values
from digitpad.models.specs import as_text


class Controls(QWidget):
    changed = Signal(object)

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.widgets: dict[str, ValueSlider | Choices] = {}
        layout = row(gap=16)
        for name, control in lesson.controls.items():
            if isinstance(control, Slider):
                slider = ValueSlider(name.title(), control.tip, control.values, control.reading)
                slider.moved.connect(partial(self._change, name))
                self.widgets[name] = slider
                layout.addWidget(slider, 1)
            elif isinstance(control, Choice):
                values = {as_text(value): value for value in control.values}
                choices = Choices(
                    {key: (control.values[value], control.tip) for key, value in values.items()}
                )
                choices.chosen.connect(partial(self._choose, name, values))
                self.widgets[name] = choices
                layout.addWidget(choices)
        self.setLayout(layout)

    def _choose(self, name: str, values: dict[str, Any], key: str) -> None:
        self._change(name, values[key])

    def _change(self, name: str, value: Any) -> None:
        self.changed.emit({name: value})

    def show_values(self, values: Values) -> None:
        for name, widget in self.widgets.items():
            if isinstance(widget, ValueSlider):
                widget.show_value(values[name])
            else:
                widget.show_choice(as_text(values[name]))

    def set_zoom(self, zoom: float) -> None:
        for widget in self.widgets.values():
            if isinstance(widget, ValueSlider):
                widget.set_zoom(zoom)
            else:
                for button in widget.buttons.values():
                    button.setFont(theme.font(round(theme.TEXT_SIZE * zoom)))
