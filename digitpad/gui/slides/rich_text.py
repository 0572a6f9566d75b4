"""A lecture's text with its formulas, laid out by Qt and painted as vectors."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape, unescape
from math import ceil, inf
from typing import NamedTuple, cast
from urllib.parse import unquote

from PySide6.QtCore import QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPalette,
    QTextDocument,
    QTextOption,
)
from PySide6.QtSvg import QSvgRenderer

from digitpad.gui import theme
from digitpad.lectures import maths

_FORMULA = re.compile(r'<img src="(inline|display):([^"]*)">([.,;:?!]*)')
_STRUT = "\N{WORD JOINER}"  # a line with only a formula then has the height of any other
MATHS_SCALE = {"inline": 1.14, "display": 1.22}  # its letters are smaller than Inter's
SHALLOW = 0.42  # how far a formula may hang under its line, in units of the type's size
CODE_SCALE, LEAST_LEGIBLE = 0.84, 24
LETTER_WIDTH = 0.61  # of the code's font, in units of its size


def typeset_all(html: str) -> None:
    """The slow part of laying it out, which a thread can do beforehand."""
    for found in _FORMULA.finditer(html):
        _svg(_latex_of(found), found[1])


def _latex_of(found: re.Match[str]) -> str:
    """With the punctuation after it, which Qt might otherwise put on the next line."""
    return unquote(found[2]) + (rf"\text{{{found[3]}}}" if found[3] else "")


@lru_cache(maxsize=1000)
def _svg(latex: str, style: str) -> str:
    try:
        return "" if maths.problem_in(latex) else maths.svg_of(latex, style == "inline")
    except Exception:  # the library has no class of error for what it cannot set
        return ""


class _Placed(NamedTuple):
    stages: list[QSvgRenderer]  # before each of its pauses, and then whole
    box: QRectF  # from the left end of its baseline


def _coloured(svg: str, shown: int, pauses: int) -> QSvgRenderer:
    for before in range(pauses + 1):
        colour = theme.TEXT if before <= shown else "none"
        svg = svg.replace(f'"{maths.colour_after(before)}"', f'"{colour}"')
    # With no stroke at all, Qt would give every letter an outline in a PDF.
    return QSvgRenderer(svg.replace("<svg ", '<svg stroke="white" stroke-opacity="0" ', 1).encode())


def _code_size(html: str, size: int, width: float) -> int:
    """Long lines make the code smaller, as far as it stays legible, and are then wrapped."""
    code = unescape(re.sub("<.*?>", "", "\n".join(re.findall("<pre>(.*?)</pre>", html, re.DOTALL))))
    longest = max(map(len, code.split("\n")))
    fitting = (width - size) / (LETTER_WIDTH * max(1, longest))
    return max(min(size, LEAST_LEGIBLE + 1), int(min(CODE_SCALE * size, fitting)))


def _style(size: int, code: int) -> str:
    gap = round(0.45 * size)
    return f"""
        p, ul, ol, table, blockquote {{ margin-top: 0; margin-bottom: {gap}px; }}
        table {{ margin-top: {gap // 2}px; }}
        li {{ margin-bottom: {round(0.35 * size)}px; }}
        li ul, li ol {{ margin-top: {gap // 2}px; margin-bottom: 0; }}
        p.display {{ margin-top: {round(0.6 * size)}px; margin-bottom: {round(0.6 * size)}px; }}
        .heading {{ font-weight: bold; margin-top: {gap // 2}px; }}
        strong {{ color: {theme.POSITIVE}; }}
        blockquote {{ color: {theme.MUTED}; margin-left: {size}px; }}
        code, pre {{ font-family: '{theme.code_font().family()}'; font-size: {code}px; }}
        pre {{ margin: 0; white-space: pre-wrap; }}
        .code td {{ background-color: {theme.TRACK}; padding: {gap}px; }}
        .grid {{ border-collapse: collapse; border-style: none; }}
        .grid td, .grid th {{
            padding: {gap // 2}px {round(0.55 * size)}px; border-bottom: 1px solid {theme.LINE};
            vertical-align: middle; }}
        .grid th {{ border-bottom: 2px solid {theme.MUTED}; }}
        .k, .kn, .kc, .kd, .kt, .kr, .ow, .nb {{ color: {theme.POSITIVE}; }}
        .s, .s1, .s2, .sd, .sa, .si, .se {{ color: {theme.GOOD}; }}
        .mi, .mf, .mh, .m {{ color: {theme.NEGATIVE}; }}
        .c, .c1, .cm, .ch, .cp {{ color: {theme.MUTED}; }}
    """


class RichText:
    """`html` comes from lectures.markdown, which has escaped all that the user typed."""

    def __init__(
        self, html: str, size: int, width: float, is_bold: bool = False, is_centred: bool = False
    ) -> None:
        font = QFont(theme.font(size, is_bold))
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # so that it scales
        self.size, self._width = size, width
        self.has_shrunk_a_formula = False
        self._quarter_x = QFontMetricsF(font).xHeight() / 4
        self._formulas: list[_Placed] = []
        self._document = document = QTextDocument()
        document.setDocumentMargin(0)
        document.setDefaultFont(font)
        document.setIndentWidth(1.25 * size)
        document.setDefaultStyleSheet(_style(size, _code_size(html, size, width)))
        option = document.defaultTextOption()
        option.setUseDesignMetrics(True)
        if size <= LEAST_LEGIBLE + 1:  # until then, smaller type is better than a broken word
            option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        else:
            option.setWrapMode(QTextOption.WrapMode.WordWrap)
        option.setAlignment(Qt.AlignmentFlag.AlignHCenter if is_centred else option.alignment())
        document.setDefaultTextOption(option)
        plain_headings = re.sub(r"<h\d>", '<p class="heading">', re.sub(r"</h\d>", "</p>", html))
        document.setHtml(_FORMULA.sub(self._room_for, plain_headings))
        document.setTextWidth(width)

    def _room_for(self, found: re.Match[str]) -> str:
        """An empty picture keeps a formula's place, and the formula is painted over it."""
        style, latex = found[1], _latex_of(found)
        if not (source := _svg(latex, style)):
            return f"<code>{escape(unquote(found[2]))}</code>{found[3]}"
        count = latex.count(maths.PAUSE)
        stages = [_coloured(source, shown, count) for shown in range(count + 1)]
        natural, scale = stages[0].viewBoxF(), MATHS_SCALE[style] * self.size / maths.SIZE
        if natural.width() * scale > self._width:
            scale, self.has_shrunk_a_formula = (self._width - 2) / natural.width(), True
        margin = 0.08 * self.size
        box = QRectF(natural.topLeft() * scale + QPointF(margin, 0), natural.size() * scale)
        # Qt puts the middle of such a picture a quarter of an x above the baseline.
        reach = max(-box.top() - self._quarter_x, box.bottom() + self._quarter_x)
        name = f"formula:{len(self._formulas)}"
        self._formulas.append(_Placed(stages, box))
        empty = QImage(1, 1, QImage.Format.Format_ARGB32)
        empty.fill(0)
        self._document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), empty)
        picture = f'img src="{name}" width="{ceil(box.right() + margin / 2)}"'
        if style == "inline" and box.bottom() < SHALLOW * self.size:  # so it spreads no lines
            return f'<{picture} height="{max(1, ceil(-box.top()))}">{_STRUT}'
        return f'<{picture} height="{ceil(2 * reach)}" style="vertical-align: middle">'

    @property
    def height(self) -> float:
        return self._document.size().height()

    @property
    def is_too_wide(self) -> bool:
        """Whether a word or a table sticks out, or a formula had to be shrunk."""
        return self.has_shrunk_a_formula or self._document.size().width() > self._width + 1

    def _baselines(self) -> Iterator[tuple[_Placed, QPointF]]:
        block = self._document.begin()
        while block.isValid():
            corner = self._document.documentLayout().blockBoundingRect(block).topLeft()
            for run in block.textFormats():
                if run.format.isImageFormat():
                    number = int(run.format.toImageFormat().name().partition(":")[2])
                    line = block.layout().lineForTextPosition(run.start)
                    x = cast(tuple[float, int], line.cursorToX(run.start))[0]
                    yield self._formulas[number], corner + QPointF(x, line.y() + line.ascent())
            block = block.next()

    def paint(
        self, painter: QPainter, at: QPointF, colour: str = "", revealed: float = inf
    ) -> None:
        """`revealed` is how many of its formulas' own pauses have passed."""
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(colour or theme.TEXT))
        context.palette = palette
        painter.save()
        painter.translate(at)
        self._document.documentLayout().draw(painter, context)
        for formula, origin in self._baselines():
            pauses = len(formula.stages) - 1
            if revealed >= 0:
                formula.stages[int(min(revealed, pauses))].render(
                    painter, formula.box.translated(origin)
                )
            revealed -= pauses
        painter.restore()
