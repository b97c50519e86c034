"""Everything that one section yields. A section runs from one top-level heading to the next, of any level."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from playbook_ls.documents.activities import read_activity
from playbook_ls.documents.blocks import Block, Passage, passages
from playbook_ls.documents.comments import html_anchors, html_suppressions, over_code
from playbook_ls.documents.document import Activity, Anchor, Heading, Phrase, Suppression
from playbook_ls.documents.inlines import Inline, inlines
from playbook_ls.documents.links import imports, links
from playbook_ls.documents.mentions import mentions
from playbook_ls.documents.reference import Reference
from playbook_ls.documents.span import Record, Span

# Most passages hold no link, import, anchor or comment, and need no inline parsing.
_WORTH_PARSING = re.compile(r"\]\(|@|<!--|<[Hh][1-6]|<[A-Za-z][^<>=]*=")


class Section(Record, frozen=True):
    span: Span  # ends at the first line of the next section
    headings: tuple[Heading, ...]
    anchors: tuple[Anchor, ...]
    references: tuple[Reference, ...]
    suppressions: tuple[Suppression, ...]
    definitions: tuple[Phrase, ...]
    activity: Activity | None  # in a playbook: the section, read as if it were one


def read_sections(lines: Sequence[str], start: int, end: int, playbook: bool, env: dict[str, Any]) -> Iterator[Section]:
    """The sections of `lines[start:end]`. The first has no heading, and may be empty."""
    group: list[Passage] = []
    for passage in passages(lines, start, end, env):
        if passage.top.type == "heading_open":
            yield _section(group, Span(start, 0, passage.line, 0), playbook, env)
            group, start = [], passage.line
        group.append(passage)
    yield _section(group, Span(start, 0, end, 0), playbook, env)


def _section(group: list[Passage], span: Span, playbook: bool, env: dict[str, Any]) -> Section:
    parsed: dict[Passage, list[Inline]] = {}

    def inlines_of(passage: Passage) -> list[Inline]:
        if passage not in parsed:
            parsed[passage] = [] if passage.block >= Block.CODE else inlines(passage.text, env)
        return parsed[passage]

    headings: list[Heading] = []
    anchors: list[Anchor] = []
    references: list[Reference] = []
    suppressions: list[Suppression] = []
    definitions: list[Phrase] = []
    for passage in group:
        if passage.block is Block.CODE and suppressions:
            suppressions[-1] = over_code(suppressions[-1], passage)
        if passage.block is Block.HEADING:
            place = passage.span(0, len(passage.text))
            headings.append(Heading(int(passage.info[1]), passage.text, place, passage.top.type != "heading_open"))
        if passage.block is Block.DEFINITION:
            references += filter(None, links(passage, ()))
            start = passage.text.index("[")
            definitions.append(Phrase(passage.text[start:].rstrip(), passage.span(start, len(passage.text))))
        elif passage.block is not Block.CODE and (_WORTH_PARSING.search(passage.text) or (env and "]" in passage.text)):
            found = inlines_of(passage)
            references += filter(None, links(passage, found))
            references += imports(passage, found)
            anchors += html_anchors(passage, found)
            suppressions += html_suppressions(passage, found)
    activity = None
    if playbook and group and group[0].top.type == "heading_open":
        activity = read_activity(headings[0], span, group[1:], references, inlines_of)
        references += [reference for reference in activity.requires if reference.declared]
    references += mentions(group)
    return Section(
        span,
        tuple(headings),
        tuple(anchors),
        without_overlaps(references),
        tuple(suppressions),
        tuple(definitions),
        activity,
    )


def without_overlaps(references: list[Reference]) -> tuple[Reference, ...]:
    """One reference for each place, in text order: a declaration, else the form with the most syntax."""
    kept: list[Reference] = []
    for reference in sorted(references, key=lambda found: found.span):
        span, last = reference.span, kept[-1] if kept else None
        if last is None or (span.line, span.column) >= (last.span.end_line, last.span.end_column):
            kept.append(reference)
        elif (not reference.declared, reference.form) < (not last.declared, last.form):
            kept[-1] = reference
    return tuple(kept)
