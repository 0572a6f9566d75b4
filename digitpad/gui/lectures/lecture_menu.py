"""What can be done with a whole lecture."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from digitpad.files import as_file_name
from digitpad.gui.widgets.dialogs import ask_to_open, ask_to_save
from digitpad.lectures import SUFFIXES, built_in
from digitpad.state.workspace import Workspace


def fill_lecture_menu(menu: QMenu, workspace: Workspace, parent: QWidget) -> None:
    editor, files = workspace.lecture_editor, workspace.lecture_files
    lecture = workspace.lecture_player.lecture
    name = as_file_name(built_in.title_of(lecture).replace(":", ""))[:60]
    if path := files.path_of(lecture.key):
        name = str(path.with_suffix(""))

    def start() -> None:
        with workspace.showing_refusals():
            editor.new_lecture()

    def open_file(paths: list[Path]) -> None:
        files.open(paths[0])

    save = partial(files.save_as, lecture)
    print_handout = partial(workspace.handouts.save, lecture)
    menu.clear()
    menu.addAction("&New lecture", start)
    menu.addAction(
        "&Open a lecture…",
        partial(ask_to_open, parent, "Open a lecture", "Markdown files", SUFFIXES, open_file),
    )
    menu.addSeparator()
    menu.addAction(
        "Save as &Markdown…", partial(ask_to_save, parent, "Save the lecture", name, ".md", save)
    )
    menu.addAction(
        "Save a &handout…",
        partial(ask_to_save, parent, "Save a handout", f"{name} handout", ".pdf", print_handout),
    ).setEnabled(bool(lecture.steps))
    menu.addSeparator()
    menu.addAction("&Remove this lecture", editor.remove_lecture).setEnabled(editor.is_own)
