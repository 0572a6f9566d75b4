"""What the views of a model's inside share."""

from typing import Generic, TypeVar

from digitpad.data.classes import DIGITS, Classes
from digitpad.gui import theme
from digitpad.gui.widgets.classes import classes_for
from digitpad.gui.widgets.figure import Figure
from digitpad.models.insides import Inside
from digitpad.state.workspace import Workspace

Shown = TypeVar("Shown", bound=Inside)


class InsideView(Figure, Generic[Shown]):
    def __init__(self, name: str, workspace: Workspace) -> None:
        super().__init__(name)
        self.workspace = workspace
        self.inside: Shown | None = None
        self.classes: Classes = DIGITS

    @property
    def colour(self) -> str:
        return theme.model_colour(self.workspace.models.selected)

    def show_inside(self, inside: Shown) -> None:
        self.inside = inside
        self.classes = classes_for(self.workspace, len(inside.probabilities))
        self.refresh()

    def refresh(self) -> None:
        if self.inside:
            self.fill(self.inside)

    def fill(self, inside: Shown) -> None:
        raise NotImplementedError

    def drawing_caption(self, inside: Shown, usual: str = "drawing") -> str:
        if inside.x.any():
            return usual
        return "Draw a digit" if self.classes.are_digits else "Draw something"
