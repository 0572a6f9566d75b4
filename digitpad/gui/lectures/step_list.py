"""A lecture's steps as a list, which can be searched and put in order by dragging."""

import re

from PySide6.QtCore import QModelIndex, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from digitpad.gui import theme
from digitpad.gui.widgets import icons
from digitpad.gui.widgets.basic import plain_tip
from digitpad.gui.widgets.listening import listen
from digitpad.lectures import built_in
from digitpad.lectures.step import LessonCall, Question, Step
from digitpad.state.workspace import Workspace

KINDS = {
    "slide": "Slide",
    "lesson": "Lesson",
    "pdf": "Page of a PDF",
    "question": "Question",
    "view": "Bookmark",
}
MOST_FOUND = 200


def _folded(text: str) -> str:
    """So that an American spelling finds the British one."""
    return text.casefold().replace("iz", "is").replace("neighbour", "neighbor")


def _has_all(words: list[str], text: str) -> bool:
    """Each must begin a word of the text, with or without its hyphens."""
    both = _folded(f"{text} {text.replace('-', '')}")
    return all(re.search(rf"(?<!\w){re.escape(word)}", both) for word in words)


def _words_of(step: Step) -> str:
    words = [step.title, step.text, step.notes]
    if isinstance(call := step.content, LessonCall):
        words += [call.lesson.name, call.lesson.full_title, call.lesson.intro]
    elif isinstance(step.content, Question):
        words += [choice.text for choice in step.content.choices]
    return " ".join(words)


class StepList(QListWidget):
    dragged = Signal(list, int)  # the steps' places, and the place that they were dropped before

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._lectures, self._player = workspace.lectures, workspace.lecture_player
        self._query = ""
        self._listed: list[tuple[str, int]] = []  # each row's lecture and place
        self._shown: object = None
        self._icons = {kind: icons.icon(kind) for kind in KINDS}
        self.setAccessibleName("Steps")
        self.setIconSize(QSize(18, 18) * theme.ZOOM)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.currentRowChanged.connect(self._choose)
        listen(self, self._player.moved, self.refresh)

    @property
    def selected_places(self) -> list[int]:
        """In the lecture on show."""
        rows = sorted(index.row() for index in self.selectedIndexes())
        places = [self._listed[row][1] for row in rows if self._listed[row][0] == self._player.key]
        return places or ([self._player.index] if self._player.steps else [])

    def search(self, query: str) -> None:
        self._query = query.strip()
        self.setDragEnabled(not self._query)
        self.refresh()

    def _found(self) -> list[tuple[str, int]]:
        """In every lecture. Those that have it in their titles come first."""
        words, ranked = _folded(self._query).split(), []
        for key in dict.fromkeys([self._player.key, *self._lectures.keys]):
            for place, step in enumerate(self._lectures[key].steps):
                if _has_all(words, _words_of(step)):
                    in_title = _has_all(words, step.title)
                    ranked.append((not in_title, key != built_in.ALL_LESSONS, key, place))
        ranked.sort(key=lambda found: found[:2])
        return [(key, place) for *_, key, place in ranked[:MOST_FOUND]]

    def refresh(self) -> None:
        player = self._player
        shown = (self._query, self._lectures.own) if self._query else ("", player.lecture)
        with QSignalBlocker(self):
            if shown != self._shown:
                self._shown = shown
                self._fill()
            here = player.key, player.index
            if here not in self._listed:
                self.setCurrentIndex(QModelIndex())
            elif self.currentRow() != self._listed.index(here):
                self.clearSelection()
                self.setCurrentRow(self._listed.index(here))

    def _fill(self) -> None:
        in_order = [(self._player.key, place) for place in range(len(self._player.steps))]
        self._listed = self._found() if self._query else in_order
        scrolled, titles = self.verticalScrollBar().value(), self._lectures.titles
        self.clear()
        for key, place in self._listed:
            step = self._lectures[key].steps[place]
            number = str(place + 1).rjust(2, "\N{FIGURE SPACE}")
            text = f"{step.title}\n{titles[key]}, step {place + 1}" if self._query else ""
            item = QListWidgetItem(self._icons[step.kind], text or f"{number}  {step.title}")
            item.setToolTip(plain_tip(f"{KINDS[step.kind]}: {step.title} {step.problem}"))
            if step.problem:
                item.setText(f"{item.text()} (has a mistake)")
                item.setForeground(QColor(theme.ERROR))
            self.addItem(item)
        if self._query and not self._listed:
            self.addItem("No step or lesson has those words.")
            self.item(0).setFlags(Qt.ItemFlag.NoItemFlags)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(0 if self._query else scrolled)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def _choose(self, row: int) -> None:
        if 0 <= row < len(self._listed):
            key, place = self._listed[row]
            self._player.jump_to(place, key)

    def dropEvent(self, event: QDropEvent) -> None:
        """The lecture is changed, and the list follows it, so Qt must move nothing itself."""
        point = event.position().toPoint()
        target = self.indexAt(point)
        is_below = point.y() > self.visualRect(target).center().y()
        before = target.row() + is_below if target.isValid() else self.count()
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.setState(QAbstractItemView.State.NoState)
        self.viewport().update()
        self.dragged.emit(self.selected_places, before)
