"""Set one value in JSON that may have comments and trailing commas, and leave every other character as it is."""

import json
import re
from collections.abc import Sequence
from typing import Any

import msgspec

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|(//[^\n]*|/\*.*?\*/)", re.DOTALL)
_STRING_OR_TRAILING_COMMA = re.compile(rf"{_STRING}|(,)(?=\s*[}}\]])")
_GAP = re.compile(r"[\s,:]*")


class _Member(msgspec.Struct, frozen=True):
    key: str
    key_start: int
    start: int
    end: int


def loads(text: str) -> Any:
    """A text that is blank, or all comment, is an empty object."""
    plain = _as_json(text)
    return json.loads(plain) if plain.strip() else {}


def with_value(text: str, keys: Sequence[str], value: object) -> str:
    """Raises ValueError if `text` is not an object, or a key on the way holds something else. Lines end in LF."""
    if not _blank(_STRING_OR_COMMENT, text).strip():
        text = f"{text.rstrip()}\n{{}}\n".lstrip()
    plain = _as_json(text)
    json.loads(plain)
    first_indent = re.search(r'^([ \t]+)"', plain, re.MULTILINE)
    step = first_indent[1] if first_indent else "  "
    start, end = len(plain) - len(plain.lstrip()), len(plain.rstrip())
    for depth, key in enumerate(keys):
        if plain[start] != "{":
            raise ValueError(f"`{keys[depth - 1]}` is not an object" if depth else "it does not hold an object")
        members = _members(plain, start)
        member = next((member for member in reversed(members) if member.key == key), None)
        if member is None:
            for inner in reversed(keys[depth + 1 :]):
                value = {inner: value}
            return _append(text, start, end - 1, members, f"{json.dumps(key)}: {_dumps(value, step)}", step)
        start, end = member.start, member.end
    if json.loads(plain[start:end]) == value:
        return text
    return text[:start] + _dumps(value, step).replace("\n", "\n" + _indent_at(text, start)) + text[end:]


def _append(text: str, opening: int, closing: int, members: list[_Member], member: str, step: str) -> str:
    outer = _indent_at(text, opening)
    on_own_lines = members and "\n" in text[opening : members[-1].key_start]
    indent = _indent_at(text, members[-1].key_start) if on_own_lines else outer + step
    head = text[:closing].rstrip()  # Ends after any comment on the last member.
    tail = text[len(head) :] if "\n" in text[len(head) : closing] else f"\n{outer}{text[closing:]}"
    if members and "," not in _blank(_STRING_OR_COMMENT, head)[members[-1].end :]:
        head = f"{head[: members[-1].end]},{head[members[-1].end :]}"
    return head + f"\n{member}".replace("\n", "\n" + indent) + tail


def _members(plain: str, opening: int) -> list[_Member]:
    def after_gap(position: int) -> int:
        gap = _GAP.match(plain, position)
        return gap.end() if gap else position

    decode = json.JSONDecoder().raw_decode
    members, end = [], opening + 1
    while plain[key_start := after_gap(end)] != "}":
        key, key_end = decode(plain, key_start)
        start = after_gap(key_end)
        _, end = decode(plain, start)
        members.append(_Member(key, key_start, start, end))
    return members


def _as_json(text: str) -> str:
    """Strict JSON with everything at the same offset."""
    return _blank(_STRING_OR_TRAILING_COMMA, _blank(_STRING_OR_COMMENT, text))


def _blank(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: re.sub(r"[^\n]", " ", match[0]) if match[1] else match[0], text)


def _dumps(value: object, step: str) -> str:
    return json.dumps(value, indent=step if isinstance(value, dict) else None, ensure_ascii=False)


def _indent_at(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip())]
