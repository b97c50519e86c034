"""Places in a text. Lines and columns count from 0, columns in characters; a byte order mark has no column."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

T = TypeVar("T")


class Record(Struct, frozen=True, array_like=True, gc=False):
    """A part of a document: small, immutable and quick to store."""


class Span(Record, frozen=True, order=True):
    line: int
    column: int
    end_line: int
    end_column: int

    def holds(self, line: int, column: int) -> bool:
        """Whether a cursor there touches the span."""
        return (self.line, self.column) <= (line, column) <= (self.end_line, self.end_column)


START = Span(0, 0, 0, 0)


def on_line(line: int, column: int, length: int) -> Span:
    return Span(line, column, line, column + length)


def normalized(text: str) -> str:
    """The text without a byte order mark, with LF line ends. Only CR and LF end a line."""
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def span_between(line_starts: Sequence[int], start: int, end: int) -> Span:
    """The span of two offsets, given the offset at which each line starts."""
    first, last = bisect_right(line_starts, start) - 1, bisect_right(line_starts, end) - 1
    return Span(first, start - line_starts[first], last, end - line_starts[last])


def moved(record: T, lines: int) -> T:
    """A copy of a record, or of a tuple of them, with every span moved down."""
    copy: Any = record
    if isinstance(record, Span):
        copy = Span(record.line + lines, record.column, record.end_line + lines, record.end_column)
    elif isinstance(record, Record):
        copy = type(record)(*moved(astuple(record), lines))
    elif isinstance(record, tuple):
        copy = tuple([moved(item, lines) if isinstance(item, (Record, tuple)) else item for item in record])
    return copy  # type: ignore[no-any-return]
