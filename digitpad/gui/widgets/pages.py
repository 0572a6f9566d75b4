"""Views of which one is on show, each made when it is first needed."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget


class Pages(QStackedWidget):
    def __init__(self, makers: dict[str, Callable[[], QWidget]]) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._makers = makers
        self._made: dict[str, QWidget] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._made:
            self._made[name] = self._makers[name]()
            self.addWidget(self._made[name])
        return self._made[name]

    def open(self, name: str) -> None:
        self.setCurrentWidget(self[name])
