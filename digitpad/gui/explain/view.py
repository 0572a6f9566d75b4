"""What the views of a model's inside share."""

from typing import Generic, TypeVar

from digitpad.data.classes import Classes
from digitpad.gui import theme
from digitpad.gui.widgets.figure import Figure
from digitpad.gui.widgets.painter import Painter
from digitpad.models.insides import Inside
from digitpad.state.workspace import Workspace

Shown = TypeVar("Shown", bound=Inside)


class InsideView(Figure, Generic[Shown]):
    SIZE = (808, 500)

    def __init__(self, name: str, workspace: Workspace) -> None:
        super().__init__(name)
        self.workspace = workspace
        self.inside: Shown | None = None

    @property
    def colour(self) -> str:
        return theme.model_colour(self.workspace.models.selected)

    @property
    def classes(self) -> Classes:
        return self.workspace.classes

    def show_inside(self, inside: Shown) -> None:
        self.inside = inside
        self.update()

    def paint(self, painter: Painter) -> None:
        if self.inside:
            self.paint_inside(painter, self.inside)

    def paint_inside(self, painter: Painter, inside: Shown) -> None:
        raise NotImplementedError
