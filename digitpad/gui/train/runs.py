"""The table of runs, and what can be done with the chosen one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QApplication, QToolBar, QToolButton, QWidget

from digitpad.gui import theme
from digitpad.gui.train.run_table import RunTable
from digitpad.gui.widgets import icons
from digitpad.gui.widgets.basic import Label, column
from digitpad.gui.widgets.chores import Chores
from digitpad.gui.widgets.painter import CENTRE
from digitpad.models.repeat import command_for
from digitpad.project.logbook import Page
from digitpad.project.workspace import Workspace


class RunsView(QWidget):
    duplicated = Signal(object)  # a run's entry, whose settings the form should take

    def __init__(self, workspace: Workspace, chores: Chores) -> None:
        super().__init__()
        self._workspace, self._logbook, self._chores = workspace, workspace.shelf.logbook, chores
        self._newest: Page | None = None
        self.table = RunTable(workspace.shelf)
        self.table.selectionModel().currentRowChanged.connect(self._choose)
        self.table.doubleClicked.connect(lambda: self.commands["Use"].trigger())
        self.table.itemDelegate().closeEditor.connect(lambda *_: self._refresh_soon())
        self.hint = Label("Every model that you train is listed here.", 16, colour=theme.MUTED)
        self.hint.setAlignment(CENTRE)
        self.tools = QToolBar()
        more = self.tools.findChild(QToolButton)  # for the commands that a narrow window hides
        assert more
        more.setIcon(icons.icon("more"))
        more.setAccessibleName("More commands")
        self.commands: dict[str, QAction] = {}
        self._add("Use", "Make this run its kind's model on the pad.", self._use)
        self._add("Duplicate", "Put its settings in the form, to change.", self._duplicate)
        self._add("Train further", "As many epochs again, from its weights.", self._go_on)
        self._add("Copy as command", "Copy the command line that repeats it.", self._copy)
        self._add("Rename", "Give this run a name of your own (F2).", self._rename)
        self._add("Delete", "Take this run out of the list.", workspace.delete)
        self.undo = self.tools.addAction("Undo", self._undo)
        self.undo.setToolTip("Bring back the run that was deleted last.")
        self.setLayout(column(self.tools, (self.table, 1), (self.hint, 1), gap=2))
        self._logbook.changed.connect(self._refresh_soon)
        workspace.shelf.changed.connect(self._refresh_soon)

    def _add(self, text: str, tip: str, do: Callable[[Page], object]) -> None:
        def act() -> None:
            with self._workspace.showing_refusals():
                if self.table.chosen in self._logbook.pages:
                    do(self.table.chosen)

        self.commands[text] = self.tools.addAction(text, act)
        self.commands[text].setToolTip(tip)

    def _use(self, page: Page) -> None:
        if not page.entry.in_training:
            self._workspace.use(page.entry)
        self._workspace.shelf.select(page.entry.kind)

    def _duplicate(self, page: Page) -> None:
        self._workspace.shelf.select(page.entry.kind)
        self.duplicated.emit(page.entry)
        settings = page.entry.run.model.settings
        but = " without its stops and changes by hand" * (settings != settings.afresh())
        self._workspace.told.emit(f"The form has the settings of {page.name}{but}.")

    def _go_on(self, page: Page) -> None:
        self._workspace.trainer.train_further(page)
        self._workspace.shelf.select(page.entry.kind)

    def _copy(self, page: Page) -> None:
        command, roll = command_for(page.entry.run, page.entry.roll), page.entry.roll
        is_in_a_file = not roll or Path(roll.arguments[1]).is_absolute()
        first = "" if is_in_a_file else "Save the set under that name, from the Data tab. "
        QApplication.clipboard().setText(command)
        self._workspace.told.emit(f"{first}Copied: {command}")

    def _rename(self, page: Page) -> None:
        self.table.edit(self.table.cells.index(self.table.pages.index(page), 0))

    def _undo(self) -> None:
        self.table.chosen = self._workspace.undo_delete()
        self._refresh()

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.table.chosen = self.table.pages[index.row()]
            self._refresh_soon()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh_soon(self, *_: object) -> None:
        if self.isVisible():
            self.undo.setEnabled(bool(self._logbook.deleted))
            self._chores.add(self, self._refresh)

    def _refresh(self) -> None:
        pages = self._logbook.pages
        if pages and (self._newest is None or pages[-1].number > self._newest.number):
            self.table.chosen = self._newest = pages[-1]
        self.table.refresh()
        self.table.setVisible(bool(pages))
        self.hint.setVisible(not pages)
        for action in self.commands.values():
            action.setEnabled(bool(pages))
        self.undo.setEnabled(bool(self._logbook.deleted))
