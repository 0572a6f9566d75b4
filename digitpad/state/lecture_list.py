"""The user's own lectures, beside the built-in ones. Every edit can be undone."""

from psygnal import Signal

from digitpad.errors import InputError
from digitpad.lectures import built_in
from digitpad.lectures.lecture import Lecture
from digitpad.state.undo import Change, UndoHistory

MOST_LECTURES = 50


class LectureList:
    changed = Signal(str)  # a lecture's key
    restored = Signal(str)  # by Undo or Redo

    def __init__(self, history: UndoHistory) -> None:
        self.own: tuple[Lecture, ...] = ()
        self._history = history

    def get(self, key: str) -> Lecture | None:
        """One of the user's own."""
        return next((each for each in self.own if each.key == key), None)

    def __getitem__(self, key: str) -> Lecture:
        """One that is gone stands for the first."""
        return self.get(key) or built_in.built_in(key if key in built_in.KEYS else built_in.KEYS[0])

    @property
    def keys(self) -> list[str]:
        return [*(each.key for each in self.own), *built_in.KEYS]

    @property
    def titles(self) -> dict[str, str]:
        """No two are the same."""
        titles: dict[str, str] = {}
        for key in [*built_in.KEYS, *(each.key for each in self.own)]:
            title = name = built_in.title_of(self[key])
            count = 1
            while title in titles.values():
                count += 1
                title = f"{name} ({count})"
            titles[key] = title
        return {key: titles[key] for key in self.keys}

    def put(self, lecture: Lecture, what: str | None) -> None:
        """Add it, or replace the one with its key. With no `what`, it joins the last change."""
        if not self.get(lecture.key) and len(self.own) >= MOST_LECTURES:
            raise InputError(f"A project holds at most {MOST_LECTURES} lectures.")
        try:
            lecture.check_limits()
        except InputError as error:
            raise InputError(f"The lecture cannot take that: {error}") from error
        if what:
            self._history.record(self._way_back(lecture.key, what))
        self._set(lecture.key, lecture)

    def remove(self, key: str) -> None:
        self._history.record(self._way_back(key, "removing a lecture"))
        self._set(key, None)

    def reload(self, lecture: Lecture) -> None:
        """From its file. Undoing an earlier edit would now overwrite newer work there."""
        if lecture.text != self[lecture.key].text:
            self._history.forget(lecture.key)
        self._set(lecture.key, lecture)

    def replace_all(self, lectures: tuple[Lecture, ...]) -> None:
        self.own = lectures

    def _way_back(self, key: str, what: str) -> Change:
        lecture = self.get(key)

        def revert() -> Change:
            inverse = self._way_back(key, what)
            self._set(key, lecture)
            self.restored.emit(key)
            return inverse

        return Change("lectures", what, revert, len(lecture.text) if lecture else 0, subject=key)

    def _set(self, key: str, lecture: Lecture | None) -> None:
        by_key = {each.key: each for each in self.own} | {key: lecture}
        self.own = tuple(each for each in by_key.values() if each)
        self.changed.emit(key)
