"""Taking a bookmark of the view on show, and going back to one."""

from html import escape
from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from digitpad.data import mnist
from digitpad.errors import excerpt
from digitpad.gui import theme
from digitpad.gui.lectures.navigation import Navigation
from digitpad.gui.slides.view import Words
from digitpad.gui.tabs import Tabs
from digitpad.gui.widgets.basic import row
from digitpad.lectures.bookmark import MODES, Bookmark, options_for
from digitpad.lectures.step import Step
from digitpad.models.registry import KINDS
from digitpad.state.evaluation import Request
from digitpad.state.workspace import Workspace

KNN_SETTINGS = {"k", "p", "weights"}
SET_CHOICES = {"evaluate": "evaluating", "data": "shown"}  # the set that each tab shows


def bookmark_of(workspace: Workspace, tabs: Tabs) -> Bookmark:
    name, pad, datasets = tabs.name, workspace.pad, workspace.datasets
    options: dict[str, Any] = {"model": workspace.models.selected_built_in}
    if options["model"] == "knn":
        options |= workspace.models["knn"].run.model.settings.model_dump(include=KNN_SETTINGS)
    if name in SET_CHOICES:
        options["data"] = datasets[getattr(datasets.choices, SET_CHOICES[name])].name
    if name == "evaluate":
        options |= {"part": workspace.evaluator.part} | tabs[name].view.bookmarked
    if drawing := options_for(pad.drawing):
        options |= {"normalise": pad.normalise, "number": pad.as_number} | drawing
    mode = tabs[name].modes.value if MODES[name] else ""
    return Bookmark(name, mode if mode in MODES[name] else "", options)


def show_bookmark(bookmark: Bookmark, workspace: Workspace, tabs: Tabs) -> str:
    """Returns a remark about what could not be shown, if anything."""
    options, pad, tab = bookmark.options, workspace.pad, tabs[bookmark.tab]
    remark = _choose_set(bookmark, workspace)
    if "model" in options:
        workspace.models.select(options["model"])
    knn = workspace.models["knn"]
    changes = {name: options[name] for name in KNN_SETTINGS & options.keys()}
    if not knn.in_training and changes != knn.run.model.settings.model_dump(include={*changes}):
        workspace.models.adjust("knn", **changes)
    if "part" in options:
        workspace.evaluator.set_part(options["part"])
    if "digit" in options:
        digits = mnist.collection()
        pad.show_example(digits, int(digits.is_test.argmax()) + options["digit"])
    elif drawing := bookmark.drawing:
        pad.replace_all(drawing, "From the lecture")
    if "normalise" in options:
        pad.set_normalise(options["normalise"])
    if "number" in options:
        pad.set_as_number(options["number"])
    if bookmark.mode:
        tab.modes.chosen.emit(bookmark.mode)
    tabs.open(bookmark.tab)
    if bookmark.tab == "evaluate":
        tab.view.show_bookmarked(options)
    return remark


def _key_of_set(name: str, workspace: Workspace) -> str | None:
    names = workspace.datasets.names
    return next((key for key, each in names.items() if each.lower() == name.lower()), None)


def _choose_set(bookmark: Bookmark, workspace: Workspace) -> str:
    if "data" not in bookmark.options or bookmark.tab not in SET_CHOICES:
        return ""
    name = bookmark.options["data"]
    key = _key_of_set(name, workspace)
    workspace.datasets.choose(**{SET_CHOICES[bookmark.tab]: key or mnist.KEY})
    return "" if key else f"This project has no set called “{excerpt(name)}”, so MNIST is shown."


def evaluations_for(steps: list[Step], workspace: Workspace) -> list[Request]:
    """What those of them that are bookmarks of Evaluate will ask for."""
    models, datasets, evaluator = workspace.models, workspace.datasets, workspace.evaluator
    requests = []
    for bookmark in (step.content for step in steps):
        if isinstance(bookmark, Bookmark) and bookmark.tab == "evaluate":
            options = bookmark.options
            key = _key_of_set(options.get("data", ""), workspace) or datasets.choices.evaluating
            kinds = KINDS if bookmark.mode == "compare" else [options.get("model", models.selected)]
            parts = {options.get("part", evaluator.part)}
            parts |= {"validation", "test"} if options.get("threshold") == "best" else set()
            requests += [
                evaluator.request_for(models[kind], datasets[key], part)
                for kind in kinds
                for part in parts
            ]
    return requests


class Banner(QWidget):
    """Over a bookmarked view: the step's own words, and the way on."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._player = workspace.lecture_player
        self.words, self.navigation = Words(), Navigation(workspace)
        self.setLayout(row((self.words, 1), self.navigation, gap=14))

    def show_step(self, size: int) -> None:
        step = self._player.step
        title = f"<b>{step.heading or escape(step.title)}</b> &nbsp; "
        body = "".join(step.parts)
        html = f"<p>{title}{body[3:]}" if body.startswith("<p>") else title + body
        self.words.show_words(html, f"{step.title}. {step.text}", size)
        self.navigation.set_look(size, is_presenting=True)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        buttons = self.navigation.sizeHint()
        room = max(100, self.width() - buttons.width() - theme.px(14))
        self.setFixedHeight(max(buttons.height(), self.words.height_at(room)))
