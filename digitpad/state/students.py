"""The students' files that are open: code, which is run, and answers, which are evaluated."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from psygnal import Signal

from digitpad.errors import InputError, excerpt
from digitpad.homework.answer_list import AnswerList
from digitpad.models.registry import FILE_KINDS
from digitpad.state.active_models import ActiveModels
from digitpad.state.datasets import Datasets
from digitpad.state.evaluator import Evaluator

if TYPE_CHECKING:
    from digitpad.state.student_file import StudentFile

LONGEST_TITLE = 24


class Students:
    changed = Signal()
    opened_or_closed = Signal()  # a remembered file counts as opened once it is run
    arrived = Signal(str)  # with the tab that suits the file that the user has just opened
    told = Signal(str)
    failed = Signal(str)

    def __init__(self, models: ActiveModels, datasets: Datasets, evaluator: Evaluator) -> None:
        self.files: dict[str, StudentFile] = {}  # by their kinds
        self._models, self._datasets, self._evaluator = models, datasets, evaluator
        self._just_opened: StudentFile | None = None
        self._statuses: WeakKeyDictionary[StudentFile, str] = WeakKeyDictionary()

    @property
    def selected(self) -> "StudentFile | None":
        return self.files.get(self._models.selected)

    def open(self, path: Path) -> None:
        """This runs it, if it is code."""
        path = path.absolute()
        file = next((each for each in self.files.values() if each.path == path), None)
        file = self._just_opened = file or self._add(path)
        self._models.select(file.kind)
        file.run()
        if file.is_code:
            self.arrived.emit("predict")

    def _add(self, path: Path) -> "StudentFile":
        from digitpad.state.student_file import StudentFile  # the launch need not wait for it

        free = [kind for kind in FILE_KINDS if kind not in self.files]
        if not free:
            raise InputError(
                f"{path.name} was not opened: {len(FILE_KINDS)} files are open, which is the "
                "limit. Close one first."
            )
        name, taken = excerpt(path.name, LONGEST_TITLE), {f.title for f in self.files.values()}
        titles = (f"{name} ({number})" if number > 1 else name for number in count(1))
        kind, title = free[0], next(title for title in titles if title not in taken)
        self.files[kind] = StudentFile(path, kind, title, self._models, self._datasets, self._note)
        return self.files[kind]

    def _note(self, file: "StudentFile", has_ended: bool) -> None:
        model = file.entry.run.model
        if file not in self._statuses:  # it is being run for the first time
            self.opened_or_closed.emit()
        if file is self._just_opened and file.exercise:
            self._just_opened = None
            self.arrived.emit("train")
        if has_ended and isinstance(model, AnswerList) and file is self.selected:
            self._datasets.choose(evaluating=model.collection.key)
            self._evaluator.set_part("test")
            self.arrived.emit("evaluate")
        if has_ended and file.problem:
            self.failed.emit(file.problem)
        elif not file.problem and self._statuses.get(file) != file.status:
            self.told.emit(f"{file.title}: {file.status}")
        self._statuses[file] = file.status
        self.changed.emit()

    def remove(self, kind: str) -> None:
        """The file itself is left as it is."""
        self.files.pop(kind).close()
        self._models.remove_file(kind)
        self.opened_or_closed.emit()
        self.changed.emit()

    @property
    def paths(self) -> tuple[str, ...]:
        return tuple(str(file.path) for file in self.files.values())

    def remember(self, paths: Sequence[str]) -> None:
        """Those of a project. None of them is run, or even read."""
        for kind in [*self.files]:
            self.remove(kind)
        for path in [each for each in paths if "\0" not in each][: len(FILE_KINDS)]:
            self._add(Path(path))

    def poll(self) -> None:
        for file in [*self.files.values()]:
            file.poll()

    def close(self) -> None:
        for file in self.files.values():
            file.close()
