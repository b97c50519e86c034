"""What the words around a mention say about it. They are read on demand, for the few mentions that are in doubt."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from playbook_ls.documents.document import Document
from playbook_ls.documents.reference import Cue, Reference
from playbook_ls.documents.span import Span
from playbook_ls.references.evidence import other_languages, phrases

_ENTRY = re.compile(r"\s*(?:\||(?:[-*+]|\d+[.)])\s)")
_FENCE = re.compile(r"[\s>]*(?:```|~~~)")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!\d)[.!?。]\s")
_LABEL_END = re.compile(r"[^\[\]]*\][(\[]")
_JOINT = re.compile(r"""[`*"']*(?:,? (?:and|or) |, | ?[/+→] ?)[`*"'/$@]*""")
REACH = 200
_LONGEST_LIST = 60


class Surroundings:
    """The sentence of one reference, the line that introduces its list or code block, and its headings."""

    def __init__(self, document: Document, lines: Sequence[str], reference: Reference) -> None:
        self._document, self._span = document, reference.span
        self._fenced = bool(reference.cues & Cue.FENCED)
        span = reference.span
        # The file on disk may have been cut short since it was parsed.
        self._lines = lines = lines if span.line < len(lines) else [""] * (span.line + 1)
        line = lines[span.line]
        before, after = line[max(span.column - REACH, 0) : span.column], line[span.end_column :][:REACH]
        if not self._fenced and self._continues(span.line):
            before = f"{lines[span.line - 1][-REACH:].strip()} {before.lstrip()}"
        if not self._fenced and self._continues(span.line + 1):
            after = f"{after} {lines[span.line + 1][:REACH].strip()}"
        self._line = before, after
        self.before, self.after = _SENTENCE_END.split(before)[-1], _SENTENCE_END.split(after)[0]

    def _continues(self, number: int) -> bool:
        """Whether a line goes on with the sentence of the line above."""
        if not self._document.first_body_line < number < len(self._lines):
            return False
        above, line = self._lines[number - 1].strip(), self._lines[number].lstrip()
        return bool(above and line) and above[0] not in "#|" and line[0] not in "#|" and not _ENTRY.match(line)

    @cached_property
    def block(self) -> range:
        """The lines of the list, table or code block, as far as they are near."""
        lines, here = self._lines, self._span.line

        def is_inside(number: int) -> bool:
            line = lines[number]
            return not _FENCE.match(line) if self._fenced else bool(_ENTRY.match(line)) or line[:1] in ("", " ", "\t")

        above, below = (
            range(here, max(here - _LONGEST_LIST, -1), -1),
            range(here, min(here + _LONGEST_LIST, len(lines))),
        )
        first = next((number + 1 for number in above if not is_inside(number)), above[-1])
        return range(first, next((number for number in below if not is_inside(number)), below[-1] + 1))

    def neighbours(self) -> list[int]:
        """The indexes of the references in the same list, or in the same column of the table."""
        references, ends = self._document.references, (self.block.start, self.block.stop)
        first, last = [bisect_left(references, line, key=lambda reference: reference.span.line) for line in ends]
        near = range(first, min(last, first + REACH))
        return [index for index in near if self._cell(references[index].span) == self._cell(self._span)]

    def run(self) -> list[int]:
        """The indexes of the references that stand in a row with it: "a, b and c"."""
        references, line = self._document.references, self._lines[self._span.line]

        def are_joined(left: int) -> bool:
            if not 0 <= left < len(references) - 1 or references[left].form is not references[left + 1].form:
                return False
            one, other = references[left].span, references[left + 1].span
            return one.line == other.line and bool(_JOINT.fullmatch(line, one.end_column, other.column))

        first = last = bisect_left(references, self._span, key=lambda reference: reference.span)
        while last - first < _LONGEST_LIST and are_joined(first - 1):
            first -= 1
        while last - first < _LONGEST_LIST and are_joined(last):
            last += 1
        return list(range(first, last + 1))

    @cached_property
    def column_title(self) -> str:
        """The head of its column, in a table."""
        rows = (self._lines[number] for number in range(self._span.line, self.block.start - 1, -1))
        head = [*takewhile(lambda row: row.lstrip().startswith("|"), rows)][-1:]
        return "".join("".join(head).split("|")[self._cell(self._span) :][:1])

    def _cell(self, span: Span) -> int:
        return self._lines[span.line].count("|", 0, span.column)

    @cached_property
    def intro(self) -> str:
        """The line that leads into the block; for a nested item, also the item above it."""
        here = self._span.line
        if here not in self.block:
            return ""
        end = max(self.block.start - self._fenced, 0)
        intro = next((line for line in reversed(self._lines[max(end - 2, 0) : end]) if line.strip()), "")
        if not self._fenced and (indent := _indent(self._lines[here])):
            outer = (line for line in reversed(self._lines[self.block.start : here]) if line.strip())
            intro = next((line for line in outer if _indent(line) < indent), intro)
        return _SENTENCE_END.split(intro[-REACH:].rstrip())[-1]

    @cached_property
    def titles(self) -> list[str]:
        """The headings above, the innermost first."""
        titles, level = [], 7
        for heading in reversed(self._document.headings):
            if heading.span.line <= self._span.line and heading.level < level:
                titles.append(heading.markup[:REACH])
                level = heading.level
        return titles

    def is_label(self) -> bool:
        """In the text of a link, which speaks for it."""
        return self.before.rfind("[") > self.before.rfind("]") and bool(_LABEL_END.match(self.after))

    def is_quoted_syntax(self) -> bool:
        """A link in a code span, or anything in a comment."""
        return self.before.endswith("](") or self.before.rfind("<!--") > self.before.rfind("-->")

    def is_said_to_be_example(self) -> bool:
        return bool(phrases.EXAMPLE.search(self.before))

    def is_among_examples(self) -> bool:
        is_labelled = any(phrases.EXAMPLE_LABEL.search(text) for text in (self.before, self.intro))
        return is_labelled or bool(phrases.EXAMPLE.search(self.intro)) or self.title_has(phrases.EXAMPLE_TITLE)

    def is_made(self) -> bool:
        """The agent or a tool creates it."""
        if phrases.MADE_AFTER.match(self.after):
            return True
        return any(phrases.MADE.search(each.before) and not each.is_pointed_at() for each in {self, self._head()})

    def _head(self) -> "Surroundings":
        """Those of the first mention in its row, whose verb governs the rest: "create a and b"."""
        first = self._document.references[self.run()[0]]
        return self if first.span >= self._span else Surroundings(self._document, self._lines, first)

    def is_among_products(self) -> bool:
        return not self._fenced and bool(phrases.PRODUCTS.search(self.intro))

    def is_optional(self) -> bool:
        """The author knows that it may not be there, or is gone."""
        return bool(phrases.OPTIONAL.search(f"{self.before}§{self.after}") or phrases.OPTIONAL.search(self.intro))

    def is_explained_in_another_language(self) -> bool:
        return other_languages.is_explained(*self._line)

    def is_foreign(self) -> bool:
        """It is said to be in another project."""
        return bool(phrases.FOREIGN.search(self.before) or phrases.FOREIGN_AFTER.match(self.after))

    def is_pointed_at(self) -> bool:
        """The agent is sent to read it. The text of a link may stand between."""
        return bool(
            phrases.POINTER.search(self.before.rpartition("[")[0] if self.before.endswith("](") else self.before)
        )

    def is_cited(self) -> bool:
        return self.after.lstrip("`* ").startswith("§") or (
            "ee" in self.before and bool(phrases.CITATION.search(self.before))
        )

    def is_said_to_be_bundled(self) -> bool:
        return bool(phrases.BUNDLED_AFTER.match(self.after))

    def is_used(self) -> bool:
        return bool(phrases.USE.search(self.before))

    def is_handed_work(self) -> bool:
        return bool(phrases.HANDOVER.search(self.before))

    def is_run(self) -> bool:
        return bool(phrases.RUNNER.search(self.before)) and (self._fenced or any(map(str.isalpha, self.before)))

    def opens_line(self) -> bool:
        return not any(map(str.isalpha, self.before))

    def title_has(self, pattern: re.Pattern[str]) -> bool:
        return bool(self.titles and pattern.search(self.titles[0]))

    def is_under(self, pattern: re.Pattern[str]) -> bool:
        """Whether the heading or the introduction of its list matches."""
        return self.title_has(pattern) or bool(pattern.search(self.intro))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
