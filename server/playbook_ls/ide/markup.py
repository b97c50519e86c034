"""Markdown for hovers, in which a user's text stays text: no HTML, no images, no links."""

import re
from collections.abc import Iterable
from itertools import islice

# Neovim shows the backslashes, so plain code spans and `snake_case`, which are harmless, stay as they are.
_SPECIAL = re.compile(r"(?<!`)(`[^`]+`)(?!`)|[\\`*\[\]<&~|$]|(?<![^\W_])_|_(?![^\W_])|^[-+#>=]")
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


def listed(names: Iterable[str], total: int, most: int = 10) -> str:
    return ", ".join(map(code, islice(names, most))) + (f" and {total - most:,} more" if total > most else "")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
