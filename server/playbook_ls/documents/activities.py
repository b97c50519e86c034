"""The grammar of one activity: a description, a list of items, and prose."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from playbook_ls.documents.blocks import Block, Passage
from playbook_ls.documents.document import Activity, Heading, Phrase, Problem
from playbook_ls.documents.headings import slug
from playbook_ls.documents.inlines import Inline, Markup
from playbook_ls.documents.links import link_reference
from playbook_ls.documents.quantities import read_count
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.documents.span import START, Span

KEYS = ("Skill", "Budget", "Without", "Tools", "Example")
_KEY = re.compile(r"[*_]{0,3}(skill|budget|without|tool|example)s?[*_]{0,3}\s*[:：](?:[*_]{1,3}(?=\s))?\s*", re.I)
_LIST_ENTRY = re.compile(r"""[^,\s`"'](?:[^,`"\n]*[^,\s`"'])?""")
_DECORATION = " \t\n*_,.;"
# Lines that Markdown reads as text or code, although they were typed as an item or a heading.
_NEARLY_ITEM = re.compile(
    rf"(?im)^[ \t\xa0]*+(?:[-*+•·●▪◦–—]|\d++[.)])[ \t\xa0]*+"
    rf"(?:\[[^\]\n]*+\]\([^)\n]*+\)|(?![*_]*+example){_KEY.pattern}\S++) *+$"
)
_NEARLY_HEADING = re.compile(r"(?m)^#{2,6}+\xa0?\w.*")
NO_HEADING = "This is read as text, so it starts no section. Put a plain space after the `#` signs."


def read_activity(
    heading: Heading,
    span: Span,
    body: Sequence[Passage],
    references: Sequence[Reference],
    inlines_of: Callable[[Passage], Sequence[Inline]],
) -> Activity:
    items = _Items()
    intro: list[Phrase] = []
    prose: list[Phrase] = []
    listed = False
    for _, group in groupby(body, key=lambda passage: id(passage.top)):
        block = list(group)
        if block[0].top.type.endswith("list_open"):
            listed = True
            for passage in block:
                items.read(passage, inlines_of(passage))
        elif (phrase := _prose(block, inlines_of)).text:
            (prose if listed else intro).append(phrase)
            items.problems += _mistyped(block[0], phrase, inlines_of(block[0]), listed)
    imported = [found for found in references if found.form is Form.IMPORT]
    return Activity(
        slug(heading.markup).strip("-\ufe0f"),
        heading,
        span,
        _joined(intro),
        tuple(sorted([*items.requires, *imported], key=lambda found: found.span)),
        tuple(prose),
        items.budget,
        tuple(items.without),
        tuple(items.examples),
        tuple(items.problems),
    )


def _mistyped(passage: Passage, phrase: Phrase, inlines: Sequence[Inline], listed: bool) -> Iterator[Problem]:
    loss = "so the agent does not get what it names"
    if passage.top.type == "code_block" and _NEARLY_ITEM.match(passage.text):
        yield Problem(f"This is indented, which makes it code, {loss}. Unindent it.", phrase.span, fatal=False)
    elif passage.top.type == "paragraph_open":
        if heading := _NEARLY_HEADING.search(passage.text):
            yield Problem(NO_HEADING, passage.span(*heading.span()), fatal=False)
        if _NEARLY_ITEM.search(passage.text) or _is_item_without_bullet(passage, inlines, listed):
            message = f"This is read as text, {loss}. Start each item with `-` and a plain space."
            yield Problem(message, phrase.span, fatal=False)


def _is_item_without_bullet(passage: Passage, inlines: Sequence[Inline], listed: bool) -> bool:
    last_line = passage.text.rpartition("\n")[2]
    if key := _KEY.match(last_line):
        return key[1].lower() != "example" and len(last_line[key.end() :].split()) == 1
    start = len(passage.text) - len(last_line)
    link = inlines[-1] if inlines and inlines[-1].markup is Markup.LINK else None
    alone = link and (link.start, link.end) == (start, len(passage.text)) and link_reference(link.href, START)
    return bool(alone) and not (listed and start)


def _joined(phrases: list[Phrase]) -> Phrase | None:
    if not phrases:
        return None
    first, last = phrases[0].span, phrases[-1].span
    text = "\n\n".join(phrase.text for phrase in phrases)
    return Phrase(text, Span(first.line, first.column, last.end_line, last.end_column))


def _prose(block: list[Passage], inlines_of: Callable[[Passage], Sequence[Inline]]) -> Phrase:
    """A top-level block as written, less its comments."""
    first = block[0]
    assert first.top.map
    start = first.line - (first.top.type == "fence")
    lines = [first.source_line(start + offset).rstrip() for offset in range(first.top.map[1] - first.top.map[0])]
    text = "\n".join(lines).rstrip()
    span = Span(start, 0, start + text.count("\n"), len(text.rpartition("\n")[2]))
    for passage in block:
        for comment in _comments(passage, inlines_of(passage)):
            text = text.replace("\n".join(map(str.rstrip, passage.text[comment.start : comment.end].split("\n"))), "")
    return Phrase("" if first.block is Block.DEFINITION else text.rstrip().lstrip("\n"), span)


def _comments(passage: Passage, inlines: Sequence[Inline]) -> Iterator[Inline]:
    return (found for found in inlines if found.markup is Markup.HTML and passage.text.startswith("<!--", found.start))


def _blanked(text: str, inline: Inline) -> str:
    return text[: inline.start] + " " * (inline.end - inline.start) + text[inline.end :]


class _Items:
    def __init__(self) -> None:
        self.requires: list[Reference] = []
        self.budget: int | None = None
        self.without: list[Phrase] = []
        self.examples: list[Phrase] = []
        self.problems: list[Problem] = []

    def read(self, passage: Passage, inlines: Sequence[Inline]) -> None:
        text = passage.text
        for comment in _comments(passage, inlines):
            text = _blanked(text, comment)
        if not text.strip() or passage.block is Block.DEFINITION:
            return
        text = text.rstrip()
        start = len(text) - len(text.lstrip())
        links = [inline for inline in inlines if inline.markup is Markup.LINK]
        key = _KEY.match(text, start) if passage.block is not Block.CODE else None
        name, after = (key[1].lower(), key.end()) if key else ("", start)
        if name in ("", "skill", "tool") and links and not text[after : links[0].start].strip(_DECORATION):
            self.links(passage, text, links, Cue.TOOLS * (name == "tool"))
        elif key and after < len(text):
            self.keyed(passage, text, name, after)
        else:
            what = f"`{name.title()}:` needs a value" if key else "This item is neither a link nor a known key"
            advice = f"Write `[title](file.md)` or one of {', '.join(f'`{key}:`' for key in KEYS)}"
            message = f"{what}, so the agent would not get it. {advice}; instructions go in a paragraph after the list."
            self.problems.append(Problem(message, passage.span(start, len(text))))

    def links(self, passage: Passage, text: str, links: list[Inline], cues: int) -> None:
        for link in links:
            text = _blanked(text, link)
            flags = cues | Cue.DECLARED | Cue.BY_DEFINITION * link.by_definition
            found = link_reference(link.href, passage.span(link.inner_start, link.inner_end), flags)
            if found and found.written:
                self.requires.append(found)
            else:
                message = (
                    "An item must link to a file in the workspace: nothing is fetched, so the agent would not get it."
                )
                self.problems.append(Problem(message, passage.span(link.start, link.end)))
        start = len(text) - len(text[links[0].end :].lstrip(_DECORATION))
        if start < len(text):
            message = "Text after a link is not compiled. Put an instruction after the list, and a note in `<!-- -->`."
            self.problems.append(Problem(message, passage.span(start, len(text.rstrip())), fatal=False))

    def keyed(self, passage: Passage, text: str, key: str, start: int) -> None:
        whole = Phrase(" ".join(text[start:].split()), passage.span(start, len(text)))
        entries = [Phrase(entry[0], passage.span(*entry.span())) for entry in _LIST_ENTRY.finditer(text, start)]
        # An example may be wrapped, under its own first line.
        if "\n" in text[start:] and not (key == "example" and passage.source_line(whole.span.end_line)[0].isspace()):
            message = (
                f"`{key.title()}:` runs into the next line. Leave a blank line between the list and the text after it."
            )
            self.problems.append(Problem(message, whole.span))
        elif key == "example":
            self.examples.append(whole)
        elif key == "without":
            self.without += (Phrase(entry.text.lower(), entry.span) for entry in entries)
        elif key == "skill":
            self.requires += (
                Reference(Form.NAME, e.text.replace("\\*", "*"), "", e.span, Cue.DECLARED) for e in entries
            )
        elif key == "tool":
            self.requires += (Reference(Form.PATH, e.text, "", e.span, Cue.DECLARED | Cue.TOOLS) for e in entries)
        elif self.budget is not None:
            self.problems.append(Problem("With two budgets the activity does not compile. Keep one.", whole.span))
        elif (budget := read_count(whole.text)) is None:
            message = "A budget is a number of tokens, such as `4000`. With this one the activity does not compile."
            self.problems.append(Problem(message, whole.span))
        else:
            self.budget = budget
