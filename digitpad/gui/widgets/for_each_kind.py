"""A view for each model, as students' files are opened and closed."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QBoxLayout, QWidget

from digitpad.gui.widgets.listening import discard

View = TypeVar("View", bound=QWidget)


def match_views(
    views: dict[str, View], kinds: Sequence[str], make: Callable[[str], View], layout: QBoxLayout
) -> None:
    for kind in views.keys() - {*kinds}:
        discard(views.pop(kind))
    for kind in kinds:
        if kind not in views:
            views[kind] = make(kind)
            layout.addWidget(views[kind], 1)
