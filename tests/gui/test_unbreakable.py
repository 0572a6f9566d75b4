import threading

import pytest
from PySide6.QtCore import QTimer

from digitpad.files import home
from digitpad.gui.faults import reporting_to
from tests.gui.driver import draw
from tests.gui.monkey import play
from tests.helpers import SEVEN


@pytest.mark.looks_ahead
def test_a_monkey_breaks_nothing(window, tmp_path):
    assert not play(window, tmp_path, 150, seed=0)


@pytest.mark.parametrize("where", ["slot", "thread", "every poll"])
def test_an_exception_is_logged_and_shown_and_work_goes_on(window, until, monkeypatch, where):
    def fail():
        raise ZeroDivisionError("<b>planted")

    with reporting_to(window):
        if where == "slot":
            QTimer.singleShot(0, fail)
        elif where == "thread":
            threading.Thread(target=fail).start()
        else:
            monkeypatch.setattr(window.workspace.evaluator, "poll", fail)
        until(lambda: "<b>planted" in window.status.message.text())
        draw(window, SEVEN)
        window.workspace.collect(7)
        until(lambda: "Saved as 7" in window.status.message.text())
        window.close()
    assert (home() / "digitpad.log").read_text().count("ZeroDivisionError: <b>planted") == 1
