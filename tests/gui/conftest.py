import multiprocessing

import pytest

from digitpad.gui.app import open_window


@pytest.fixture
def window(qtbot):
    window = open_window()
    qtbot.addWidget(window)
    window.activateWindow()
    qtbot.waitUntil(lambda: window.isActiveWindow() and window.workspace.worker.pid is not None)
    yield window
    window.close()
    assert not multiprocessing.active_children()


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


@pytest.fixture
def verdict(window, until):
    """The large answer, once every model has read what is on the pad now."""

    def read():
        until(lambda: window.workspace.reader.is_current)
        return window.pad.verdict.text()

    return read
