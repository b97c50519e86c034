"""Text that may name a skill, an agent or a command. Each pattern starts with a literal, as those for paths do."""

import re
from collections.abc import Iterator

from playbook_ls.documents.mentioned_paths import Hit
from playbook_ls.documents.reference import Cue

_WORD = r"[a-z0-9]++"
_NAME = rf"{_WORD}(?:(?:[-_]|::?){_WORD})*+"
_COMPOUND = rf"(?=[0-9]*[a-z]){_WORD}(?:(?:-|::?){_WORD})++"
_END = r"(?![\w/=(-]|\.\w|:[\w{<$])"

# A hyphenated word that is set off, is handed work, is pointed at, or is a paragraph, an item or a cell by itself.
_COMPOUNDS = (
    (re.compile(rf"`@?({_COMPOUND})`"), Cue.MARKED),
    (re.compile(rf"\*\*({_COMPOUND})(?=:?\*\*)"), Cue.MARKED),
    (re.compile(rf"se (?<=\b[Uu]se )({_COMPOUND}){_END}"), 0),
    (re.compile(rf"ee (?<=\b[Ss]ee )({_COMPOUND}){_END}"), 0),
    (re.compile(rf"nvok(?:e|es|ing) ({_COMPOUND}){_END}"), 0),
    (re.compile(rf"→ ({_COMPOUND}){_END}"), 0),
    (re.compile(rf"\n\n({_COMPOUND})(?=\n\n|\Z|: | [-–—(])"), 0),
)
_SLASH = re.compile(rf"""/(?<![^\s(`*"'“]/)(?<!\w[`*"']/)(?<!\*\*\*/)(?=[a-z])({_NAME}){_END}""")
_DOLLAR = re.compile(rf"\$(?<![^\s(`*]\$)({_COMPOUND}|(?<=`\$){_WORD}(?=`)){_END}")
_QUALIFIED = re.compile(rf":(?<=[a-z0-9]:){_WORD}(?:[-:]{_WORD})*+{_END}")
_NOUNS = (
    (re.compile(r"kill(?<=[Ss]kill)(?<![A-Za-z-][Ss]kill)s?(?![\w-])"), Cue.SKILL),
    (re.compile(r"gent(?<=[Aa]gent)(?:(?<=[Ss]ubagent)|(?<![A-Za-z][Aa]gent))(?:s|_type)?(?![\w-])"), Cue.AGENT),
)
# Both are read backwards, from the noun and from the colon.
_BEFORE_NOUN = re.compile(
    rf"""(?:-?bu[sS])?[ \n](?:(?P<open>`\*\*|\*\*`|`|\*\*|"|')|(?=\w))(?P<name>{_NAME})(?P<close>[`*"']?)(?![\w/.-])"""
)
_BEFORE_COLON = re.compile(rf"{_WORD}(?:-{_WORD})*+(?![^\s(\"'`*])")
_AFTER_NOUN = re.compile(
    r"""(?:\*\*)?(?P<joint>["']?[ ]?[:=]|[ ]?\(|[ ]tool[ ]with|[ ]named|[ ]called)?(?:\*\*)?(?(joint)[ ]?|[ ])"""
    rf"""(?P<open>[`*"']*+)(?P<name>{_NAME})(?(joint)|(?=[`*"'])){_END}"""
)
_ENTRY = re.compile(rf"([`*_]*+)({_COMPOUND}|(?<=[`*]){_NAME})(?=[`*]|$|,|:\s|\s+[-–—(:])")
_LONGEST = 130


def names_in(text: str) -> dict[int, Hit]:
    """The names in prose, by where they start."""
    hits: dict[int, Hit] = {}
    for pattern, cue in _COMPOUNDS if "-" in text else ():
        for found in pattern.finditer(text):
            hits[found.start(1)] = Hit(*found.span(1), cue)
    for start, end, cues in (*invoked_names(text), *(_called(text) if "kill" in text or "gent" in text else ())):
        hits[start] = Hit(start, end, cues | (hits[start].cues if start in hits else 0))
    return hits


def invoked_names(text: str) -> Iterator[Hit]:
    """`/name`, `$name` and `plugin:name`."""
    for sign, pattern in (("/", _SLASH), ("$", _DOLLAR)):
        for found in pattern.finditer(text) if sign in text else ():
            yield Hit(*found.span(1), Cue.INVOKED | Cue.MARKED * text.endswith(("`", "*"), 0, found.start()))
    for found in _QUALIFIED.finditer(text):
        if plugin := _BEFORE_COLON.match(_behind(text, found.start())):
            start = found.start() - plugin.end()
            yield Hit(start, found.end(), Cue.MARKED * text.endswith(("`", "*"), 0, start))


def names_in_code(text: str) -> list[Hit]:
    """`subagent_type: "name"`, `Skill(name)`, and names in the prompts that code blocks often hold."""
    if "kill" not in text and "gent" not in text:
        return []
    return [hit for hit in _called(text) if hit.cues & Cue.FIELD or "-" in text[hit.start : hit.end]]


def _called(text: str) -> Iterator[Hit]:
    """The names beside the word "skill" or "agent". A plain word must be set off, or be "the word skill"."""
    for pattern, noun in _NOUNS:
        for found in pattern.finditer(text):
            start = found.start() - 1
            if before := _BEFORE_NOUN.match(_behind(text, start)):
                marked, first = bool(before["open"] and before["close"]), start - before.end("name")
                if marked or "-" in before["name"] or text.endswith(("the ", "The "), 0, first):
                    yield Hit(first, start - before.start("name"), noun | Cue.MARKED * marked)
            if after := _AFTER_NOUN.match(text, found.end()):
                is_call = after["joint"] == "(" and text[start - 1 : start] != "_"
                keyed = bool(after["joint"]) and (is_call or text.endswith("subagent_type", 0, found.end()))
                marked = bool(after["open"]) and text.startswith(after["open"][-1], after.end())
                if marked or (after["joint"] and ("-" in after["name"] or (keyed and noun == Cue.SKILL))):
                    yield Hit(*after.span("name"), noun | Cue.MARKED * marked | Cue.FIELD * keyed)


def listed_name(entry: str) -> Hit | None:
    """The name that opens a list item or a cell."""
    found = _ENTRY.match(entry)
    return Hit(*found.span(2), Cue.LISTED | Cue.MARKED * bool(found[1])) if found else None


def _behind(text: str, position: int) -> str:
    return text[max(position - _LONGEST, 0) : position][::-1]
