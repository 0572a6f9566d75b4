"""From the Markdown between two separators to a step. A mistake is noted, and never raised."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from urllib.parse import unquote

from markdown_it.token import Token

from digitpad.errors import InputError, excerpt
from digitpad.lectures import maths
from digitpad.lectures.attachments import LONGEST_TITLE, carried_name
from digitpad.lectures.bookmark import Bookmark
from digitpad.lectures.commands import read_command
from digitpad.lectures.markdown import OPENING, html_of, is_formula, is_unclosed, text_of, tokens_of
from digitpad.lectures.step import Choice, LessonCall, Mistake, Picture, Question, Step

LONGEST_STEP = 20_000
MOST_CHOICES = 8
MOST_PICTURES = 12

Block = list[Token]  # a paragraph, a list or the like, at the top level
_BOX = re.compile(r"\[([ xX]?)\](?:\s+|$)")
# What is left as plain text when something was typed wrongly.
_LEFT_OVER = {
    re.escape(OPENING): "This note has no --> to end it. A note of several paragraphs needs "
    "lines of its own.",
    r"\$\$": "This formula has no $$ to end it. A formula cannot hold an empty line.",
    r"\$ ?(\\[a-zA-Z]|[a-zA-Z][_^])": "This formula needs a $ at each end, with no space "
    "just inside either.",
    r"\\(begin|end)\{": "This LaTeX environment needs $$ before and after it.",
    r"^\{(width|height)=": "A picture takes the room that is left on its slide, and has no size.",
    r"!\[.*\]\(.*\)": "A picture whose name has spaces is written as ![](<its name.png>).",
}


@lru_cache(maxsize=2000)
def parse_step(source: str) -> Step:
    if len(source) > LONGEST_STEP:
        cause = f"This step is over the limit of {LONGEST_STEP:,} characters. Is a ``` missing?"
        return Step(source, title="Too long", mistakes=(Mistake(0, cause),))
    tokens = tokens_of(source)
    blocks = [block for block in _blocks(tokens) if block[0].type != "note"]
    mistakes = [*_mistakes_in(tokens)]
    step = Step(
        source,
        notes="\n\n".join(_notes_in(tokens)),
        pictures=tuple(_pictures_in(tokens, mistakes)),
    )
    step = _with_command(step, tokens, mistakes)
    blocks = [block for block in blocks if not _is_command(block[0])]
    if blocks and blocks[0][0].type == "heading_open":
        words = blocks.pop(0)[1:-1]
        step = replace(step, heading=html_of(words), title=text_of(words))
    step = _with_body(step, blocks, mistakes)
    return replace(step, title=step.title or _title_for(step), mistakes=tuple(mistakes))


def _blocks(tokens: list[Token], level: int = 0) -> Iterator[Block]:
    block = []
    for token in tokens:
        block.append(token)
        if token.level == level and token.nesting <= 0:
            yield block
            block = []


def _line_of(token: Token) -> int:
    return token.map[0] if token.map else 0


def _with_lines(tokens: list[Token]) -> Iterator[tuple[Token, int]]:
    """Every token, and every token inside a paragraph, with its line."""
    for token in tokens:
        line = _line_of(token)
        yield token, line
        for child in token.children or []:
            yield child, line
            line += 1 if child.type.endswith("break") else child.content.count("\n")


def _notes_in(tokens: list[Token]) -> Iterator[str]:
    for token, _ in _with_lines(tokens):
        if token.type == "note" and token.content.strip():
            note = inspect.cleandoc(token.content).strip()
            yield re.sub(r"(?<=\S)\n(?![\s*-]|\d+\.)", " ", note)  # a paragraph may be wrapped


def _mistakes_in(tokens: list[Token]) -> Iterator[Mistake]:
    for token, line in _with_lines(tokens):
        if is_formula(token) and (problem := maths.problem_in(token.content.strip())):
            yield Mistake(line, problem)
        elif token.type == "fence" and is_unclosed(token):
            yield Mistake(line, f"This code block has no {token.markup} to end it.")
        elif token.type == "text":
            for pattern, cause in _LEFT_OVER.items():
                if re.search(pattern, token.content):
                    yield Mistake(line, cause)


def _pictures_in(tokens: list[Token], mistakes: list[Mistake]) -> Iterator[Picture]:
    images = [(token, line) for token, line in _with_lines(tokens) if token.type == "image"]
    for token, line in images[:MOST_PICTURES]:
        try:
            yield Picture(carried_name(unquote(str(token.attrs["src"]))), token.content, line)
        except InputError as error:
            mistakes.append(Mistake(line, str(error)))
    for _, line in images[MOST_PICTURES:][:1]:
        mistakes.append(Mistake(line, f"A step holds at most {MOST_PICTURES} pictures."))


def _is_command(token: Token) -> bool:
    return token.type == "fence" and token.info.strip().lower() == "digitpad"


def _with_command(step: Step, tokens: list[Token], mistakes: list[Mistake]) -> Step:
    commands = [token for token in tokens if _is_command(token)]
    for extra in commands[1:]:
        cause = "A step holds one digitpad block. Put a line --- before this one."
        mistakes.append(Mistake(_line_of(extra), cause))
    if not commands:
        return step
    block = commands[0]
    lines = range(*block.map or [0])
    try:
        content = read_command(block.content)
    except InputError as error:
        empty_lines = block.content[: -len(block.content.lstrip())].count("\n")
        mistakes.append(Mistake(lines.start + 1 + empty_lines, str(error)))
        return replace(step, title=excerpt(block.content))
    if step.pictures and isinstance(content, LessonCall | Bookmark):
        cause = "A lesson or a view has no room for a picture. Give it a step of its own."
        mistakes.append(Mistake(step.pictures[0].line, cause))
    return replace(step, content=content, command_lines=lines)


def _boxes_of(block: Block) -> list[re.Match[str] | None]:
    """For each item of a list, its [ ] or [x]."""
    if not block[0].type.endswith("list_open"):
        return []
    items = _blocks(block[1:-1], level=1)
    return [_BOX.match(item[2].content) if item[2:] else None for item in items]


def _with_body(step: Step, blocks: list[Block], mistakes: list[Mistake]) -> Step:
    pauses = [_line_of(block[0]) for block in blocks for _ in range(_pauses_in(block))]
    lists = [place for place, block in enumerate(blocks) if any(_boxes_of(block))]
    if lists:
        choices, after = blocks[lists[0]], blocks[lists[0] + 1 :]
        if cause := _problem_with_choices(choices, step, len(lists)):
            mistakes.append(Mistake(_line_of(blocks[lists[-1]][0]), cause))
        else:
            question = Question(tuple(_choices(choices)), "".join(_parts(after)))
            step, blocks = replace(step, content=question), blocks[: lists[0]]
            pauses = [_line_of(choices[0])]
    parts = _parts(blocks)
    if step.kind not in ("slide", "pdf"):
        parts = ["".join(parts)]
    text = text_of([token for block in blocks for token in block])
    pictures = [
        each._replace(pauses=sum(at < each.line for at in pauses)) for each in step.pictures
    ]
    kept = tuple(parts) if any(parts) or (pictures and parts[1:]) else ()
    return replace(step, parts=kept, text=text, pictures=tuple(pictures))


def _problem_with_choices(block: Block, step: Step, lists: int) -> str:
    boxes = _boxes_of(block)
    if step.content or lists > 1:
        return "This question needs a step of its own. Put a line --- before it."
    if not all(boxes):
        return "Every choice of a question begins with [ ], or with [x] if it is right."
    if not 2 <= len(boxes) <= MOST_CHOICES:
        return f"A question has from 2 to {MOST_CHOICES} choices, and this one has {len(boxes)}."
    return ""


def _choices(block: Block) -> Iterator[Choice]:
    for item, box in zip(_blocks(block[1:-1], level=1), _boxes_of(block), strict=True):
        assert box
        first = (item[2].children or [])[0]
        first.content = _BOX.sub("", first.content, count=1)
        yield Choice(html_of(item[1:-1]), text_of(item), box[1] in ("x", "X"))


def _pauses_in(block: Block) -> int:
    if block[0].type == "pause":
        return 1
    formulas = [token for token, _ in _with_lines(block) if is_formula(token)]
    return sum(token.content.count(maths.PAUSE) for token in formulas)


def _parts(blocks: list[Block]) -> list[str]:
    """A formula's own pauses are followed by empty parts, so that the later ones wait for them."""
    parts = [""]
    for block in blocks:
        parts[-1] += html_of(block)
        parts += [""] * _pauses_in(block)
    return parts


def _title_for(step: Step) -> str:
    """For a step with no heading. A page of a PDF gets its title later."""
    if isinstance(step.content, LessonCall):
        return step.content.lesson.full_title
    if isinstance(step.content, Bookmark):
        return step.content.title
    names = [picture.description or picture.file for picture in step.pictures]
    untitled = "" if step.kind == "pdf" else "Untitled"
    return excerpt(step.text, LONGEST_TITLE) or next(iter(names), untitled)
