"""Markdown links and `@` imports: the references that have a syntax of their own."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from msgspec.structs import replace

from playbook_ls.documents.blocks import Block, Passage
from playbook_ls.documents.inlines import Inline, Markup, destination_at
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.documents.span import Span

# Two letters or more, so that `C:` is a drive.
_URL = re.compile(r"[A-Za-z][\w+.-]+:|//")
_IMPORT = re.compile(r"""(?<![^\s(\[*_"'“‘])@((?:\\ |[\w.~/$])(?:\\ |[^\s`<>|])*)""")
_CLOSING = ".,:;!?)]\"'”’。，：；）"
_AROUND_IMPORTS = re.compile(r"[\s>]*+(?:[-+*]|\d++[.)])?[\s,*_]*+")


def link_reference(href: str, span: Span, cues: int = 0) -> Reference | None:
    """The reference that a link makes, unless it is to a URL."""
    if href.startswith("mdc:") and not cues & Cue.BY_DEFINITION:
        href, span, cues = href[4:], replace(span, column=span.column + 4), cues | Cue.ATTACHED
    if not href or _URL.match(href):
        return None
    # No path holds a NUL, and CommonMark replaces it too.
    path, _, fragment = href.replace("%00", "\ufffd").partition("#")
    return Reference(Form.LINK, unquote(path.partition("?")[0]), unquote(fragment), span, cues)


def links(passage: Passage, inlines: Sequence[Inline]) -> Iterator[Reference | None]:
    if passage.block is Block.DEFINITION:
        # `[^1]: text` is a footnote.
        if not passage.text.lstrip(" >-*").startswith("[^"):
            start, end, href = destination_at(passage.text, passage.text.index("]:") + 2)
            yield link_reference(href, passage.span(start, end))
        return
    for inline in inlines:
        if inline.markup in (Markup.LINK, Markup.IMAGE):
            cues = Cue.IMAGE * (inline.markup is Markup.IMAGE) | Cue.BY_DEFINITION * inline.by_definition
            yield link_reference(inline.href, passage.span(inline.inner_start, inline.inner_end), cues)


def imports(passage: Passage, inlines: Sequence[Inline]) -> Iterator[Reference]:
    """Every `@word` outside code, links and comments. The resolver tells imports from prose."""
    if "@" not in passage.text:
        return
    remaining = list(reversed(inlines))
    alone: dict[int, bool] = {}
    for match in _IMPORT.finditer(passage.text):
        while remaining and remaining[-1].end <= match.start():
            remaining.pop()
        if remaining and remaining[-1].start <= match.start():
            continue
        unstyled = match[1].rstrip("*_") if passage.text[match.start() - 1] in "*_" else match[1]
        written = unstyled.rstrip(_CLOSING + "*").removesuffix("'s")
        path, _, fragment = written.replace("\\ ", " ").partition("#")
        if path:
            span = passage.span(match.start(1), match.start(1) + len(written))
            if span.line not in alone:
                rest = _IMPORT.sub("", passage.source_line(span.line))
                alone[span.line] = bool(_AROUND_IMPORTS.fullmatch(rest))
            punctuated = len(written) < len(unstyled) and unstyled[len(written)] != "*"
            yield Reference(
                Form.IMPORT, path, fragment, span, Cue.ALONE * alone[span.line] | Cue.PUNCTUATED * punctuated
            )
