"""Text that may name a skill, an agent or a command. Each pattern starts with a literal, as those for paths do."""

import re
from collections.abc import Iterator

from playbook_ls.documents.mentioned_paths import Hit
from playbook_ls.documents.reference import Cue

_WORD = r"[a-z0-9]++"
_NAME = rf"{_WORD}(?:(?:[-_]|::?){_WORD})*+"
_COMPOUND = rf"(?=[0-9]*[a-z]){_WORD}(?:(?:-|::?){_WORD})++"
_END = r"(?![\w/=(-]|\.\w)"

_SET_OFF = (re.compile(rf"`@?({_COMPOUND})`"), re.compile(rf"\*\*({_COMPOUND})(?=:?\*\*)"))
_SLASH = re.compile(rf"""/(?<![^\s(`*"'“]/)(?<!\w[`*"']/)(?<!\*\*\*/)(?=[a-z])({_NAME}){_END}""")
_DOLLAR = re.compile(rf"\$(?<![^\s(`*]\$)({_COMPOUND}|(?<=`\$){_WORD}(?=`)){_END}")
_QUALIFIED = re.compile(rf":(?<=[a-z0-9]:){_WORD}(?:-{_WORD})*+{_END}")
_NOUNS = (
    (re.compile(r"kill(?<=[Ss]kill)s?\b"), Cue.SKILL),
    (re.compile(r"gent(?<=[Aa]gent)(?:s|_type)?\b"), Cue.AGENT),
)
# Both are read backwards, from the noun and from the colon.
_BEFORE_NOUN = re.compile(
    r"""(?:-?bu[sS])?[ \n]([`*"']*+)([A-Za-z0-9]++(?:(?:[-_]|::?)[A-Za-z0-9]++)*+)([`*"']*+)(?![\w/.-])"""
)
_BEFORE_COLON = re.compile(rf"{_WORD}(?:-{_WORD})*+(?![^\s(\"'`*])")
_AFTER_NOUN = re.compile(
    rf"""(?:\*\*)?(["']?[ ]?[:=(]|[ ]tool[ ]with|[ ]named|[ ]called)?(?:\*\*)?[ ]?([`*"']*+)({_NAME}){_END}"""
)
_ENTRY = re.compile(rf"([`*_]*+)({_COMPOUND}|(?<=[`*]){_NAME})(?=[`*_]*+(?:$|:|\s+[-–—(:]|,)|(?<=[^`*_])[`*])")
_LONGEST = 130


def names_in(text: str) -> dict[int, Hit]:
    """The names in prose, by where they start."""
    hits = {found.start(1): Hit(*found.span(1), Cue.MARKED) for each in _SET_OFF for found in each.finditer(text)}
    for start, end, cues in (*invoked_names(text), *_called(text)):
        hits[start] = Hit(start, end, cues | (hits[start].cues if start in hits else 0))
    return hits


def invoked_names(text: str) -> Iterator[Hit]:
    """`/name`, `$name` and `plugin:name`."""
    for pattern in (_SLASH, _DOLLAR):
        for found in pattern.finditer(text):
            yield Hit(*found.span(1), Cue.INVOKED | Cue.MARKED * text.endswith(("`", "*"), 0, found.start()))
    for found in _QUALIFIED.finditer(text):
        if plugin := _BEFORE_COLON.match(_behind(text, found.start())):
            yield Hit(found.start() - plugin.end(), found.end(), 0)


def names_in_code(text: str) -> list[Hit]:
    """`subagent_type: "name"`, `Skill(name)`, and names in the prompts that code blocks often hold."""
    return [hit for hit in _called(text) if hit.cues & Cue.FIELD or "-" in text[hit.start : hit.end]]


def _called(text: str) -> Iterator[Hit]:
    """The names beside the word "skill" or "agent". A plain word counts only if it is set off."""
    for pattern, noun in _NOUNS:
        for found in pattern.finditer(text):
            start = found.start() - 1
            if before := _BEFORE_NOUN.match(_behind(text, start)):
                marked = bool(before[1] and before[3])
                if marked or "-" in before[2] or (noun == Cue.SKILL and _follows_article(text, start - before.end())):
                    yield Hit(start - before.end(2), start - before.start(2), noun | Cue.MARKED * marked)
            if (after := _AFTER_NOUN.match(text, found.end())) and after.start(3) > found.end():
                keyed = found[0].endswith("_type") or after[1] == "("
                if after[2] or keyed or (after[1] and "-" in after[3]):
                    yield Hit(*after.span(3), noun | Cue.MARKED * bool(after[2]) | Cue.FIELD * keyed)


def _follows_article(text: str, position: int) -> bool:
    return text.endswith(("the ", "The "), 0, position)


def listed_name(entry: str) -> Hit | None:
    """The name that opens a list item or a cell."""
    found = _ENTRY.match(entry)
    return Hit(*found.span(2), Cue.LISTED | Cue.MARKED * bool(found[1])) if found else None


def _behind(text: str, position: int) -> str:
    return text[max(position - _LONGEST, 0) : position][::-1]
