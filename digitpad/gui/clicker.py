"""Moving through a lecture from anywhere in the window, and adding the view on show to one."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt

from digitpad.gui.presenting import Presenting
from digitpad.gui.tabs import Tabs
from digitpad.ink.drawing import Drawing
from digitpad.lectures.bookmark import Bookmark
from digitpad.lectures.step import live_block
from digitpad.state.pad import Pad
from digitpad.state.workspace import Workspace

TURNING_KEYS: dict[int, int] = {Qt.Key.Key_Right: 1, Qt.Key.Key_Space: 1, Qt.Key.Key_Left: -1}


class _PadState(NamedTuple):
    drawing: Drawing
    origin: str
    normalise: bool
    as_number: bool

    @classmethod
    def of(cls, pad: Pad) -> "_PadState":
        return cls(pad.drawing, pad.origin, pad.normalise, pad.as_number)


class Clicker:
    def __init__(
        self, workspace: Workspace, presenting: Presenting, tabs: Callable[[], Tabs]
    ) -> None:
        """The window's tabs are replaced whenever the theme changes."""
        self._workspace, self._player = workspace, workspace.lecture_player
        self._presenting, self._tabs = presenting, tabs
        self._borrowed: tuple[_PadState, _PadState] | None = None  # before and after a bookmark
        self._player.moved.connect(self._give_back_the_pad)
        presenting.action.toggled.connect(self._begin_presenting)

    @property
    def _is_on_show(self) -> bool:
        return self._tabs().name == "lessons" or self._presenting.shows_bookmark

    def take_key(self, key: int) -> None:
        """One that no control wanted. Some clickers send the arrow keys."""
        if key in TURNING_KEYS and self._is_on_show:
            self.turn(TURNING_KEYS[key])

    def turn(self, direction: int) -> None:
        """From another tab, it first brings the lecture back."""
        player, step = self._player, self._player.step
        is_on_show = self._is_on_show
        if is_on_show and direction > 0:
            player.forward()
        elif is_on_show:
            player.back()
        if not is_on_show or player.step is not step:
            self.show_step()

    def show_step(self) -> None:
        if isinstance(bookmark := self._player.step.content, Bookmark):
            self._open(bookmark)
        else:
            self._tabs().open("lessons")

    def _begin_presenting(self, on: bool) -> None:
        if on and self._tabs().name == "lessons":
            self._workspace.lecture_editor.end_typing()
            self.show_step()

    def _open(self, bookmark: Bookmark) -> None:
        from digitpad.gui.lectures.bookmarks import show_bookmark

        player = self._player
        player.begin()
        self._workspace.lesson_player.works_unwatched = True  # so that its work is not cancelled
        self._give_back_the_pad()
        before = _PadState.of(self._workspace.pad)
        remark = show_bookmark(bookmark, self._workspace, self._tabs())
        self._borrowed = before, _PadState.of(self._workspace.pad)
        self._presenting.shows_bookmark = True
        self._presenting.arrange()
        self._tabs().window().setFocus()  # or the arrow keys would go to a control
        place = f"Step {player.index + 1} of {len(player.steps)}: {player.step.title.rstrip('.')}."
        self._workspace.told.emit(
            remark or ("" if self._presenting.is_on else f"{place} Page Down goes on.")
        )

    def _give_back_the_pad(self) -> None:
        """A bookmark's drawing goes with it, unless someone has drawn since."""
        borrowed, self._borrowed, pad = self._borrowed, None, self._workspace.pad
        if borrowed and borrowed[0] != borrowed[1] == _PadState.of(pad):
            drawing, origin, pad.normalise, pad.as_number = borrowed[0]
            if drawing is not pad.drawing:
                pad.replace_all(drawing, origin)
            pad.changed.emit()

    def toggle_answer(self) -> None:
        if self._tabs().name == "lessons":
            self._player.toggle_answer()

    def add_to_my_lecture(self) -> None:
        from digitpad.gui.lectures.bookmarks import bookmark_of

        editor, tabs = self._workspace.lecture_editor, self._tabs()
        with self._workspace.showing_refusals():
            if tabs.name == "lessons":
                editor.add_step_on_show()
            else:
                editor.add_to_mine(live_block(bookmark_of(self._workspace, tabs).command))
