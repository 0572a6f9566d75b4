"""A slider over a list of values, with its reading beside it."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QProxyStyle, QSlider, QStyle, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Label, row


class _JumpToClick(QProxyStyle):
    def styleHint(self, hint: QStyle.StyleHint, *rest: Any, **named: Any) -> int:
        if hint == QStyle.StyleHint.SH_Slider_AbsoluteSetButtons:
            return int(Qt.MouseButton.LeftButton.value)
        return super().styleHint(hint, *rest, **named)


def slider(name: str, tip: str) -> QSlider:
    """A click on its track takes the handle there."""
    result = QSlider(Qt.Orientation.Horizontal)
    style = _JumpToClick("Fusion")
    style.setParent(result)
    result.setStyle(style)
    result.setAccessibleName(name)
    result.setToolTip(tip)
    result.setPageStep(2)
    result.setMinimumWidth(theme.px(60))
    return result


class ValueSlider(QWidget):
    moved = Signal(object)

    def __init__(
        self, name: str, tip: str, values: Sequence[Any], text: Callable[[Any], str]
    ) -> None:
        super().__init__()
        self._values, self._text = values, text
        self.slider, self.reading = slider(name, tip), Label(tip=tip)
        self.slider.setRange(0, len(values) - 1)
        self.slider.valueChanged.connect(self._move)
        self.set_zoom(theme.ZOOM)
        self.setLayout(row(self.reading, (self.slider, 1)))
        self.show_value(values[0])

    def set_zoom(self, zoom: float) -> None:
        font = theme.number_font(round(theme.TEXT_SIZE * zoom), True)
        self.reading.setFont(font)
        longest = max(map(self._text, self._values), key=len)
        self.reading.setFixedWidth(QFontMetrics(font).horizontalAdvance(longest) + 8)

    @property
    def value(self) -> Any:
        return self._values[self.slider.value()]

    def show_value(self, value: Any) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(self._values.index(value))
        self.reading.setText(self._text(value))

    def _move(self) -> None:
        self.reading.setText(self._text(self.value))
        self.moved.emit(self.value)
