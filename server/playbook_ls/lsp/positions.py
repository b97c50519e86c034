"""Between spans, which count characters, and LSP positions, which count the client's units."""

import re
from functools import cached_property

from lsprotocol import types

from playbook_ls.documents.span import Span, normalized

_CODECS: dict[str, tuple[str, int]] = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
# Not `str.splitlines`, which also splits at U+2028 and form feeds.
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]*")


class Positions:
    """The positions of one text."""

    def __init__(self, text: str, encoding: str, bom: bool = False) -> None:
        """`bom` says that the client counts a byte order mark, as it does if it sent one."""
        self._text = text
        self._encoding = encoding
        self._bom = _width("\ufeff", encoding) if bom else 0

    @cached_property
    def _lines(self) -> list[str]:
        """None are needed for ASCII, where every unit is a character."""
        return [] if self._text.isascii() else normalized(self._text).split("\n")

    def units(self, line: int, column: int) -> int:
        if line < len(self._lines) and not (line and self._lines[line].isascii()):
            before = self._lines[line][:column]
            column += _width(before, self._encoding) - len(before) + (0 if line else self._bom)
        return column

    def position(self, line: int, column: int) -> types.Position:
        return types.Position(line, self.units(line, column))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.line, span.column), self.position(span.end_line, span.end_column))

    def cursor(self, position: types.Position) -> tuple[int, int]:
        """The line and column. A stale position may lie past the text."""
        line, units = position.line, position.character
        if line >= len(self._lines):
            return line, units
        return line, _column(self._lines[line], max(units - (0 if line else self._bom), 0), self._encoding)

    def span(self, range_: types.Range) -> Span:
        return Span(*self.cursor(range_.start), *self.cursor(range_.end))


def changed(text: str, change: types.TextDocumentContentChangeEvent, encoding: str) -> str:
    """A buffer after a change. A position past the end of its line or of the text means that end."""
    if not isinstance(change, types.TextDocumentContentChangePartial):
        return change.text
    lines = _LINE.findall(text) if "\r" in text else [f"{line}\n" for line in text.split("\n")]

    def offset(position: types.Position) -> int:
        line = lines[position.line].rstrip("\r\n") if position.line < len(lines) else ""
        return sum(map(len, lines[: position.line])) + _column(line, position.character, encoding)

    start, end = sorted((offset(change.range.start), offset(change.range.end)))
    return text[:start] + change.text + text[end:]


def _width(text: str, encoding: str) -> int:
    codec, size = _CODECS[encoding]
    return len(text) if text.isascii() else len(text.encode(codec, "surrogatepass")) // size


def _column(line: str, units: int, encoding: str) -> int:
    codec, size = _CODECS[encoding]
    return len(line.encode(codec, "replace")[: units * size].decode(codec, "ignore"))
