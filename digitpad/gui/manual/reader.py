"""The manual's window: a list of pages or of search results, and the page that is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QListWidget, QWidget

from digitpad.errors import counted
from digitpad.gui import theme
from digitpad.gui.appearance import FRAME, room_on
from digitpad.gui.manual.page_view import PageView
from digitpad.gui.manual.pages import ROOT, Page, read_page, read_pages, search
from digitpad.gui.widgets.basic import Button, Label, card, column, row, text_field
from digitpad.gui.widgets.listening import discard

SIZE, LIST_WIDTH = QSize(1080, 680), 236
Keys = QKeySequence.StandardKey


class Reader(QDialog):
    def __init__(self, window: QWidget, zoom_by: Callable[[int], None]) -> None:
        self.pages = read_pages()
        super().__init__(window, Qt.WindowType.Window)
        self.setWindowTitle("digitpad manual")
        self._earlier: list[tuple[Page, int]] = []  # with the place in each
        self._listed: list[tuple[Page, str]] = []  # with an anchor
        self._content = self._make_content()
        self._layout = column(self._content)
        self.setLayout(self._layout)
        self.resize((SIZE * theme.ZOOM).boundedTo(room_on(window.screen())))
        # Qt would centre it on the main window, which can put its title bar off a small screen.
        screen = window.screen().availableGeometry()
        spare = (screen.size() - FRAME - self.size()).expandedTo(QSize(0, 0)) / 2
        self.move(screen.left() + spare.width(), screen.top() + spare.height())
        shortcuts: dict[Keys | str, Callable[[], object]] = {
            Keys.Back: self.go_back,
            Keys.Find: self._start_search,
            Keys.ZoomIn: partial(zoom_by, 1),
            "Ctrl+=": partial(zoom_by, 1),
            Keys.ZoomOut: partial(zoom_by, -1),
        }
        for keys, do in shortcuts.items():
            QShortcut(keys if isinstance(keys, Keys) else QKeySequence(keys), self, do)
        self._fill_list()

    def _make_content(self) -> QWidget:
        self._look = theme.NAME, theme.ZOOM
        self.back = Button("Back", "Go back to where you were.")
        self.back.clicked.connect(self.go_back)
        self.query = text_field("Search the manual", "Search every page for these words.", 100)
        self.query.setPlaceholderText("Search")
        self.query.textChanged.connect(self._fill_list)
        self.query.returnPressed.connect(self._open_next_result)
        self.found = Label("", 13, colour=theme.MUTED, wrap=True)
        self.contents = self._make_list()
        self.view = PageView()
        self.view.anchorClicked.connect(self._follow_link)
        self.address_note = Label(colour=theme.MUTED)
        self.address = text_field("Address of the link", "", 2000)
        self.address.setReadOnly(True)
        self.copy = Button("Copy", "Copy this address to the clipboard.")
        self.copy.clicked.connect(lambda: QApplication.clipboard().setText(self.address.text()))
        for button in (self.back, self.copy):
            button.setAutoDefault(False)  # or Enter in the search field would press it
        self.outside = card(row(self.address_note, (self.address, 1), self.copy), 6)
        self.outside.hide()
        side, content = QWidget(), QWidget()
        side.setLayout(column(row(self.back, (self.query, 1)), self.found, (self.contents, 1)))
        side.setFixedWidth(theme.px(LIST_WIDTH))
        page = card(column(self.view), 4)
        content.setLayout(row(side, (column((page, 1), self.outside), 1), gap=10))
        content.setContentsMargins(*[theme.px(10)] * 4)
        return content

    def _make_list(self) -> QListWidget:
        contents = QListWidget()
        contents.setAccessibleName("Pages and search results")
        contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        contents.setStyleSheet(
            "QListWidget { background: transparent; border: none; outline: none }"
            f"QListWidget::item {{ padding: {theme.px(5)}px; border-radius: {theme.px(5)}px;"
            "  border: 1px solid transparent }"
            f"QListWidget::item:selected {{ background: {theme.SELECTED}; color: {theme.TEXT} }}"
            f"QListWidget::item:focus {{ border-color: {theme.POSITIVE} }}"
        )
        contents.itemSelectionChanged.connect(self._open_selected)
        return contents

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            QTimer.singleShot(0, self, self._restyle)  # Qt is still going through its widgets
        super().changeEvent(event)

    def _restyle(self) -> None:
        if self._look == (theme.NAME, theme.ZOOM):
            return
        page, place, query = self.view.page, self.view.place, self.query.text()
        discard(self._content)
        self._content = self._make_content()
        self._layout.addWidget(self._content)
        self._content.show()
        self._layout.activate()
        self.query.setText(query)
        self._fill_list()
        if page:
            self._show(page)
            self.view.go_to(place)
        self.view.setFocus()

    def open_path(self, path: Path, anchor: str = "") -> None:
        listed = next((page for page in self.pages if page.path == path), None)
        self._open(listed or read_page(path), anchor)

    def _open(self, page: Page, anchor: str) -> None:
        before = (self.view.page, self.view.place) if self.view.page else None
        self._show(page, anchor)
        if before and (before[0] is not page or before[1] != self.view.place):
            self._earlier.append(before)
            self.back.setEnabled(True)

    def go_back(self) -> None:
        if self._earlier:
            page, place = self._earlier.pop()
            self._show(page)
            self.view.go_to(place)

    def _show(self, page: Page, anchor: str = "") -> None:
        self.outside.hide()
        self.view.show_page(page, anchor)
        self.back.setEnabled(bool(self._earlier))
        self._select_in_list(anchor)

    def _select_in_list(self, anchor: str = "") -> None:
        rows = (
            row
            for row, (page, own) in enumerate(self._listed)
            if page is self.view.page and own in ("", anchor)
        )
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(next(rows, -1))

    def _follow_link(self, url: QUrl) -> None:
        page = self.view.page
        assert page
        path = (page.path.parent / url.path()).resolve() if url.path() else page.path
        if not (url.isRelative() and path.is_relative_to(ROOT)):
            self._show_address("To open this link, copy it to a browser:", url.toString())
        elif path.suffix == ".md" and path.is_file():
            self.open_path(path, url.fragment(QUrl.ComponentFormattingOption.FullyDecoded))
        else:
            address = path.relative_to(ROOT).as_posix()
            self._show_address("This is in digitpad's source code:", address)

    def _show_address(self, note: str, address: str) -> None:
        self.address_note.setText(note)
        self.address.setText(address)
        self.outside.show()
        self.address.selectAll()
        self.address.setFocus()

    def _start_search(self) -> None:
        self.query.setFocus()
        self.query.selectAll()

    def _fill_list(self) -> None:
        words = self.query.text().split()
        if words:
            matches = search(self.pages, self.query.text())
            self._listed = [(page, section.anchor) for page, section in matches]
            texts = [match.title for match in matches]
        else:
            self._listed = [(page, "") for page in self.pages]
            texts = [page.title for page in self.pages]
        with QSignalBlocker(self.contents):
            self.contents.clear()
            self.contents.addItems(texts)
        self.found.setText(f"Found in {counted(len(texts), 'section')}" if texts else "Not found")
        self.found.setVisible(bool(words))
        self.view.mark(words)
        self._select_in_list()

    def _open_next_result(self) -> None:
        if self._listed and self.query.text().strip():
            self.contents.setCurrentRow((self.contents.currentRow() + 1) % len(self._listed))

    def _open_selected(self) -> None:
        for index in self.contents.selectedIndexes():
            page, anchor = self._listed[index.row()]
            self._open(page, anchor)
            if anchor:
                self.view.reveal_mark()
