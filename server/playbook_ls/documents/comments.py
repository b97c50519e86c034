"""What HTML and comments add to a document: anchors and suppressions."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from playbook_ls.documents.blocks import Passage
from playbook_ls.documents.document import Anchor, Frontmatter, Suppression
from playbook_ls.documents.headings import slug
from playbook_ls.documents.inlines import Inline, Markup
from playbook_ls.documents.span import Span

_ANCHOR = re.compile(r"""\s(?:id|name)\s*=\s*["']?([^"'\s>]+)""", re.IGNORECASE)
_HEADING = re.compile(r"<h[1-6]\b[^<>]*>\s*+(.{1,200}?)\s*+</h[1-6]>", re.IGNORECASE)
_IGNORE = re.compile(r"playbook-ls:\s*ignore(-file)?\b((?:[ ,]+[a-z]+(?:-[a-z]+)+)*)")


def html_anchors(passage: Passage, inlines: Sequence[Inline]) -> Iterator[Anchor]:
    for inline in inlines:
        if inline.markup is not Markup.HTML:
            continue
        if found := _ANCHOR.search(passage.text, inline.start, inline.end):
            yield Anchor(found[1], passage.span(*found.span(1)))
        if titled := _HEADING.match(passage.text, inline.start):
            yield Anchor(slug(titled[1]), passage.span(*titled.span(1)))


def html_suppressions(passage: Passage, inlines: Sequence[Inline]) -> Iterator[Suppression]:
    for inline in inlines:
        if inline.markup is Markup.HTML and (found := _IGNORE.search(passage.text, inline.start, inline.end)):
            span = passage.span(inline.start, inline.end)
            alone = not passage.source_line(span.line)[: span.column].strip(" \t>")
            yield _suppression(found, span.line, span.end_line + alone)


def yaml_suppressions(lines: Sequence[str], frontmatter: Frontmatter) -> Iterator[Suppression]:
    for line in range(frontmatter.span.line, frontmatter.span.end_line):
        before, _, comment = lines[line].rpartition("#")
        if "#" in lines[line] and (found := _IGNORE.match(comment.lstrip())):
            entry = next((field for field in frontmatter.fields if field.span.line == line + 1), None)
            yield _suppression(
                found, line, line if before.strip() else entry.value.span.end_line if entry else line + 1
            )


def over_code(suppression: Suppression, code: Passage) -> Suppression:
    """No comment can stand in a code block, so one right above it covers all of it."""
    span = suppression.span
    if span.end_line == span.line or span.end_line != code.line - 1:
        return suppression
    return replace(suppression, span=Span(span.line, 0, code.line + code.text.count("\n"), 0))


def _suppression(found: re.Match[str], first: int, last: int) -> Suppression:
    return Suppression(tuple(found[2].replace(",", " ").split()), Span(first, 0, last, 0), bool(found[1]))
