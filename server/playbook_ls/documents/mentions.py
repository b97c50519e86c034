"""Paths and names that are mentioned in prose, code and frontmatter, with no syntax to mark them.

Nothing here decides what is code or a link: a backtick or a star beside a word only sets it off.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from playbook_ls.documents.blocks import Block, Passage
from playbook_ls.documents.document import Field, Frontmatter, Value
from playbook_ls.documents.frontmatter_values import scalars
from playbook_ls.documents.mentioned_names import invoked_names, listed_name, names_in, names_in_code
from playbook_ls.documents.mentioned_paths import Hit, paths_in
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.documents.span import on_line

_SHELLS = {"bash", "sh", "shell", "zsh", "fish", "console", "powershell", "pwsh", "ps1", "cmd", "bat", "!"}
_LIST_TITLE = re.compile(r"skills?\b|agents\b|related|see also|integration|companion")
_POSSESSIVE = re.compile(r"[`*]*(?: skill)?['’]s\s+[`*]*")
_NAME_KEYS = {
    **dict.fromkeys(("skill", "skills", "related-skills", "required-skills"), Cue.SKILL),
    **dict.fromkeys(("agent", "agents", "subagents", "related-agents"), Cue.AGENT),
    **dict.fromkeys(("related", "see-also", "depends-on", "dependencies"), 0),
}
# These hold patterns for the user's files, or define a name.
_SKIPPED_KEYS = {"globs", "applyto", "paths", "name", "argument-hint"}
_LONGEST_OWNER_GAP = 200


def mentions(section: Sequence[Passage]) -> Iterator[Reference]:
    """The mentions in one section: a heading and the passages up to the next."""
    prose = [passage for passage in section if passage.block < Block.CODE]
    # One search of all the prose is several times quicker than one for each passage.
    text = "\n\n".join([passage.text for passage in prose])
    names, paths = names_in(text), paths_in(text)
    listing = "elated skills" in text or "elated Skills" in text or _has_list_title(prose)
    if names or paths or listing:
        starts = [0, *accumulate([len(passage.text) + 2 for passage in prose])]
        for hit in _listed(prose, starts) if listing else ():
            names[hit.start] = Hit(hit.start, hit.end, hit.cues | names.get(hit.start, hit).cues)
        ordered = sorted(names.values())
        for form, hits in ((Form.NAME, ordered), (Form.PATH, paths)):
            for start, end, cues in hits:
                index = bisect_right(starts, start) - 1
                passage, offset = prose[index], starts[index]
                if start - offset <= 4 and _is_entry(passage) and not text[offset:start].strip("*_`[/$@"):
                    cues |= Cue.LEADING
                owner, owned = _owner(text, ordered, start, end) if ordered and form is Form.PATH else ("", 0)
                target, _, fragment = text[start:end].partition("#")
                yield Reference(form, target, fragment, passage.span(start - offset, end - offset), cues | owned, owner)
    if len(prose) < len(section):
        for passage in section:
            if passage.block is Block.CODE:
                yield from _code_mentions(passage)


def _is_entry(passage: Passage) -> bool:
    return passage.item == passage.line or passage.block is Block.CELL


def _has_list_title(prose: Sequence[Passage]) -> bool:
    return bool(prose) and prose[0].block is Block.HEADING and bool(_LIST_TITLE.search(prose[0].text.lower()))


def _listed(prose: Sequence[Passage], starts: Sequence[int]) -> Iterator[Hit]:
    for passage, offset in zip(prose, starts, strict=False):
        if _is_entry(passage) and (hit := listed_name(passage.text)):
            yield Hit(offset + hit.start, offset + hit.end, hit.cues)


def _owner(text: str, names: Sequence[Hit], start: int, end: int) -> tuple[str, int]:
    """The name that stands nearest to a path, and whether the path is said to be its."""
    after = bisect_right(names, (start,))
    gaps = [(start - name.end, name) for name in names[max(after - 1, 0) : after]]
    gaps += [(2 * (name.start - end), name) for name in names[after : after + 1]]
    gap, name = min(gaps)
    if not 0 <= gap <= _LONGEST_OWNER_GAP:
        return "", 0
    return text[name.start : name.end], Cue.OWNED * bool(_POSSESSIVE.fullmatch(text, name.end, start))


def _code_mentions(passage: Passage) -> Iterator[Reference]:
    text, language = passage.text, passage.info.partition(" ")[0].lower()
    shell = language in _SHELLS
    is_program = not shell and language not in ("", "text", "txt", "plaintext", "markdown", "md")
    place = Cue.FENCED | Cue.SHELL * shell | Cue.SPECIMEN * (language in ("markdown", "md"))
    for start, end, cues in paths_in(text, is_program) if "/" in text or ".md" in text or not is_program else ():
        target, _, fragment = text[start:end].partition("#")
        yield Reference(Form.PATH, target, fragment, passage.span(start, end), cues | place)
    names = names_in_code(text) if is_program else [*invoked_names(text), *names_in_code(text)]
    for start, end, cues in dict.fromkeys(names):
        yield Reference(Form.NAME, text[start:end], "", passage.span(start, end), cues | place)


def frontmatter_mentions(frontmatter: Frontmatter, lines: Sequence[str]) -> Iterator[Reference]:
    for field in frontmatter.fields:
        yield from _field_mentions(field, field.value, lines)


def _field_mentions(field: Field, value: Value, lines: Sequence[str]) -> Iterator[Reference]:
    key = field.key.lower().replace("_", "-")
    for inner in value.fields or ():
        yield from _field_mentions(inner, inner.value, lines)
    for item in value.items or ():
        yield from _field_mentions(field, item, lines)
    if not value.text or key in _SKIPPED_KEYS:
        return
    if key in _NAME_KEYS and "/" not in value.text and not value.text.endswith(".md"):
        for entry in scalars(value):
            span = entry.span
            if lines[span.line][span.column : span.end_column] == entry.text:
                yield Reference(Form.NAME, entry.text, "", span, Cue.FIELD | _NAME_KEYS[key])
        return
    # The source is searched, and not the value, whose folding and escapes have moved the columns.
    span = value.span
    for line in range(span.line, span.end_line + 1):
        margin = span.column if line == span.line else 0
        text = lines[line][margin : span.end_column if line == span.end_line else None]
        for form, hits in ((Form.NAME, names_in(text).values()), (Form.PATH, paths_in(text))):
            for start, end, cues in hits:
                target, _, fragment = text[start:end].partition("#")
                yield Reference(form, target, fragment, on_line(line, margin + start, end - start), cues)
