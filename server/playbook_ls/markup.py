"""Writing Markdown in which a user's text stays text: no HTML, no images, no links."""

import re
from collections.abc import Sequence
from urllib.parse import quote

# Neovim shows the backslashes, so plain code spans and `snake_case`, which are harmless, stay as they are.
_SPECIAL = re.compile(r"(?<!`)(`[^`]+`)(?!`)|[\\`*\[\]<&~|$]|(?<![^\W_])_|_(?![^\W_])|^[-+#>=]")
_SPECIAL_IN_TEXT = re.compile(r"[\\`*\[\]<|]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_SPECIAL_IN_BRACKETS = re.compile(r"[%#?<>|\\`]|&(?=#?\w+;)")
_SPECIAL_IN_PATH = re.compile(rf"""{_SPECIAL_IN_BRACKETS.pattern}|[\s()"']""")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")
_BACKTICKS = re.compile(r"`+")
_OPENING_LINES = 12
_LONGEST_LINE = 400


def shortened(text: str, most: int = _LONGEST_LINE) -> str:
    """The text on one line."""
    text = " ".join(text[: 4 * most].split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def escaped(text: str) -> str:
    text = _SPECIAL.sub(lambda found: found[1] or f"\\{found[0]}", shortened(text))
    return _LIST_NUMBER.sub(r"\g<0>\\", text)


def link_text(text: str) -> str:
    """For between a link's brackets in the author's own file, so it escapes no more than it must."""
    return _SPECIAL_IN_TEXT.sub(r"\\\g<0>", text)


def link_path(path: str, in_brackets: bool = False) -> str:
    """A path as a link's destination, which may stand between `<` and `>`."""
    return (_SPECIAL_IN_BRACKETS if in_brackets else _SPECIAL_IN_PATH).sub(lambda found: quote(found[0]), path)


def code(text: str) -> str:
    text = shortened(text)
    ticks = _longer_backticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text or ' '}`"


def fenced(text: str, language: str = "text") -> str:
    fence = _longer_backticks(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def _longer_backticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _BACKTICKS.findall(text))])


def opening(text: str, language: str = "markdown") -> str:
    """The first lines of a text, fenced; "" if it has none."""
    lines = text.strip("\n").split("\n", _OPENING_LINES)
    shown = [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in lines[:_OPENING_LINES]]
    return fenced("\n".join(shown + ["…"] * (len(lines) > len(shown))), language) if text.strip() else ""


def listed(names: Sequence[str], most: int = 10) -> str:
    return ", ".join(map(code, names[:most])) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
