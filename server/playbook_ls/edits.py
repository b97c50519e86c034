"""Changes to files, as fixes and refactorings propose them."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from msgspec import Struct

from playbook_ls.documents.span import Span

_LINE_END = re.compile(r"\r\n?|\n")


class TextEdit(Struct, frozen=True):
    path: str
    span: Span
    text: str  # with LF line ends; whoever applies it uses the file's own


class Change(Struct, frozen=True):
    """Applied in this order: new files, edits (by the old paths), moves."""

    edits: tuple[TextEdit, ...] = ()
    new_files: tuple[tuple[str, str], ...] = ()  # path, text
    moves: tuple[tuple[str, str], ...] = ()  # old path, new path


class Fix(Struct, frozen=True):
    title: str
    change: Change
    safe: bool = False  # it cannot change what the author meant, so `check --fix` applies it


def replacing(title: str, path: str, span: Span, text: str, safe: bool = False) -> Fix:
    return Fix(title, Change((TextEdit(path, span, text),)), safe)


def in_order(edits: Iterable[TextEdit]) -> tuple[TextEdit, ...]:
    """By file and place. Of two that touch the same text, the one given first stays."""
    kept: dict[str, list[TextEdit]] = {}
    for edit in edits:
        others = kept.setdefault(edit.path, [])
        index = bisect_left(others, edit.span, key=lambda other: other.span)
        if not any(collide(edit, other) for other in others[max(index - 1, 0) : index + 1]):
            others.insert(index, edit)
    return tuple(edit for path in sorted(kept) for edit in kept[path])


def collide(one: TextEdit, other: TextEdit) -> bool:
    first, second = sorted((one.span, other.span))
    overlap = (first.end_line, first.end_column) > (second.line, second.column)
    return one.path == other.path and (overlap or first == second)


def with_line_ends_of(text: str, new: str) -> str:
    """`new` with the first kind of line end that `text` has."""
    found = _LINE_END.search(text) if "\n" in new else None
    return new.replace("\n", found[0]) if found else new


def edited(text: str, edits: Iterable[TextEdit]) -> str:
    """A file's exact text after edits that do not collide. Its byte order mark and its line ends stay as they are."""
    starts = [int(text.startswith("\ufeff")), *(found.end() for found in _LINE_END.finditer(text))]

    def offset(line: int, column: int) -> int:
        return starts[line] + column if line < len(starts) else len(text)

    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        span = edit.span
        start = offset(span.line, span.column)
        # In a file of mixed line ends, a new line ends as the edited one does.
        nearby = text[start:] if "\n" in edit.text and _LINE_END.search(text, start) else text
        pieces += [text[done:start], with_line_ends_of(nearby, edit.text)]
        done = offset(span.end_line, span.end_column)
    return "".join(pieces) + text[done:]
