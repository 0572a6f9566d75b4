"""Opening a student's file, and beginning an exercise."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from digitpad.gui.widgets.dialogs import ask_to_save
from digitpad.homework.files import CODE_SUFFIX
from digitpad.state.workspace import Workspace


def open_student_files(workspace: Workspace, paths: list[Path]) -> None:
    with workspace.showing_refusals():
        for path in paths:
            workspace.students.open(path)


def list_exercises(window: QWidget, workspace: Workspace, menu: QMenu) -> None:
    from digitpad.homework.exercises.catalogue import EXERCISES, write_starter  # slow to import

    def begin(name: str, path: Path) -> None:
        with workspace.showing_refusals():
            write_starter(EXERCISES[name], path)
            workspace.students.open(path)

    def ask(name: str) -> None:
        ask_to_save(window, "Save the starter file", name, CODE_SUFFIX, partial(begin, name))

    menu.clear()
    for name, exercise in EXERCISES.items():
        menu.addAction(f"{exercise.title}…").triggered.connect(lambda _=False, n=name: ask(n))
