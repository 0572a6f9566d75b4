"""Changing a lecture in the window. A built-in lecture is copied first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from psygnal import Signal

from digitpad.errors import counted
from digitpad.lectures.lecture import Lecture
from digitpad.lectures.step import LessonCall
from digitpad.state.lecture_list import LectureList
from digitpad.state.lecture_player import LecturePlayer
from digitpad.state.lesson_player import LessonPlayer

FIRST_STEP = "# My lecture"
BLANK_STEP = "#"  # a step with no text at all would vanish while it is being typed

# It gives a lecture any new files, and returns it with the sources of the new steps.
Maker = Callable[[Lecture], tuple[Lecture, Sequence[str]]]


@dataclass
class _Typing:
    """A step that is being typed. Its neighbours stay as they were, whatever it holds meanwhile."""

    key: str
    text: str  # of the whole lecture, as the typing left it
    before: list[str]
    after: list[str]
    source: str
    applied: str  # the source that the lecture has
    is_recorded: bool = False  # all of the typing is one change for Undo


class LectureEditor:
    typing_changed = Signal()  # it began or ended
    told = Signal(str)

    def __init__(self, lectures: LectureList, player: LecturePlayer, lessons: LessonPlayer) -> None:
        self._lectures, self._player, self._lessons = lectures, player, lessons
        self._typing: _Typing | None = None
        self._is_applying = False
        self._last_own = ""  # the key of the user's lecture that was on show last
        player.moved.connect(self._follow_player)

    @property
    def is_own(self) -> bool:
        return self._lectures.get(self._player.key) is not None

    @property
    def typed(self) -> str | None:
        """None unless a step is being typed."""
        return self._typing.source if self._typing else None

    @property
    def source_as_set(self) -> str:
        """Of the step on show, with a lesson's controls as they are now."""
        from digitpad.lectures.commands import lesson_command

        step = self._player.step
        if isinstance(call := step.content, LessonCall) and call.values != self._lessons.values:
            return step.with_command(lesson_command(call.lesson, self._lessons.values))
        return step.source

    def _follow_player(self) -> None:
        if self.is_own:
            self._last_own = self._player.key
        player, typing = self._player, self._typing
        if typing and not self._is_applying:
            here = player.key, player.index, player.lecture.text
            if here != (typing.key, len(typing.before), typing.text):
                self.end_typing()

    def _own(self) -> Lecture:
        return self._player.lecture if self.is_own else self._player.lecture.copy()

    def _show(self, lecture: Lecture, index: int, what: str | None) -> None:
        is_copy = not self._lectures.get(lecture.key) and not self.is_own
        self._lectures.put(lecture, what)
        self._player.go_to(index, lecture.key)
        if is_copy and len(lecture.steps) > 1:
            self.told.emit("This is now your own copy. The built-in lecture is unchanged.")

    def new_lecture(self) -> None:
        self._show(Lecture("").with_sources([FIRST_STEP]), 0, "starting a lecture")
        self.begin_typing()

    def add(self, make: Maker) -> None:
        """After the step on show."""
        lecture, sources = make(self._own())
        place, old = min(self._player.index + 1, len(lecture.steps)), lecture.sources
        self._show(
            lecture.with_sources([*old[:place], *sources, *old[place:]]), place, "adding a step"
        )

    def add_step_on_show(self) -> None:
        """A lesson is added with its controls as they are now."""
        if self._player.steps:
            self.add_to_mine(self.source_as_set)

    def add_to_mine(self, source: str) -> None:
        """To the user's lecture that was on show last, while another may stay on show."""
        self.end_typing()
        mine = self._lectures.get(self._last_own) or next(reversed(self._lectures.own), None)
        lecture = mine or Lecture("").with_sources([FIRST_STEP])
        place, old = (
            min(self._player.place_in(lecture.key) + 1, len(lecture.steps)),
            lecture.sources,
        )
        lecture = lecture.with_sources([*old[:place], source, *old[place:]])
        self._lectures.put(lecture, "adding a step")
        self._player.set_place(lecture.key, place)
        self._last_own = lecture.key
        self.told.emit(f"Added as step {place + 1} of “{lecture.title}”, in the Lessons tab.")

    def delete(self, places: Sequence[int]) -> None:
        lecture, what = self._own(), counted(len(places), "step")
        kept = [source for place, source in enumerate(lecture.sources) if place not in places]
        edited = lecture.with_sources(kept).without_unused_files()
        self._show(edited, min(places), f"deleting {what}")
        self.told.emit(f"Deleted {what}. Edit > Undo brings {'them' if places[1:] else 'it'} back.")

    def move(self, places: Sequence[int], before: int) -> None:
        """Put those steps in front of the one that is now at `before`."""
        lecture = self._own()
        others = [place for place in range(len(lecture.steps)) if place not in places]
        first = sum(place < before for place in others)
        order = [*others[:first], *sorted(places), *others[first:]]
        if order != sorted(order):
            moved = lecture.with_sources([lecture.sources[place] for place in order])
            self._show(moved, first, "moving a step")

    def remove_lecture(self) -> None:
        title = self._player.lecture.title
        self._lectures.remove(self._player.key)
        self.told.emit(f"Removed “{title}” from the project. Edit > Undo brings it back.")

    def begin_typing(self) -> None:
        self.end_typing()
        source, index = self.source_as_set, self._player.index
        if not self.is_own:
            self._show(self._own(), index, "copying a lecture")
        lecture, sources = self._player.lecture, self._player.lecture.sources
        before, after = sources[:index], sources[index + 1 :]
        self._typing = _Typing(lecture.key, lecture.text, before, after, source, sources[index])
        self.apply_typing()
        self.typing_changed.emit()

    def note_typing(self, source: str) -> None:
        if self._typing:
            self._typing.source = source

    def apply_typing(self) -> None:
        if (typing := self._typing) and typing.source != typing.applied:
            self._is_applying = True
            try:
                self._put_typed(typing, self._lectures[typing.key])
                self._player.go_to(len(typing.before), typing.key)
            finally:
                self._is_applying = False

    def _put_typed(self, typing: _Typing, lecture: Lecture) -> None:
        source = typing.source.strip("\n") if typing.source.strip() else BLANK_STEP
        lecture = lecture.with_sources([*typing.before, source, *typing.after])
        self._lectures.put(lecture, None if typing.is_recorded else "editing a step")
        typing.text, typing.applied, typing.is_recorded = lecture.text, typing.source, True

    def add_to_typed(self, make: Maker) -> None:
        assert self._typing
        lecture, sources = make(self._lectures[self._typing.key])
        self._lectures.put(lecture, None)
        self._typing.source = "\n\n".join([self._typing.source.rstrip(), *sources])
        self.apply_typing()
        self.typing_changed.emit()

    def end_typing(self) -> None:
        if typing := self._typing:
            self._typing, lecture = None, self._lectures.get(typing.key)
            if lecture and lecture.text == typing.text and typing.source != typing.applied:
                self._put_typed(typing, lecture)
            self.typing_changed.emit()
