"""The block structure of Markdown, from markdown-it-py, as passages of text that know where they stand."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import accumulate
from typing import Any

from playbook_ls.documents.block_parser import BlockToken, block_tokens
from playbook_ls.documents.limits import MAX_NESTING, TOO_DEEP
from playbook_ls.documents.span import Span, span_between
from playbook_ls.errors import UnreadableError


class Block(IntEnum):
    PARAGRAPH = 1
    HEADING = 2
    CELL = 3
    HTML = 4
    CODE = 5
    DEFINITION = 6


class Passage:
    """The text of one leaf block, without the markers of the lists and quotes around it."""

    __slots__ = ("_columns", "_source", "_starts", "block", "column", "info", "item", "line", "text", "top")

    def __init__(self, block: Block, text: str, line: int, source: Sequence[str], top: BlockToken, item: int) -> None:
        self.block = block
        self.text = text
        self.line = line
        self.top = top  # opens the top-level block that holds the passage
        self.item = item  # the line of the innermost list item around it, or -1
        self.info = ""  # a fence's info string, a heading's tag, a definition's URL
        self.column = -1  # where a table cell starts
        self._source = source
        self._starts: list[int] = []
        self._columns: list[int] = []

    def span(self, start: int, end: int) -> Span:
        """Where a slice of the text stands in the source."""
        if not self._starts:
            pieces = self.text.split("\n")
            self._starts = [0, *accumulate(len(piece) + 1 for piece in pieces[:-1])]
            self._columns = [self._margin(self.line + number, piece) for number, piece in enumerate(pieces)]
        span, columns = span_between(self._starts, start, end), self._columns
        return Span(
            self.line + span.line,
            max(span.column + columns[span.line], 0),
            self.line + span.end_line,
            max(span.end_column + columns[span.end_line], 0),
        )

    def source_line(self, line: int) -> str:
        return self._source[line] if line < len(self._source) else ""

    def _margin(self, line: int, piece: str) -> int:
        # markdown-it keeps no columns, but only ever cuts from the ends of a line.
        if self.column >= 0:
            return self.column
        return self.source_line(line).rfind(piece.strip()) - (len(piece) - len(piece.lstrip()))


def passages(lines: Sequence[str], start: int, end: int, env: dict[str, Any]) -> Iterator[Passage]:
    """The leaf blocks of `lines[start:end]`. Link definitions are left in `env`."""
    tokens = block_tokens(lines[start:end], env)
    containers: list[int] = [-1]
    row, cursor = -1, 0
    for index, token in enumerate(tokens):
        kind = token.type
        if not token.level:
            top = token
        if kind in ("list_item_close", "blockquote_close"):
            containers.pop()
        if token.map is None or kind not in _WANTED:
            continue
        line, item = start + token.map[0], containers[-1]
        if kind == "inline":
            opening = tokens[index - 1]
            passage = Passage(_INLINE_BLOCKS[opening.type], token.content, line, lines, top, item)
            passage.info = opening.tag
            if passage.block is Block.CELL:
                passage.text = passage.text.replace("|", "\\|")
                passage.column = max(lines[line].find(passage.text, cursor if line == row else 0), 0)
                row, cursor = line, passage.column + len(passage.text)
        elif kind in ("list_item_open", "blockquote_open"):
            containers.append(line if kind == "list_item_open" else item)
            if len(containers) > MAX_NESTING + 1:
                raise UnreadableError(TOO_DEEP)
            continue
        elif kind == "definition":
            passage = Passage(Block.DEFINITION, "\n".join(lines[line : start + token.map[1]]), line, lines, top, item)
            passage.info = token.meta["url"]
        else:
            block = Block.HTML if kind == "html_block" else Block.CODE
            passage = Passage(block, token.content.rstrip("\n"), line + (kind == "fence"), lines, top, item)
            passage.info = token.info.strip()
        yield passage


_INLINE_BLOCKS = {
    "paragraph_open": Block.PARAGRAPH,
    "heading_open": Block.HEADING,
    "th_open": Block.CELL,
    "td_open": Block.CELL,
}
_WANTED = {"inline", "list_item_open", "blockquote_open", "definition", "html_block", "fence", "code_block"}
