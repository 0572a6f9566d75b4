"""The manual's pages, their headings, and searching them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from digitpad.files import RESOURCES, naming_failures

# A wheel and the stand-alone folder keep these beside resources/, as a checkout does.
ROOT = RESOURCES.parent.resolve()
OVERVIEW, GLOSSARY = ROOT / "README.md", ROOT / "docs" / "glossary.md"


def markdown() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("table")


@dataclass
class Section:
    heading: str
    anchor: str
    text: str = ""


@dataclass(frozen=True)
class Page:
    path: Path
    tokens: list[Token]
    sections: list[Section]

    @property
    def title(self) -> str:
        if self.path == OVERVIEW:
            return "Overview"
        return self.sections[0].heading if self.sections else self.path.stem


class Match(NamedTuple):
    page: Page
    section: Section

    @property
    def title(self) -> str:
        if self.section is self.page.sections[0]:
            return self.page.title
        return f"{self.section.heading}\nin {self.page.title}"


def _plain(token: Token) -> str:
    if token.type in ("fence", "code_block", "text", "code_inline"):
        return token.content
    if token.type == "inline":
        return "".join(map(_plain, token.children or []))
    return " " if token.type == "softbreak" else ""


def _anchor(heading: str, taken: set[str]) -> str:
    """As GitHub makes it, so that a link works in both places."""
    name = anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    repeats = 0
    while anchor in taken:
        repeats += 1
        anchor = f"{name}-{repeats}"
    return anchor


def read_page(path: Path) -> Page:
    """Each heading's opening token gets its anchor as an id."""
    with naming_failures(path, "read"):
        tokens = markdown().parse(path.read_text("utf-8", errors="replace"))
    sections: list[Section] = []
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = _plain(tokens[place + 1])
            sections.append(Section(heading, _anchor(heading, {each.anchor for each in sections})))
            token.attrSet("id", sections[-1].anchor)
        elif sections and (text := _plain(token)):
            sections[-1].text += f"{text}\n"
    return Page(path, tokens, sections)


def read_pages() -> list[Page]:
    """In the order of the overview's table. Any that the table lacks come last."""
    overview = read_page(OVERVIEW)
    links = [*_links(overview)]
    places = {link: place for place, link in enumerate(links)}  # the table has the last of each
    paths = sorted((ROOT / "docs").glob("*.md"))
    paths.sort(key=lambda path: places.get(f"docs/{path.name}", len(links)))
    return [overview, *map(read_page, paths)]


def _links(page: Page) -> Iterator[str]:
    for token in page.tokens:
        for child in token.children or []:
            if child.type == "link_open":
                yield str(child.attrs["href"])


def search(pages: list[Page], query: str) -> list[Match]:
    """The sections that have every word. Those whose headings match come first."""
    words = query.lower().split()

    def has_all(text: str) -> bool:
        return all(word in text.lower() for word in words)

    def rank(match: Match) -> tuple[bool, bool, bool]:
        heading, phrase = match.section.heading.lower(), " ".join(words)
        return heading != phrase, not has_all(heading), phrase not in match.section.text.lower()

    found = [Match(page, each) for page in pages for each in page.sections if has_all(each.text)]
    return sorted(found, key=rank)
