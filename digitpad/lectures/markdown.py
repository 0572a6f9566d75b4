"""The Markdown of lectures: CommonMark with tables, $maths$ and notes, and with no HTML."""

import re
from collections.abc import Sequence
from html import escape
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.texmath import texmath_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from digitpad.lectures.maths import plain_text_of

OPENING, CLOSING = "<!--", "-->"
PAUSE = ". . ."
MOST_REPAIRS = 20  # of code blocks with no end; each takes another reading of the text
_INLINE_MATHS = re.compile(r"\$(?=\S)[^$]*?(?<=\S)\$(?!\d)")


def _note_block(state: StateBlock, start: int, end: int, is_silent: bool) -> bool:
    """A note on lines of its own. It may hold empty lines, and ---."""
    begin = state.bMarks[start] + state.tShift[start]
    if not state.src.startswith(OPENING, begin):
        return False
    close = state.src.find(CLOSING, begin, state.eMarks[end - 1])
    last = start + state.src.count("\n", begin, close)
    if close < 0 or state.src[close + len(CLOSING) : state.eMarks[last]].strip():
        return False
    if OPENING in state.src[begin + 1 : close]:  # its own end was forgotten
        return False
    if not is_silent:
        token = state.push("note", "", 0)
        token.content, token.map = state.src[begin + len(OPENING) : close], [start, last + 1]
        state.line = last + 1
    return True


def _pause(state: StateBlock, start: int, end: int, is_silent: bool) -> bool:
    if state.src[state.bMarks[start] : state.eMarks[start]].strip() != PAUSE:
        return False
    if not is_silent:
        state.push("pause", "", 0).map = [start, start + 1]
        state.line = start + 1
    return True


def _note_inline(state: StateInline, is_silent: bool) -> bool:
    if not state.src.startswith(OPENING, state.pos):
        return False
    close = state.src.find(CLOSING, state.pos, state.posMax)
    if close < 0:
        return False
    if not is_silent:
        state.push("note", "", 0).content = state.src[state.pos + len(OPENING) : close]
    state.pos = close + len(CLOSING)
    return True


def _formula(latex: str, style: str) -> str:
    return f'<img src="{style}:{quote(latex.strip(), safe="")}">'


def inline_formula(latex: str) -> str:
    """In HTML, a formula is a picture whose address holds its LaTeX."""
    return _formula(latex, "inline")


def display_formula(latex: str) -> str:
    return f'<p align="center" class="display">{_formula(latex, "display")}</p>'


def _code(token: Token) -> str:
    try:
        lexer = get_lexer_by_name([*token.info.split(), "text"][0])
        code = highlight(token.content, lexer, HtmlFormatter(nowrap=True))
    except ClassNotFound:
        code = escape(token.content)
    return f'<table class="code" width="100%"><tr><td><pre>{code.rstrip()}</pre></td></tr></table>'


def _cell(token: Token) -> str:
    side = str(token.attrs.get("style", "left")).removeprefix("text-align:")
    return f'<{token.tag} align="{side}">'


class _Lectures(MarkdownIt):
    """No address is ever followed, so each is left as it was typed."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


def _parser() -> MarkdownIt:
    parser = _Lectures("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.disable("lheading")  # or a line of text before --- would be a heading
    parser.use(texmath_plugin, delimiters="brackets").use(amsmath_plugin)
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,  # with the next, "$5 and $10" stays text
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "note", _note_block, {"alt": interrupts})
    parser.block.ruler.before("table", "pause", _pause, {"alt": interrupts})
    parser.inline.ruler.before("autolink", "note", _note_inline)
    html_of_token = {
        "math_inline": lambda token: inline_formula(token.content),
        "math_inline_double": lambda token: display_formula(token.content),
        "math_block": lambda token: display_formula(token.content),
        "math_block_eqno": lambda token: display_formula(token.content),
        "amsmath": lambda token: display_formula(token.content),
        "fence": _code,
        "code_block": _code,
        "table_open": lambda _: '<table class="grid" align="center">',
        "th_open": _cell,
        "td_open": _cell,
        **dict.fromkeys(["note", "pause", "image", "link_open", "link_close"], lambda _: ""),
    }
    for name, make in html_of_token.items():
        parser.add_render_rule(name, lambda _, tokens, at, *rest, make=make: make(tokens[at]))
    return parser


_PARSER = _parser()
_BLOCK_PARSER = _parser().disable("inline")


def tokens_of(text: str) -> list[Token]:
    """A bar inside a formula does not end a table's cell."""
    lines = text.split("\n")
    fences = [token.map for token in _BLOCK_PARSER.parse(text) if token.type == "fence"]
    in_code = {line for fence in fences if fence for line in range(*fence)}

    def without_bars(formula: re.Match[str]) -> str:
        return formula[0].replace(r"\|", r"\lVert{}").replace("|", r"\lvert{}")

    for place, line in enumerate(lines):
        if line.lstrip().startswith("|") and place not in in_code:
            lines[place] = _INLINE_MATHS.sub(without_bars, line)
    return _PARSER.parse("\n".join(lines))


def is_formula(token: Token) -> bool:
    return token.type.startswith(("math_", "amsmath"))


def is_unclosed(fence: Token) -> bool:
    """It then runs to the end of the text, or on through the opening of the next block."""
    assert fence.map
    lines = fence.content.splitlines()
    has_an_opening = any(re.match(rf"{fence.markup} *\w", line) for line in lines)
    return has_an_opening or len(lines) > fence.map[1] - fence.map[0] - 2


def separators_in(text: str, repairs: int = MOST_REPAIRS) -> list[int]:
    """The lines that hold --- outside code and notes, counted from 0.

    A code block with no end stops at the next one, so that it does not swallow the later steps.
    """
    found, lines = [], text.split("\n")
    for token in _BLOCK_PARSER.parse(text):
        if token.type == "hr" and token.level == 0 and "-" in token.markup and token.map:
            found.append(token.map[0])
        elif token.type == "fence" and token.map and repairs and is_unclosed(token):
            for end in range(*token.map):
                if re.fullmatch("---+", lines[end].strip()):
                    later = separators_in("\n".join(lines[end + 1 :]), repairs - 1)
                    return [*found, end, *(end + 1 + line for line in later)]
    return found


def html_of(tokens: Sequence[Token]) -> str:
    return _PARSER.renderer.render(tokens, _PARSER.options, {}).replace("<p></p>", "").strip()


def text_of(tokens: Sequence[Token]) -> str:
    """Its words, with no marks."""
    pieces = []
    for token in tokens:
        if token.type == "inline":
            pieces.append(text_of(token.children or []) + " ")
        elif token.type.endswith("break"):
            pieces.append(" ")
        elif is_formula(token):
            pieces.append(plain_text_of(token.content.strip()))
        elif token.type not in ("note", "image"):
            pieces.append(token.content)
    return " ".join("".join(pieces).split())
