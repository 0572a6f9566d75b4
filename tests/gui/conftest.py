import multiprocessing
from functools import cache

import pytest

from digitpad.gui.app import open_window
from digitpad.gui.tabs import Tabs
from digitpad.jobs import tasks
from digitpad.state import active_models
from tests.helpers import do_nothing

load_once = cache(active_models.ready_made)


@pytest.fixture
def quick_start(monkeypatch):
    """Windows share the ready-made k-NN's index, and make ready only what a test uses."""
    monkeypatch.setattr(active_models, "ready_made", load_once)
    monkeypatch.setattr(Tabs, "preparations", lambda _: [])
    monkeypatch.setattr(tasks, "warm_up", do_nothing)


@pytest.fixture
def window(qtbot, quick_start):
    window = open_window()
    window.activateWindow()
    qtbot.waitUntil(lambda: window.isActiveWindow() and window.workspace.worker.pid is not None)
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
