"""What the words around a mention say about it. They are read on demand, for the few mentions that are in doubt."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from playbook_ls.documents.document import Document
from playbook_ls.documents.reference import Cue, Reference
from playbook_ls.documents.span import Span


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


_STYLE = r"""[\s`*_"'(\[:@!/$]*+"""
_EXAMPLE = _words(r"""
    \be\.g\b | \bfor\ (?:example|instance)\b | \bsuch\ as\b | \blike\W*$ | \b(?:imagine|suppose|hypothetical)\b
    | (?:^|[.(|])\W*(?:\w+\ )?(?:examples?|good|bad|wrong|correct|incorrect|avoid|before|after)\W{0,3}: | [❌✗✘]
    | 例如 | 例： | 比如
""")
_EXAMPLE_TITLE = _words(r"^\W*(?:(?:good|bad|an?)\ )?(?:example|sample)\b(?!\ files)|\banti-?patterns?\b|\bchangelog\b")
_MAKING = r"""
    \b(?:(?:creat|writ|sav|generat|produc|mov|renam|delet|remov|initiali[sz])(?:e|es|ed|ing)
        | written | stored | placed | cached | copy | touch | mkdir | tee
        | (?:emit|append|add|put|persist|scaffold|extract|split|download)(?:s|ed|ing)?)
    # These are nouns too.
    | (?:^\W*|[,:]\ \W*|\b(?:and|then|to|will|must|should|it)\ )(?:output|export|record|log|store|place|cache|build)s?
"""
_MADE = _words(rf"""
    (?:{_MAKING})\b
    (?: (?:\ (?:an?|the|new|its|your|files?|script|path|directory|folder|location|named|called)){{0,4}}
      | [^.;|]{{0,70}}\ (?:to|into|as|at|under|in|→)(?:\ (?:an?|the|new|file))* )
    {_STYLE}$
    | (?:\s>>?|\s-o|--out[\w-]*=?|\b(?:cp|mv)\ +\S+){_STYLE}$ | (?:生成|创建|写入|保存|输出)[^。，]{{0,12}}$
""")
_MADE_AFTER = _words(r"""
    ^\W*(?:is|are|will\ be|gets)\ (?:auto-?|then\ )?(?:created|generated|written)
    | ^\W*\(\W*(?:auto-?)?(?:generated|created)
""")
_MAKING_INTRO = _words(r"\b(?:creates?|generates?|produces?|writes?|outputs?|artifacts|deliverables|scaffolds?|move)\b")
_OPTIONAL = _words(r"""
    \b(?:if|when|unless|whether|where)\b[^;|]{0,90}?\b(?:exists?|present|available|installed|missing|absent|found)\b
    | \(\W*(?:optional|planned|future|todo|external|deprecated|legacy|built-?in|if\ any)\b | \bcoming\ soon\b
    | \bgit-?ignored\b | \bno\ longer\b | \b(?:does\ not|doesn't|may\ not|not\ yet)\ (?:exist|ship|be\ present)
    | \b(?:was|were|been)\ (?:removed|renamed|deleted|merged|replaced)\b | \bformerly\b
    | \bfrom\ the\ \S+\ (?:plugin|marketplace)\b | \bfall(?:s|ing)?\ ?back\b | \bif\ (?:you\ have|there\ is)\b
""")
_DENIED = _words(
    rf"\b(?:no|not|never|old|former|legacy|replaces|supersedes|(?:check|look)\ for)(?:\ \w+){{0,2}}{_STYLE}$"
)
_FOREIGN = _words(rf"""
    \b(?:your|their|(?!skill|plugin)\w+['’]s)(?:\ [\w-]+){{0,2}}{_STYLE}$
    | \b(?:upstream|clone[ds]?|checkout|target\ (?:repo|project))\b | \bin\ (?:the|your)\ (?:\S+\ )?(?:repo|project)
""")
_FOREIGN_AFTER = _words(r"""
    ^\W*(?:in|from|of|at)\ (?:the|your|their)\ (?:\S+\ ){0,2}?(?:repo|project|codebase|sdk|package|source)
""")
_POINTER = _words(rf"""
    (?: \b(?:see|read|load|follow|consult|refer\ to|per|open|review|check|reference|references|details|template|guide)
      | \b(?:described|documented|defined|detailed|listed|found|provided|specified|available|lives?|are|is)\ (?:in|at)
      | 参见 | 参考 | 详见 | 阅读 | 参照 )
    (?:\ (?:also|the|our|bundled|file|full)){{0,3}}{_STYLE}$
""")
_USE = _words(rf"""
    \b(?:us(?:e|es|ing)|invok(?:e|es|ing)|load|call|(?:re-?)?run|execute|apply|follow|see|via|try|launch|spawn|dispatch
       |activate|trigger|consult|(?:delegate|defer|refer|switch|hand\w*\ ?off|route|proceed)s?\ to)
    (?:\ (?:also|the|bundled|script))*{_STYLE}$
""")
_RUNNER = re.compile(r"""(?:^[\s$>!`]*|\b(?:python3?|bash|sh|node|pwsh|run|tsx|bun|ruby|source|cat)\s+["']?)$""")
_ENTRY = re.compile(r"\s*(?:[-*+|]|\d+[.)])\s")
_FENCE = re.compile(r"[\s>]*(?:```|~~~)")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!\d)[.!?。]\s")
_LABEL_END = re.compile(r"[^\[\]]*\][(\[]")
_REACH = 200
_LONGEST_LIST = 60


class Surroundings:
    """The sentence of one reference, the line that introduces its list or code block, and its headings."""

    def __init__(self, document: Document, lines: Sequence[str], reference: Reference) -> None:
        self._document, self._lines, self._span = document, lines, reference.span
        self._fenced = bool(reference.cues & Cue.FENCED)
        span, line = reference.span, lines[reference.span.line]
        before, after = line[max(span.column - _REACH, 0) : span.column], line[span.end_column :][:_REACH]
        if not self._fenced and self._continues(span.line):
            before = f"{lines[span.line - 1][-_REACH:].strip()} {before.lstrip()}"
        if not self._fenced and self._continues(span.line + 1):
            after = f"{after} {lines[span.line + 1][:_REACH].strip()}"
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
        near = range(first, min(last, first + _REACH))
        return [index for index in near if self._cell(references[index].span) == self._cell(self._span)]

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
        return _SENTENCE_END.split(intro[-_REACH:].rstrip())[-1]

    @cached_property
    def titles(self) -> list[str]:
        """The headings above, the innermost first."""
        titles, level = [], 7
        for heading in reversed(self._document.headings):
            if heading.span.line <= self._span.line and heading.level < level:
                titles.append(heading.markup[:_REACH])
                level = heading.level
        return titles

    def is_label(self) -> bool:
        """In the text of a link, which speaks for it."""
        return self.before.rfind("[") > self.before.rfind("]") and bool(_LABEL_END.match(self.after))

    def is_quoted_syntax(self) -> bool:
        """A link in a code span, or anything in a comment."""
        return self.before.endswith("](") or self.before.rfind("<!--") > self.before.rfind("-->")

    def is_said_to_be_example(self) -> bool:
        return bool(_EXAMPLE.search(self.before))

    def is_example(self) -> bool:
        return self.is_said_to_be_example() or bool(_EXAMPLE.search(self.intro) or self.title_has(_EXAMPLE_TITLE))

    def is_made(self) -> bool:
        """The agent or a tool creates it."""
        return bool(_MADE.search(self.before) or _MADE_AFTER.search(self.after))

    def is_in_list_of_products(self) -> bool:
        return not self._fenced and bool(_MAKING_INTRO.search(self.intro))

    def is_optional(self) -> bool:
        """The author knows that it may not be there."""
        return bool(
            _OPTIONAL.search(f"{self.before}x{self.after}")
            or _DENIED.search(self.before)
            or _OPTIONAL.search(self.intro)
        )

    def is_foreign(self) -> bool:
        """It is said to be in another project."""
        return bool(_FOREIGN.search(self.before) or _FOREIGN_AFTER.match(self.after))

    def is_pointed_at(self) -> bool:
        """The agent is sent to read it."""
        return bool(_POINTER.search(self.before))

    def is_used(self) -> bool:
        return bool(_USE.search(self.before))

    def is_run(self) -> bool:
        return bool(_RUNNER.search(self.before))

    def title_has(self, pattern: re.Pattern[str]) -> bool:
        return bool(self.titles and pattern.search(self.titles[0]))

    def is_under(self, pattern: re.Pattern[str]) -> bool:
        """Whether the heading or the introduction of its list matches."""
        return self.title_has(pattern) or bool(pattern.search(self.intro))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
