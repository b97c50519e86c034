"""Titles, GitHub's anchors for them, and the lines of their sections."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from playbook_ls.documents.document import Document, Heading

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MARKUP = re.compile(r"[*_`\[<&\\~]")
_LONGEST_TITLE = 10_000  # nobody links to a longer one, and parsing it would take seconds
_CUSTOM_ID = re.compile(r"\{#([\w-]+)\}$")
_NOT_ASCII_WORD = re.compile(r"[^A-Za-z0-9_-]")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("strikethrough")


def plain_text(markup: str) -> str:
    """Inline Markdown as a reader sees it."""
    if len(markup) > _LONGEST_TITLE or not _MARKUP.search(markup):
        return markup
    tokens = _parser().parseInline(markup)[0].children or []
    shown = [token for token in tokens if token.type in ("text", "code_inline", "softbreak", "hardbreak")]
    return "".join(token.content if not token.type.endswith("break") else " " for token in shown)


def title(heading: Heading) -> str:
    return plain_text(heading.markup).strip()


@lru_cache(maxsize=8192)
def slug(markup: str) -> str:
    """GitHub's anchor for a title: each space is a hyphen, and punctuation and symbols are dropped."""
    return _NOT_ASCII_WORD.sub(_anchor_character, folded(plain_text(markup)))


def folded(text: str) -> str:
    """The form in which anchors and names are compared."""
    return unicodedata.normalize("NFC", text).lower()


def _anchor_character(match: re.Match[str]) -> str:
    character = match[0]
    if character in " \t\n":
        return "-"
    return (
        character if unicodedata.category(character) in ("Ll", "Lu", "Lt", "Lm", "Lo", "Mn", "Mc", "Nd", "Nl") else ""
    )


def heading_anchors(headings: Sequence[Heading]) -> dict[str, Heading]:
    """Each heading under its anchor, in order. A repeated title gets `-1`, `-2`, and so on."""
    anchors: dict[str, Heading] = {}
    repeats: dict[str, int] = {}
    for heading in headings:
        name = base = slug(heading.markup)
        while name in anchors:
            repeats[base] = repeats.get(base, 0) + 1
            name = f"{base}-{repeats[base]}"
        anchors[name] = heading
    return anchors


def anchors(document: Document) -> dict[str, Heading | None]:
    """Every fragment that a link can point at, with the heading whose section it stands for."""
    found: dict[str, Heading | None] = dict(heading_anchors(document.headings))
    for name, heading in list(found.items()):
        assert heading
        # An emoji's invisible variation selector is part of GitHub's anchor, and nobody types it.
        found.setdefault(name.replace("\ufe0f", ""), heading)
        if heading.markup.endswith("}") and (custom := _CUSTOM_ID.search(heading.markup)):
            found.setdefault(folded(custom[1]), heading)
    following, heading = list(reversed(document.headings)), None
    for anchor in document.anchors:
        # An anchor just above a heading belongs to that heading.
        while following and following[-1].span.line <= anchor.span.line + 2:
            heading = following.pop()
        found.setdefault(folded(anchor.name), heading)
    return found


def section_lines(document: Document, heading: Heading, line_count: int) -> range:
    """The lines of a heading's section, with its subsections."""
    start = heading.span.line
    rivals = (other for other in document.headings if other.level <= heading.level and other.nested <= heading.nested)
    return range(start, next((other.span.line for other in rivals if other.span.line > start), line_count))
