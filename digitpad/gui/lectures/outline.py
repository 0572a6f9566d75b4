"""The left side of the Lessons tab: which lecture, its steps, and editing them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedLayout, QWidget

from digitpad.gui.lectures.adding import Adding
from digitpad.gui.lectures.lecture_menu import fill_lecture_menu
from digitpad.gui.lectures.notes import FoldedNotes
from digitpad.gui.lectures.step_editor import StepEditor
from digitpad.gui.lectures.step_list import StepList
from digitpad.gui.widgets.basic import Button, column, row, text_field
from digitpad.gui.widgets.choices import Picker
from digitpad.gui.widgets.listening import listen
from digitpad.state.workspace import Workspace


class Outline(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._player = workspace, workspace.lecture_player
        self._editor = editor = workspace.lecture_editor
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.adding = Adding(workspace, self)
        self.picker = Picker("Lecture", "Choose a lecture.")
        self.picker.picked.connect(self._player.open)
        self.more = Button("Lecture", "Start, open, save or print a lecture.")
        self.more.setMenu(lecture_menu := QMenu(self))
        lecture_menu.aboutToShow.connect(partial(fill_lecture_menu, lecture_menu, workspace, self))
        self.search = text_field("Search", "Find a topic in every lecture and lesson.", 100)
        self.search.setPlaceholderText("Search")
        self.search.setClearButtonEnabled(True)
        self.steps = StepList(workspace)
        self.search.textChanged.connect(self.steps.search)
        self.search.returnPressed.connect(lambda: self.steps.setCurrentRow(0))
        self.steps.dragged.connect(lambda *where: self._do(partial(editor.move, *where)))
        self.steps.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.steps.customContextMenuRequested.connect(self._pop_up)
        self.add = Button("Add", "Add a step after this one.")
        self.add.setMenu(add_menu := QMenu(self))
        self.adding.fill(add_menu)
        self.edit = Button("Edit", "Edit this step. A right click on a step moves or deletes it.")
        self.edit.clicked.connect(lambda: self._do(editor.begin_typing))
        self.step_editor = StepEditor(workspace, self.adding)
        listing = QWidget()
        top = row((self.picker, 1), self.more, gap=6)
        tools = row((self.search, 1), self.add, self.edit, gap=6)
        self.notes = FoldedNotes(
            workspace, 13, 84
        )  # of a lesson, which leaves no room for them under it
        listing.setLayout(column(top, tools, (self.steps, 1), self.notes, gap=6))
        self._pages = QStackedLayout(self)
        for page in (listing, self.step_editor):
            self._pages.addWidget(page)
        for signal in (self._player.moved, workspace.lectures.changed, editor.typing_changed):
            listen(self, signal, lambda *_: self._refresh())

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _do(self, edit: Callable[[], object]) -> None:
        with self._workspace.showing_refusals():
            edit()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self.picker.offer(self._workspace.lectures.titles, self._player.key)
        self.steps.refresh()
        step = self._player.step
        self.notes.show_notes(step.notes)
        self.notes.setVisible(step.kind == "lesson" and bool(step.notes))
        self.edit.setEnabled(bool(self._player.steps))
        page = 0 if self._editor.typed is None else 1
        if page != self._pages.currentIndex():
            self._pages.setCurrentIndex(page)
            (self.step_editor.field if page else self.steps).setFocus()

    def step_menu(self) -> QMenu:
        places, editor, menu = self.steps.selected_places, self._editor, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if places:
            edits: dict[str, Callable[[], object]] = {
                "&Edit": editor.begin_typing,
                "Move &up": partial(editor.move, places, places[0] - 1),
                "Move &down": partial(editor.move, places, places[-1] + 2),
                "&Add this to my lecture": editor.add_step_on_show,
                "De&lete": partial(editor.delete, places),
            }
            for text, edit in edits.items():
                menu.addAction(text, partial(self._do, edit))
        return menu

    def _pop_up(self, point: QPoint) -> None:
        self.step_menu().popup(self.steps.viewport().mapToGlobal(point))
