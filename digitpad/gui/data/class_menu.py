"""Adding, renaming, merging and removing the classes of the collection."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from digitpad.data.classes import LONGEST_NAME
from digitpad.gui.widgets.basic import Button, plain_caption
from digitpad.gui.widgets.dialogs import ask_for_text
from digitpad.state import class_edits
from digitpad.state.workspace import Workspace

NAMES_QUESTION = "What will you draw? Name two or more classes, separated by commas."


def ask_for_new_classes(parent: QWidget, workspace: Workspace, then: Callable[[], None]) -> None:
    def begin(typed: str) -> None:
        class_edits.begin_collection(workspace.datasets, typed)
        then()

    ask_for_text(parent, "New collection", NAMES_QUESTION, begin, hint="cat, house, star")


class ClassMenu(Button):
    def __init__(self, workspace: Workspace, chosen: Callable[[], int]) -> None:
        """`chosen` gives the label that is being asked for."""
        super().__init__(
            "Classes",
            "Add, rename, merge or remove a class, or start a collection with other classes.",
        )
        self._workspace, self._datasets, self._chosen = workspace, workspace.datasets, chosen
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)

    def _fill(self) -> None:
        menu, classes, label = self._menu, self._datasets.collecting.classes, self._chosen()
        name = plain_caption(classes[label])
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        menu.addAction("Add a class…", self._ask_to_add)
        menu.addAction(f"Rename “{name}”…", partial(self._ask_to_rename, label))
        merge = menu.addMenu(f"Merge “{name}” into")
        merge.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for other, text in enumerate(classes):
            if other != label:
                merge.addAction(plain_caption(text), partial(self._remove, label, other))
        menu.addAction(f"Remove “{name}”", partial(self._remove, label, None))
        menu.addSeparator()
        new = partial(ask_for_new_classes, self, self._workspace, lambda: None)
        menu.addAction("New collection with other classes…", new)

    def _ask_to_add(self) -> None:
        add = partial(class_edits.add_class, self._datasets)
        ask_for_text(self, "Add a class", "Name of the new class:", add, longest=LONGEST_NAME)

    def _ask_to_rename(self, label: int) -> None:
        rename = partial(class_edits.rename_class, self._datasets, label)
        name = self._datasets.collecting.classes[label]
        ask_for_text(self, "Rename", "New name of the class:", rename, name, longest=LONGEST_NAME)

    def _remove(self, label: int, successor: int | None) -> None:
        with self._workspace.showing_refusals():
            news = class_edits.remove_class(self._datasets, label, successor)
            self._workspace.told.emit(f"{news} Edit > Undo reverses this.")
