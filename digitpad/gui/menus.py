"""The menus, and so every key that works anywhere in the window."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from digitpad.data.examples import CLASSES
from digitpad.gui.data.files import ask_to_import
from digitpad.gui.help import show_about, show_keys
from digitpad.gui.palettes import PALETTES
from digitpad.gui.tabs import TIPS

if TYPE_CHECKING:
    from digitpad.gui.window import Window

Keys = QKeySequence.StandardKey


def _add(menu: QMenu, text: str, keys: str | Keys, do: Callable[[], object]) -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(keys))
    action.triggered.connect(lambda: do())
    return action


def _add_list(menu: QMenu, text: str, fill: Callable[[QMenu], None]) -> QMenu:
    submenu = menu.addMenu(text)
    submenu.aboutToShow.connect(partial(fill, submenu))
    return submenu


def add_menus(window: "Window") -> None:
    for action in window.menuBar().actions():
        if isinstance(old := action.menu(), QMenu):
            old.deleteLater()
    window.menuBar().clear()
    for action in window.actions():
        window.removeAction(action)
    window.addAction(window.presenting.leave)
    for title, fill in (("&File", _file), ("&Edit", _edit), ("&View", _view), ("&Help", _help)):
        menu = window.menuBar().addMenu(title)
        fill(menu, window)
        window.addActions(menu.actions())  # or the keys would go when the menu bar is hidden


def _file(menu: QMenu, window: "Window") -> None:
    projects, workspace = window.projects, window.workspace
    _add(menu, "&Open…", Keys.Open, window.ask_to_open)
    _add_list(menu, "Open &recent", projects.list_recent)
    _add(menu, "&Save", Keys.Save, projects.save)
    _add(menu, "Save &As…", "Ctrl+Shift+S", projects.save_as)
    _add(menu, "Start a&fresh", "", window.autosave.start_afresh)
    _add_list(menu, "Earlier &work", projects.list_earlier)
    menu.addSeparator()
    _add(menu, "Import &data…", "Ctrl+D", partial(ask_to_import, window, workspace, False))
    _add(menu, "Import a fo&lder…", "", partial(ask_to_import, window, workspace, True))
    _add(menu, "Open &picture…", "Ctrl+I", window.pictures.ask_to_open)
    menu.addMenu(window.tabs.exports)
    menu.addSeparator()
    _add(menu, "Ope&n model…", "", window.files.ask_to_open)
    _add(menu, "Save &model…", "", window.files.ask_to_save)
    _add_list(menu, "Go &back to", window.files.list_versions)
    menu.addSeparator()
    _add(menu, "&Quit", "Ctrl+Q", window.quit)


def _edit(menu: QMenu, window: "Window") -> None:
    commands = window.pad.commands
    menu.addActions([commands.undo, commands.redo, commands.clear, commands.random])
    _add(menu, "Paste picture", Keys.Paste, window.pictures.paste)
    _add(menu, "Next digit of a number", "N", window.workspace.pad.choose_next)
    labels = menu.addMenu("&Save drawing as")
    for label in map(str, range(CLASSES)):
        _add(labels, f"Label {label}", label, partial(window.workspace.collect, int(label)))
    window.addActions(labels.actions())
    menu.addSeparator()
    menu.addActions(commands.tools.actions())


def _view(menu: QMenu, window: "Window") -> None:
    for place, name in enumerate(TIPS, start=1):
        _add(menu, name, f"Ctrl+{place}", partial(window.tabs.open, name))
    menu.addSeparator()
    _add(menu, "&Next lesson", "PgDown", partial(window.turn_page, 1))
    _add(menu, "Lesson &before", "PgUp", partial(window.turn_page, -1))
    _add(menu, "Show or hide the &takeaway", "T", lambda: window.lessons.toggle_takeaway())
    menu.addAction(window.presenting.action)
    menu.addSeparator()
    larger = _add(menu, "&Larger", Keys.ZoomIn, partial(window.zoom_by, 1))
    larger.setShortcuts([*larger.shortcuts(), QKeySequence("Ctrl+=")])  # + may need Shift
    _add(menu, "&Smaller", Keys.ZoomOut, partial(window.zoom_by, -1))
    _add(menu, "&Usual size", "Ctrl+0", partial(window.appearance.choose, zoom=1))
    _add_list(menu, "T&heme", partial(_themes, window))


def _themes(window: "Window", menu: QMenu) -> None:
    menu.clear()
    for name in ("", *PALETTES):
        choose = partial(window.appearance.choose, theme=name)
        action = _add(menu, name or "As the system", "", choose)
        action.setCheckable(True)
        action.setChecked(name == window.appearance.chosen.theme)


def _help(menu: QMenu, window: "Window") -> None:
    _add(menu, "&Keyboard shortcuts", "F1", partial(show_keys, window))
    _add(menu, "&About digitpad", "", partial(show_about, window))
