"""One page of the manual, as rich text. It loads nothing but the manual's own pictures."""

import html
from collections.abc import Sequence
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from PySide6.QtCore import QPoint, Qt, QTimer, QUrl
from PySide6.QtGui import QColor, QImage, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser, QTextEdit

from digitpad.gui import theme
from digitpad.gui.manual.pages import ROOT, Page, markdown

TEXT_SIZE, MARGIN = 16, 22
LONGEST_LINE = 900  # in pixels; a wider window gets wider margins
MOST_MARKED = 500


def _style() -> str:
    px, code = theme.px, f'font-family: "DejaVu Sans Mono"; font-size: {theme.px(14)}px'
    headings = "".join(
        f".h{level} {{ font-size: {px(size)}px; font-weight: bold; "
        f"margin-top: {px(above)}px; margin-bottom: {px(4)}px }}"
        for level, size, above in ((1, 30, 0), (2, 22, 24), (3, 17, 16))
    )
    return f"""{headings}
        p, li {{ line-height: 125% }}
        p {{ margin-top: {px(6)}px; margin-bottom: {px(8)}px }}
        p.picture {{ line-height: 100% }}
        li {{ margin-bottom: {px(4)}px }}
        a {{ color: {theme.POSITIVE} }}
        code, pre {{ {code} }}
        pre {{ white-space: pre-wrap; margin: 0 }}
        table {{ border-collapse: collapse; margin-top: {px(6)}px; margin-bottom: {px(10)}px }}
        th, td {{ padding: {px(5)}px {px(9)}px; font-size: {px(15)}px;
            border-bottom: 1px solid {theme.LINE} }}
        th {{ text-align: left; background-color: {theme.TRACK} }}
        td.code {{ padding: {px(10)}px; border-bottom: none; background-color: {theme.TRACK} }}
    """


class _Renderer(RendererHTML):
    """For Qt's subset of HTML. markdown-it calls the method that is named after a token's type."""

    def heading_open(self, tokens: Sequence[Token], place: int, *_: Any) -> str:
        """Qt ignores a font size on h1 to h6."""
        token = tokens[place]
        return f'<p class="{min(token.tag, "h3")}"><a name="{token.attrs["id"]}"></a>'

    def heading_close(self, *_: Any) -> str:
        return "</p>"

    def paragraph_open(self, tokens: Sequence[Token], place: int, *rest: Any) -> str:
        """The spacing of lines is a share of their height, which is too much for a picture."""
        if any(child.type == "image" for child in tokens[place + 1].children or []):
            return '<p class="picture">'
        return self.renderToken(tokens, place, *rest)

    def table_open(self, *_: Any) -> str:
        return '<table width="99%">'  # at 100%, Qt adds a scroll bar for one pixel

    def fence(self, tokens: Sequence[Token], place: int, *_: Any) -> str:
        code = html.escape(tokens[place].content.rstrip())
        return f'<table width="99%"><tr><td class="code"><pre>{code}</pre></td></tr></table>'

    def html_block(self, tokens: Sequence[Token], place: int, *_: Any) -> str:
        text = tokens[place].content
        return "" if text.startswith("<!--") else html.escape(text)

    html_inline = html_block  # type: ignore[assignment]


class PageView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.page: Page | None = None
        self.place = 0  # the first character on show, which outlasts a new size or zoom
        self._words: list[str] = []
        self._picture_width = 0
        self.setAccessibleName("Page of the manual")
        self.setOpenLinks(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().valueChanged.connect(self._note_place)
        self._after_resizing = QTimer(self, interval=80, singleShot=True)
        self._after_resizing.timeout.connect(self.redraw)

    def _note_place(self, scrolled: int) -> None:
        corner = QPoint(theme.px(MARGIN), theme.px(12))
        self.place = self.cursorForPosition(corner).position() if scrolled else 0

    def go_to(self, place: int) -> None:
        self.document().size()  # finishes the layout, so that any place can be scrolled to
        cursor, bar = QTextCursor(self.document()), self.verticalScrollBar()
        cursor.setPosition(min(place, self.document().characterCount() - 1))
        bar.setValue(bar.value() + self.cursorRect(cursor).top() - theme.px(8) if place else 0)
        self.place = place

    def show_page(self, page: Page, anchor: str = "") -> None:
        if page is not self.page:
            self.page = page
            self._draw()
        self.go_to(0)
        if anchor and anchor not in [each.anchor for each in page.sections[:1]]:
            self.scrollToAnchor(anchor)
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() - theme.px(10))

    def redraw(self) -> None:
        place = self.place
        self._draw()
        self.go_to(place)

    def _draw(self) -> None:
        if self.page is None:
            return
        document = self.document()
        document.clear()  # with the pictures, which were scaled for another width
        self._picture_width = self._text_width()
        self.setFont(theme.zoomed(theme.font(TEXT_SIZE)))
        document.setDefaultStyleSheet(_style())
        document.setDocumentMargin(theme.px(MARGIN))
        document.setIndentWidth(theme.px(24))
        self.setHtml(_Renderer().render(self.page.tokens, markdown().options, {}))
        self.mark(self._words)

    def _text_width(self) -> int:
        return max(1, self.viewport().width() - 2 * theme.px(MARGIN) - 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = max(0, self.width() - theme.px(LONGEST_LINE + 2 * MARGIN)) // 2
        if side != self.viewportMargins().left():
            self.setViewportMargins(side, 0, side, 0)
        place = self.place
        super().resizeEvent(event)
        if self.page and self._text_width() != self._picture_width:
            self.go_to(place)
            self._after_resizing.start()

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Never None, or Qt would try to load it in its own way."""
        url, nothing = QUrl(name), QImage(1, 1, QImage.Format.Format_ARGB32)
        nothing.fill(Qt.GlobalColor.transparent)
        if not (
            self.page and url.isRelative() and kind == QTextDocument.ResourceType.ImageResource
        ):
            return nothing
        path = (self.page.path.parent / url.path()).resolve()
        is_still = path.suffix != ".gif"  # one frame of an animation would explain nothing
        if not (is_still and path.is_relative_to(ROOT)) or (image := QImage(str(path))).isNull():
            return nothing
        sharpness = self.devicePixelRatio()
        width = round(min(self._picture_width, theme.px(image.width())) * sharpness)
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(sharpness)
        self.document().addResource(kind, url, image)
        return image

    def mark(self, words: list[str]) -> None:
        """Highlights them wherever they occur."""
        self._words = words
        marks: list[QTextEdit.ExtraSelection] = []
        for word in words:
            found = self.document().find(word)
            while not found.isNull() and len(marks) < MOST_MARKED:
                mark: Any = QTextEdit.ExtraSelection()
                mark.cursor = found
                mark.format.setBackground(QColor(theme.STROKE))
                mark.format.setForeground(QColor(theme.PAD))
                marks.append(mark)
                found = self.document().find(word, found)
        self.setExtraSelections(marks)

    def reveal_mark(self) -> None:
        """Scrolls on to the next highlighted word, if none is on show."""
        marks: list[Any] = self.extraSelections()
        later = [mark.cursor for mark in marks if mark.cursor.position() >= self.place]
        first = min(later, key=QTextCursor.position, default=None)
        if first and self.cursorRect(first).bottom() > self.viewport().height():
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + self.cursorRect(first).top() - self.height() // 3)
