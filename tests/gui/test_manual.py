"""Help's reader of the manual."""

import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from digitpad.gui import theme
from digitpad.gui.manual import pages
from digitpad.gui.manual.reader import Reader
from tests.gui.driver import click, menu_item, press


@pytest.fixture
def reader(qtbot):
    theme.apply("light", 1.0)
    qtbot.addWidget(parent := QWidget())
    reader = Reader(parent, lambda steps: None)
    reader.show()
    yield reader
    reader.close()


def click_link(view, text):
    cursor = view.document().find(text, 0, QTextDocument.FindFlag.FindCaseSensitively)
    while not cursor.charFormat().isAnchor():
        cursor = view.document().find(text, cursor)
        assert not cursor.isNull()
    cursor.setPosition(cursor.position() - 1)
    view.go_to(cursor.position())
    click(view.viewport(), view.cursorRect(cursor).center())


def first_line(view):
    cursor = QTextCursor(view.document())
    cursor.setPosition(view.place)
    return cursor.block().text()


def test_every_page_is_listed_fits_the_width_and_has_links_that_work(reader):
    listed = {page.path: page for page in reader.pages}
    assert {*listed} == {pages.OVERVIEW, *(pages.ROOT / "docs").glob("*.md")}
    for row, page in enumerate(reader.pages):
        reader.contents.setCurrentRow(row)
        assert reader.view.page is page
        assert reader.view.horizontalScrollBar().maximum() == 0, page.title
        assert "<!-- From here" not in reader.view.toPlainText()
        for file, anchor in re.findall(r"]\(([\w./-]*)#([^)]*)\)", page.path.read_text("utf-8")):
            target = listed[(page.path.parent / file).resolve()] if file else page
            assert anchor in [section.anchor for section in target.sections]


def test_links_back_and_search(reader):
    reader.open_path(pages.ROOT / "docs" / "window.md")
    view = reader.view
    picture = view.document().resource(2, QUrl("images/predict.png"))
    assert 500 < picture.width() < view.viewport().width()
    click_link(view, "project")
    assert (view.page.path.name, first_line(view)) == ("data.md", "Projects")
    click(reader.back)
    assert (view.page.path.name, view.place > 0) == ("window.md", True)
    assert not reader.back.isEnabled()

    QTest.keyClicks(reader.query, "DROPOUT")
    QTest.keyClick(reader.query, Qt.Key.Key_Return)
    assert (view.page.path, first_line(view)) == (pages.GLOSSARY, "Dropout")
    assert view.extraSelections() and reader.contents.count() > 2
    QTest.keyClicks(reader.query, " <b>zzz")
    QTest.keyClick(reader.query, Qt.Key.Key_Return)
    assert (reader.found.text(), reader.isVisible()) == ("Not found", True)

    reader.open_path(pages.ROOT / "docs" / "formats.md")
    click_link(view, "JSON Lines")
    click(reader.copy)
    assert QApplication.clipboard().text() == "https://jsonlines.org"
    QApplication.clipboard().clear()
    click_link(view, "A sample")
    assert reader.address.text().startswith("tests/samples/")
    assert view.page.path.name == "formats.md"


def test_help_opens_one_reader_that_follows_the_theme_and_zoom(window, until):
    press(window, Qt.Key.Key_F1)
    [reader] = window.findChildren(Reader)
    assert (reader.view.page.title, reader.isModal()) == ("Overview", False)
    menu_item(window, "Glossary").trigger()
    assert (window.findChildren(Reader), reader.view.page.title) == ([reader], "Glossary")
    reader.open_path(pages.GLOSSARY, "epoch")
    window.appearance.choose(theme="dark", zoom=1.25)
    until(lambda: reader.view.font().pixelSize() == 20)
    QTest.qWait(150)
    assert first_line(reader.view) == "Epoch"
    assert reader.view.grab().toImage().pixelColor(3, 3).name() == theme.CARD
