"""The step on show, and going through a lecture with a clicker. Each step stays as it was left."""

from contextlib import suppress
from dataclasses import dataclass, field

from psygnal import Signal

from digitpad.errors import InputError
from digitpad.lectures import built_in
from digitpad.lectures.lecture import Lecture
from digitpad.lectures.step import LessonCall, Step
from digitpad.lessons.lesson import Lesson, Slider, Values
from digitpad.state.lecture_list import LectureList
from digitpad.state.lesson_player import LessonPlayer

LESSONS_AHEAD = 3  # while presenting, all that are left are computed
NO_STEP = Step("", title="Empty lecture", parts=("<p>Use Add to give this lecture a step.</p>",))


@dataclass
class _Left:
    """How a step was left."""

    values: Values = field(default_factory=dict)  # of a lesson's controls
    revealed: int = 0  # how many of its pauses have been passed


class LecturePlayer:
    moved = Signal()  # to another step, or the step was edited
    changed = Signal()  # how much of it is revealed

    def __init__(self, lectures: LectureList, lesson_player: LessonPlayer) -> None:
        self.key, self._index = built_in.KEYS[0], 0
        self._lectures, self._lessons = lectures, lesson_player
        self._left: dict[tuple[str, str, int], _Left] = {}
        self._places: dict[str, int] = {}  # where each lecture was left
        self._entered: Step | None = None
        self._state = _Left()
        self._is_presenting = False
        self.shows_notes = True
        lectures.changed.connect(self._follow_edit)
        lectures.restored.connect(self._show_restored)
        lesson_player.changed.connect(self._note_values)

    @property
    def lecture(self) -> Lecture:
        return self._lectures[self.key]

    @property
    def steps(self) -> list[Step]:
        return self.lecture.steps

    @property
    def place(self) -> int:
        """As it is saved. Unlike `index`, it does not need the lecture to be read."""
        return self._index

    @property
    def index(self) -> int:
        return max(0, min(self._index, len(self.steps) - 1))

    @property
    def step(self) -> Step:
        return self.steps[self.index] if self.steps else NO_STEP

    @property
    def next_step(self) -> Step | None:
        return next(iter(self.steps[self.index + 1 :]), None)

    @property
    def revealed(self) -> int:
        return min(self._state.revealed, self.step.pauses)

    def place_in(self, key: str) -> int:
        return self._index if key == self.key else self._places.get(key, 0)

    def set_place(self, key: str, index: int) -> None:
        if key == self.key:
            self.go_to(index)
        else:
            self._places[key] = index

    def _state_of(self, index: int) -> _Left:
        if not self.steps:
            return _Left()
        step = self.steps[index]
        twins = sum(each.source == step.source for each in self.steps[:index])
        values = step.content.values if isinstance(step.content, LessonCall) else {}
        return self._left.setdefault((self.key, step.source, twins), _Left(values))

    def _note_values(self) -> None:
        self._state.values = self._lessons.values

    def go_to(self, index: int, key: str = "", changes: Values | None = None) -> None:
        self._places[self.key] = self._index
        self.key, self._index = key or self.key, index
        self._index = self.index
        self._state = self._state_of(self._index)
        self._state.values = self._state.values | (changes or {})
        self._enter()

    def jump_to(self, index: int, key: str) -> None:
        """A lesson's controls are as they were left, but an answer is hidden again."""
        self.go_to(index, key)
        self.reveal(0)

    def open(self, key: str) -> None:
        self.go_to(self.place_in(key), key)

    def open_lesson(self, lesson: Lesson, changes: Values) -> None:
        """Among all the lessons, and from its beginning."""
        steps = self._lectures[built_in.ALL_LESSONS].steps
        calls = [step.content for step in steps]
        index = calls.index(LessonCall(lesson, {}))
        self._left.pop((built_in.ALL_LESSONS, steps[index].source, 0), None)
        self.go_to(index, built_in.ALL_LESSONS, changes)

    def _enter(self) -> None:
        step = self._entered = self.step
        lesson = step.content.lesson if isinstance(step.content, LessonCall) else None
        if (lesson, self._state.values) != (self._lessons.lesson, self._lessons.values):
            self._lessons.open(lesson, self._state.values)
        self.look_ahead()
        self.moved.emit()

    def set_presenting(self, on: bool) -> None:
        if on != self._is_presenting:
            self._is_presenting = on
            if self._entered:
                self.look_ahead()
            if on and self._entered and self.step.kind == "question":
                self.reveal(0)
            if on:
                self.show_notes(False)

    def show_notes(self, on: bool) -> None:
        self.shows_notes = on
        self.changed.emit()

    def look_ahead(self) -> None:
        """The next lesson comes first, then the one before, and then the later ones."""
        calls = {
            place: step.content
            for place, step in enumerate(self.steps)
            if isinstance(step.content, LessonCall)
        }
        later = [place for place in calls if place > self.index]
        earlier = [place for place in calls if place < self.index]
        places = (
            later[:1] + earlier[-1:] + later[1 : None if self._is_presenting else LESSONS_AHEAD]
        )
        self._lessons.look_ahead([(calls[n].lesson, self._state_of(n).values) for n in places])

    def _derivation(self, step: Step) -> list[object]:
        """The values that a clicker takes a lesson's `step` through."""
        if not isinstance(call := step.content, LessonCall):
            return []
        control = call.lesson.controls.get("step")
        values = [*control.values] if isinstance(control, Slider) else []
        return values[values.index(call.values["step"]) :] if values else []

    def _line_beside(self, offset: int) -> Values:
        """The change that shows the next line of a derivation, or the one before."""
        if lines := self._derivation(self.step):
            assert self._lessons.lesson
            control = self._lessons.lesson.controls["step"]
            assert isinstance(control, Slider)
            place = control.values.index(self._lessons.values["step"]) + offset
            if 0 <= place < len(control.values) and (offset > 0 or control.values[place] in lines):
                return {"step": control.values[place]}
        return {}

    @property
    def is_at_the_end(self) -> bool:
        return not (self.next_step or self._line_beside(1) or self.revealed < self.step.pauses)

    def forward(self) -> None:
        """A derivation's next line, then what a pause hides, and then the next step."""
        if line := self._line_beside(1):
            self._lessons.change(line)
            self.changed.emit()
        elif self.revealed < self.step.pauses:
            self.reveal(self.revealed + 1)
        elif self.next_step:
            self.go_to_start_of(self.index + 1)

    def back(self) -> None:
        if self.revealed:
            self.reveal(self.revealed - 1)
        elif line := self._line_beside(-1):
            self._lessons.change(line)
            self.changed.emit()
        elif self.index:
            self.go_to_end_of(self.index - 1)

    def go_to_start_of(self, index: int) -> None:
        """Its answer is hidden again, since it may have been seen in a rehearsal."""
        lines = self._derivation(self.steps[index])
        self._state_of(index).revealed = 0
        self.go_to(index, changes={"step": lines[0]} if lines else {})

    def go_to_end_of(self, index: int) -> None:
        lines = self._derivation(self.steps[index])
        self._state_of(index).revealed = self.steps[index].pauses
        self.go_to(index, changes={"step": lines[-1]} if lines else {})

    def reveal(self, pauses: int) -> None:
        self._state.revealed = pauses
        self.changed.emit()

    def toggle_answer(self) -> None:
        """A lesson's takeaway, a question's answer, or the rest of a slide."""
        self.reveal(0 if self.revealed == self.step.pauses else self.step.pauses)

    def reset(self) -> None:
        """Put a lesson's controls back as the lecture has them."""
        if isinstance(call := self.step.content, LessonCall):
            self._state.values, self._state.revealed = call.values, 0
            self._lessons.open(call.lesson, call.values)
            self.changed.emit()

    def _follow_edit(self, key: str) -> None:
        """It stays with its step, wherever that now is."""
        if key != self.key:
            return
        if key not in self._lectures.keys:
            self.open(self._lectures.keys[0])
            return
        source = self._entered.source if self._entered else None
        places = [place for place, step in enumerate(self.steps) if step.source == source]
        sources = {*self.lecture.sources}
        for gone in [each for each in self._left if each[0] == key and each[1] not in sources]:
            del self._left[gone]
        self.go_to(min(places, key=lambda place: abs(place - self._index), default=self._index))

    def _show_restored(self, key: str) -> None:
        if key != self.key and key in self._lectures.keys:
            self.open(key)

    def restore(self, key: str, index: int, lesson_name: str, typed: dict[str, str]) -> None:
        """As a project has it. What this release does not offer stays as it begins."""
        self._left, self._places, self._state, self._entered = {}, {}, _Left(), None
        is_known = key in self._lectures.keys
        self.key, self._index = (key, index) if is_known else (built_in.KEYS[0], 0)
        if not lesson_name:  # the lecture is then read only when it is first shown
            self._lessons.open(None)
            self._lessons.look_ahead([])
            return
        from digitpad.lessons.course import LESSONS

        lesson, changes = LESSONS.get(lesson_name), {}
        for control, text in typed.items() if lesson else ():
            with suppress(InputError):
                changes[control] = lesson.value_for(control, text) if lesson else None
        call = self.step.content
        if is_known and isinstance(call, LessonCall) and call.lesson is lesson:
            self.go_to(index, changes=changes)
        elif lesson:  # the first release had no lectures
            self.open_lesson(lesson, changes)
        else:
            self.go_to(self._index)

    def begin(self) -> None:
        """Call it when the lecture comes into view."""
        if self._entered is None:
            self.go_to(self._index)
