"""Which classes a view shows, and what it calls them."""

import numpy as np

from digitpad.data.classes import Classes
from digitpad.gui.widgets.tile import Tile
from digitpad.state.workspace import Workspace

MOST_SHOWN = 10
MOST_WITH_LONG_NAMES, LONG_NAME = 6, 6


def classes_for(workspace: Workspace, count: int) -> Classes:
    """For a moment after the selection changes, a result can be another model's."""
    classes = workspace.classes
    if len(classes) == count:
        return classes
    return Classes(tuple(str(label) for label in range(count)), are_digits=False)


def labels_shown(importance: np.ndarray, *required: int, most: int = MOST_SHOWN) -> list[int]:
    """All the labels, or the most important if there are too many. They stay in their order."""
    ranked = np.argsort(-importance, kind="stable").tolist()
    return sorted(list(dict.fromkeys([*required, *ranked]))[:most])


def most_columns(classes: Classes) -> int:
    """If some classes must be left out anyway, long names get wider columns."""
    if len(classes) > MOST_SHOWN and max(map(len, classes.names)) >= LONG_NAME:
        return MOST_WITH_LONG_NAMES
    return MOST_SHOWN


def class_heading(classes: Classes, label: int, size: int = 19) -> Tile:
    name = classes[label]
    return Tile(name, 14 if classes.are_named else size, bold=True, tip=name)
