import pypdfium2
import pytest
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from digitpad.gui import theme
from digitpad.gui.lessons.code import CodeView
from digitpad.gui.lessons.network import NetworkView
from digitpad.gui.lessons.panel import PanelView
from digitpad.gui.lessons.scene import SceneView
from digitpad.gui.widgets.chart import ChartView
from digitpad.gui.widgets.export import FORMS
from digitpad.gui.widgets.formula import Typesetter
from digitpad.gui.widgets.gallery import Gallery
from digitpad.gui.widgets.key import Key
from digitpad.lessons.course import LESSONS
from digitpad.lessons.lab import sample_digit
from digitpad.lessons.running import scene_of
from tests.gui.driver import count_colour


@pytest.fixture
def present(qtbot):
    """Shows a lesson, before any experiment has ended, in the room that it has on a projector."""
    theme.apply("light", 1)
    qtbot.addWidget(view := SceneView())
    view.set_zoom(1.4)
    view.show()

    def show(name, **changes):
        lesson = LESSONS[name]
        view.resize(960 if lesson.needs("digit") or lesson.needs("raw") else 1250, 410)
        pad = dict.fromkeys(("digit", "raw"), sample_digit())
        view.show_picture(scene_of(lesson, lesson.defaults | pad | changes).picture)
        QApplication.processEvents()
        if not all(each.is_current for each in view.findChildren(Typesetter)):
            qtbot.waitUntil(
                lambda: all(each.is_current for each in view.findChildren(Typesetter)),
                timeout=30_000,
            )
        return list(view.shown)

    return show


@pytest.mark.parametrize("name", LESSONS)
def test_every_step_can_be_read_from_the_back_row(present, name):
    slider = LESSONS[name].controls.get("step")
    for step in slider.values if slider else [1]:
        for panel in present(name, step=step):
            if isinstance(panel, PanelView):
                assert panel.type_size() >= (18 if isinstance(panel, NetworkView) else 24), step
            elif isinstance(panel, ChartView):
                assert panel.zoom == 1.4
            elif isinstance(panel, Gallery):
                font, text = panel.caption.font(), panel.caption.text()
                assert font.pixelSize() >= 24
                assert QFontMetrics(font).horizontalAdvance(text) <= panel.width(), text


def test_code_is_printed_as_real_text(present):
    [code] = (panel for panel in present("perceptron-code", step=2) if isinstance(panel, CodeView))
    assert "scores = W @ x" in code.accessibleDescription()
    text = pypdfium2.PdfDocument(FORMS["pdf"](code))[0].get_textpage().get_text_range()
    assert "W[y_hat]-=x" in "".join(text.split())


def test_more_dropout_crosses_out_more_units(present):
    def crosses(chance):
        return count_colour(present("dropout", chance=chance)[0], theme.MISTAKE)

    assert crosses(0.9) > 1.5 * crosses(0.2)


def test_a_title_that_is_too_long_takes_a_second_line(qapp):
    theme.apply("light", 1)
    wide, narrow = (Key("Accuracy against examples", [], width, 1.4) for width in (600, 250))
    assert narrow.height > 1.9 * wide.height
