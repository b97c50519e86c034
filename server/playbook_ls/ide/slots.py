"""What is being typed at the cursor. Half-typed text is no link or YAML yet, so this reads the line itself."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct

from playbook_ls.documents.document import Document
from playbook_ls.ide.cursor import activity_around

_KEY = re.compile(r"\s*([\w-]*)")
_ENTRY = re.compile(r"""\s*(?:["']?([\w-]+)["']?\s*:|-)\s""")
_PARENT = re.compile(r"""(\s*)["']?([\w-]+)["']?\s*:""")
_LAST_VALUE = re.compile(r"""(?:.*[,\[])?\s*["'`]?(.*)""")
_BULLET = re.compile(r"\s*(?:[-+*]|\d+[.)])\s+")
_ITEM = re.compile(r"\[[^\]]*|[\w-]*")
_ITEM_KEY = re.compile(r"[*_]{0,3}(skill|without|tool)s?[*_]{0,3}\s*[:：](?:[*_]{1,3}(?=\s))?", re.IGNORECASE)
_LINK = re.compile(r"(?:\]\(|^\s{0,3}\[[^\]^][^\]]*\]:)\s*(?:<([^<>]*)|([^\s<>()]*))$")
_IMPORT = re.compile(r"""(?<![^\s(\[*_"'])@((?:\\ |[^\s`<>|@])*)$""")
_INVOKED = re.compile(r"""(?<![^\s(`*"'])/([\w:-]*)$""")
_WORD = re.compile(r"""(?<![^\s(\[`*"'=])[^\s()\[\]`*"'=]*$""")
_OPENING = re.compile(r"#{0,6} ?[\w ]{0,20}|-{1,3}")
# Nothing that is completed is longer, and a line may have any length.
_REACH = 400


class Wanted(Enum):
    KEY = auto()  # in frontmatter; `key` is the one above it, if it is indented
    VALUE = auto()  # of the frontmatter's `key`
    ITEM = auto()  # of an activity
    ITEM_VALUE = auto()  # after `Skill:`, `Without:` or `Tools:`
    LINK = auto()  # `key` is "<" between angle brackets
    IMPORT = auto()
    COMMAND = auto()
    PATH = auto()  # in prose or code
    CODE_SPAN = auto()  # a name, or the start of a path
    BLOCK = auto()  # a line that may become an activity, or a file's head


class Slot(Struct, frozen=True):
    wanted: Wanted
    typed: str  # ends at the cursor
    key: str = ""


def slot_at(document: Document, lines: Sequence[str], line: int, column: int) -> Slot | None:
    before = lines[line][:column]
    head = document.frontmatter
    if (
        head
        and head.span.line < line
        and (line < head.span.end_line if head.closed else all(lines[head.span.line : line]))
    ):
        return _in_frontmatter(lines, head.span.line, line, before)
    if line == 1 and lines[0].rstrip() == "---":
        return _in_frontmatter(lines, 0, line, before)
    in_code = _in_code_block(document, lines, line)
    if not in_code and (bullet := _BULLET.match(before)) and activity_around(document, line):
        item = before[bullet.end() :]
        if _ITEM.fullmatch(item):
            return Slot(Wanted.ITEM, item)
        if (key := _ITEM_KEY.match(item)) and "](" not in item:
            return Slot(Wanted.ITEM_VALUE, _last_value(item[key.end() :]), key[1].lower())
    if not in_code and _OPENING.fullmatch(before) and not lines[line][column:].strip():
        return Slot(Wanted.BLOCK, before)
    return _in_text(before[-_REACH:], in_code, in_span=before.count("`") % 2 == 1)


def _in_text(before: str, in_code: bool, in_span: bool) -> Slot | None:
    if not in_code and not in_span:
        if link := _LINK.search(before):
            return Slot(Wanted.LINK, link[1] or link[2] or "", "<" * (link[1] is not None))
        if imported := _IMPORT.search(before):
            return Slot(Wanted.IMPORT, imported[1])
    if not in_code and (invoked := _INVOKED.search(before)):
        return Slot(Wanted.COMMAND, invoked[1])
    word = _WORD.search(before)
    if word and ("/" in word[0] or ".md#" in word[0]):
        return Slot(Wanted.PATH, word[0])
    return Slot(Wanted.CODE_SPAN, word[0]) if word and in_span and before.endswith(f"`{word[0]}") else None


def _in_frontmatter(lines: Sequence[str], first: int, line: int, before: str) -> Slot | None:
    indent = len(before) - len(before.lstrip())
    if entry := _ENTRY.match(before):
        # A list's dashes may stand in the column of its key.
        key = entry[1] or _parent_key(lines, first, line, indent + 1)
        return Slot(Wanted.VALUE, _last_value(before[entry.end() :]), key.lower())
    typed = _KEY.fullmatch(before)
    if typed is None or typed[1].startswith("-"):
        return None
    return Slot(Wanted.KEY, typed[1], _parent_key(lines, first, line, indent).lower())


def _parent_key(lines: Sequence[str], first: int, line: int, indent: int) -> str:
    above = (_PARENT.match(lines[number]) for number in range(line - 1, first, -1))
    return next((key[2] for key in above if key and len(key[1]) < indent), "")


def _last_value(text: str) -> str:
    found = _LAST_VALUE.match(text[-_REACH:])
    return found[1] if found else ""


def _in_code_block(document: Document, lines: Sequence[str], line: int) -> bool:
    """Asks the parser about the section so far, with a letter on the cursor's line in case that is empty."""
    from playbook_ls.documents.blocks import Block, passages

    above = document.headings[: bisect_right(document.headings, line, key=lambda heading: heading.span.line)]
    start = next((heading.span.line for heading in reversed(above) if not heading.nested), document.first_body_line)
    section = [*lines[start:line], f"{lines[line]}x"]
    if not any("```" in text or "~~~" in text for text in section) and not lines[line].startswith(("    ", "\t")):
        return False
    found = list(passages(section, 0, len(section), {}))
    return bool(found) and found[-1].block is Block.CODE
