"""Code spans, links and HTML inside a passage, found by markdown-it-py's own rules, with the offsets it drops."""

import re
from collections.abc import Callable
from enum import IntEnum
from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.utils import unescapeAll
from markdown_it.helpers import parseLinkDestination, parseLinkLabel
from markdown_it.rules_inline import StateInline
from msgspec import Struct

from playbook_ls.documents.limits import MAX_NESTING, TOO_DEEP
from playbook_ls.errors import UnreadableError

Rule = Callable[[StateInline, bool], bool]


class Markup(IntEnum):
    CODE = 1
    LINK = 2
    IMAGE = 3
    HTML = 4  # a tag, a comment or an autolink


class Inline(Struct, frozen=True, gc=False):
    markup: Markup
    start: int
    end: int
    inner_start: int  # of the code, the destination, or all between a reference-style link's brackets
    inner_end: int
    href: str = ""
    by_definition: bool = False


def inlines(text: str, env: dict[str, Any]) -> list[Inline]:
    """The markup in `text`, outermost first. `env` holds the document's link definitions."""
    if not _MARKUP.search(text):
        return []
    if _nests_too_deep(text, "[", "]") or ("](" in text and _nests_too_deep(text, "(", ")")):
        raise UnreadableError(TOO_DEEP)
    found: list[Inline] = []
    _PARSER.inline.tokenize(StateInline(text, _PARSER, {**env, "found": found, "text": text}, []))
    return found


def _nests_too_deep(text: str, opening: str, closing: str) -> bool:
    """Each bracket that is never closed makes markdown-it look through the rest again."""
    if text.count(opening) <= MAX_NESTING:
        return False
    return max(accumulate((character == opening) - (character == closing) for character in text)) > MAX_NESTING


def destination_at(text: str, position: int) -> tuple[int, int, str]:
    """The bounds and the text of the link destination that follows `position`."""
    while text[position : position + 1].isspace():
        position += 1
    destination = parseLinkDestination(text, position, len(text))
    if not destination.ok:
        return position, position, ""
    bracket = text[position] == "<"
    return position + bracket, destination.pos - bracket, destination.str


def _code(state: StateInline, start: int) -> Inline | None:
    text = state.src[start : state.pos]
    code = text.strip("`")
    if not code:
        return None
    first = start + (len(text) - len(code)) // 2 + len(code) - len(code.lstrip())
    return Inline(Markup.CODE, start, state.pos, first, first + len(code.strip()))


def _link(state: StateInline, start: int) -> Inline | None:
    text, end = state.src, state.pos
    markup, label = (Markup.IMAGE, start + 1) if text[start] == "!" else (Markup.LINK, start)
    label_end = parseLinkLabel(state, label)
    if text[end - 1] == ")":
        return Inline(markup, start, end, *destination_at(text, label_end + 2))
    token = next(token for token in reversed(state.tokens) if token.type in ("link_open", "image"))
    href = unescapeAll(str(token.attrs.get("href", token.attrs.get("src", ""))))
    return Inline(
        markup, start, end, label + 1, label_end if text.endswith("[]", 0, end) else end - 1, href, by_definition=True
    )


def _html(state: StateInline, start: int) -> Inline:
    return Inline(Markup.HTML, start, state.pos, start + 1, state.pos - 1)


def _recording(rule: Rule, describe: Callable[[StateInline, int], Inline | None]) -> Rule:
    def record(state: StateInline, silent: bool) -> bool:
        start, found = state.pos, state.env["found"]
        outermost = len(found)
        # A code span needs no token, and an image's text is parsed apart, at offsets of its own.
        if not rule(state, silent or describe is _code):
            return False
        if not silent and state.src is state.env["text"] and (inline := describe(state, start)):
            found.insert(outermost, inline)
        return True

    return record


def _skip_plain_text(state: StateInline, silent: bool) -> bool:
    special = _SPECIAL.search(state.src, state.pos, state.posMax)
    start, state.pos = state.pos, special.start() if special else state.posMax
    return state.pos > start


def _markup(state: StateInline, silent: bool) -> bool:
    return _skip_plain_text(state, silent) or any(rule(state, silent) for rule in _RULES.get(state.src[state.pos], ()))


_MARKUP = re.compile(r"[`<\]]")
_SPECIAL = re.compile(r"[\\`<\[\]]|!\[")
_RULES: dict[str, tuple[Rule, ...]] = {
    "\\": (rules_inline.escape,),
    "`": (_recording(rules_inline.backtick, _code),),
    "[": (_recording(rules_inline.link, _link),),
    "!": (_recording(rules_inline.image, _link),),
    "<": (_recording(rules_inline.autolink, _html), _recording(rules_inline.html_inline, _html)),
}


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """Nothing is rendered, so URLs need no encoding."""
        return url


_PARSER = _Parser("commonmark")
_PARSER.inline.ruler.push("markup", _markup)
_PARSER.inline.ruler.enableOnly(["markup"])
