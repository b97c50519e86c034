"""Text to document. After an edit, only the sections that it touched are parsed again."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import chain, compress, count
from operator import ne
from typing import Any

from msgspec.structs import replace

from playbook_ls.documents.comments import yaml_suppressions
from playbook_ls.documents.document import Document, Frontmatter, Playbook
from playbook_ls.documents.frontmatter import frontmatter_lines, read_frontmatter
from playbook_ls.documents.frontmatter_values import scalars
from playbook_ls.documents.limits import MAX_BYTES, TOO_LARGE
from playbook_ls.documents.mentions import frontmatter_mentions
from playbook_ls.documents.playbook import assemble_playbook
from playbook_ls.documents.reference import Cue, Reference, declaration
from playbook_ls.documents.sections import Section, read_sections, without_overlaps
from playbook_ls.documents.span import moved, normalized
from playbook_ls.errors import UnreadableError


def parse(text: str, playbook: bool = False) -> Document:
    """The document of any text, half-typed or not. `playbook` says that the file is named like one."""
    return Parser(playbook).parse(text)


class Parser:
    """Parses successive versions of one text. The result never depends on the versions before."""

    def __init__(self, playbook: bool) -> None:
        self._playbook = playbook
        self._lines: list[str] = []
        self._sections: list[Section] = []
        self._head: tuple[object, Document] = None, Document()

    def parse(self, text: str) -> Document:
        if len(text) > MAX_BYTES:
            return Document(unreadable=TOO_LARGE)
        lines = normalized(text).split("\n")
        try:
            head = self._read_head(lines)
            sections = self._read_body(lines, head.first_body_line)
        except UnreadableError as error:
            return Document(unreadable=str(error))
        playbook, sections = _read_playbook(sections) if self._playbook else (None, sections)
        return Document(
            head.frontmatter,
            tuple(chain.from_iterable([section.headings for section in sections])),
            tuple(chain.from_iterable([section.anchors for section in sections])),
            tuple(
                chain(
                    _plain(head.references) if playbook else head.references,
                    *[section.references for section in sections],
                )
            ),
            tuple(chain(head.suppressions, *[section.suppressions for section in sections])),
            tuple(chain.from_iterable([section.definitions for section in sections])),
            playbook,
            text.startswith("\ufeff"),
        )

    def _read_head(self, lines: list[str]) -> Document:
        """The document that the frontmatter makes by itself."""
        bounds = frontmatter_lines(lines)
        if bounds is None:
            return Document()
        source = bounds, lines[: bounds[1] or 0]
        if source != self._head[0]:
            frontmatter = read_frontmatter(lines, *bounds)
            references = without_overlaps([*_requirements(frontmatter), *frontmatter_mentions(frontmatter, lines)])
            suppressions = tuple(yaml_suppressions(lines, frontmatter))
            self._head = source, Document(frontmatter, references=references, suppressions=suppressions)
        return self._head[1]

    def _read_body(self, lines: list[str], start: int) -> list[Section]:
        env: dict[str, Any] = {}
        sections = self._read_changes(lines, start, env) if self._sections else None
        if sections is None or env:
            env = {}
            sections = list(read_sections(lines, start, len(lines), self._playbook, env))
        # A link definition reaches every section, so a text that has one is always parsed whole.
        self._lines, self._sections = lines, [] if env else sections
        return sections

    def _read_changes(self, lines: list[str], start: int, env: dict[str, Any]) -> list[Section]:
        old, sections = self._lines, self._sections
        old_start, growth = sections[0].span.line, len(lines) - len(old)
        before = _equal_lines(old[old_start:], lines[start:])
        if before == len(old) - old_start == len(lines) - start:
            return list(moved(tuple(sections), growth)) if growth else sections
        after = _equal_lines(old[old_start + before :][::-1], lines[start + before :][::-1])
        starts = [section.span.line for section in sections]
        # Parsing resumes at a heading whose lines, and the line after, are unchanged.
        first = bisect_right(starts, old_start + before) - 1
        while first and sections[first].headings[0].span.end_line + 2 >= old_start + before:
            first -= 1
        shift = start - old_start
        kept = list(moved(tuple(sections[:first]), shift)) if shift else sections[:first]
        begin, last = starts[first] + shift, max(bisect_right(starts, len(old) - after), 1)
        if last < len(sections):
            # The rest is unchanged if its first heading is still one; an open fence would swallow it.
            end = sections[last].span.end_line + growth
            fresh = list(read_sections(lines, begin, end, self._playbook, env))
            if len(fresh) > 1 and fresh[-1].span.line == starts[last] + growth:
                rest = sections[last:]
                return [*kept, *fresh[bool(first) : -1], *(moved(tuple(rest), growth) if growth else rest)]
        return [*kept, *list(read_sections(lines, begin, len(lines), self._playbook, env))[bool(first) :]]


def _equal_lines(first: Sequence[str], second: Sequence[str]) -> int:
    return next(compress(count(), map(ne, first, second)), min(len(first), len(second)))


def _requirements(frontmatter: Frontmatter) -> list[Reference]:
    field = frontmatter.field("requires")
    return [declaration((entry.text or "").strip(), entry.span) for entry in scalars(field.value)] if field else []


def _read_playbook(sections: list[Section]) -> tuple[Playbook | None, list[Section]]:
    candidates = [section.activity for section in sections if section.activity]
    playbook, others = assemble_playbook(candidates) or (None, candidates)
    outside = {activity.span.line for activity in others}
    return playbook, [
        replace(section, references=_plain(section.references)) if section.span.line in outside else section
        for section in sections
    ]


def _plain(references: Sequence[Reference]) -> tuple[Reference, ...]:
    """Outside `Always` and the activities, nothing in a playbook is a declaration."""
    return tuple(replace(found, cues=found.cues & ~(Cue.DECLARED | Cue.TOOLS)) for found in references)
