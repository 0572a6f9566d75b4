import multiprocessing
from functools import cache

import pytest

from digitpad.gui.app import open_window
from digitpad.gui.tabs import Tabs
from digitpad.jobs import tasks
from digitpad.state import active_models
from digitpad.state.lecture_player import LecturePlayer
from digitpad.state.workspace import Workspace
from tests.helpers import do_nothing

load_once = cache(active_models.ready_made)


@pytest.fixture
def quick_start(monkeypatch, forking):
    """Windows share the ready-made k-NN's index, and make ready only what a test uses."""
    monkeypatch.setattr(active_models, "ready_made", load_once)
    monkeypatch.setattr(Tabs, "preparations", lambda _: [])
    monkeypatch.setattr(tasks, "warm_up", do_nothing)


@pytest.fixture
def window(qtbot, quick_start, monkeypatch, request):
    """Its worker starts with the first job. Only a test marked `looks_ahead` computes ahead."""
    begun = []
    with monkeypatch.context() as patch:
        patch.setattr(Workspace, "warm_up", lambda workspace: begun.append(workspace))
        window = open_window()
        window.activateWindow()
        qtbot.waitUntil(lambda: window.isActiveWindow() and bool(begun))
    if not request.node.get_closest_marker("looks_ahead"):
        monkeypatch.setattr(LecturePlayer, "look_ahead", lambda _: None)
    yield window
    window.close()
    window.deleteLater()
    assert not multiprocessing.active_children()


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=40_000)


@pytest.fixture
def verdict(window, until):
    """The large answer, once every model has read what is on the pad now."""

    def read():
        until(lambda: window.workspace.predictions.is_current)
        return window.pad.verdict.text()

    return read
