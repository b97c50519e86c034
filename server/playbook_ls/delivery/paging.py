"""Fit the changes that an agent is due into one reply."""

from collections.abc import Sequence

import msgspec

from playbook_ls.delivery import notes
from playbook_ls.delivery.pieces import Piece

_SMALLEST_START = 400  # Bytes. A shorter start of a long piece would be little more than its heading.


class Change(msgspec.Struct, frozen=True):
    """Text to send from `piece`, or without a piece, a source to withdraw."""

    source: str
    note: str = ""
    piece: Piece | None = None
    start: int = 0
    end: int | None = None  # Set where the page ends before the piece does.

    @property
    def text(self) -> str:
        return self.piece.text[self.start : self.end] if self.piece else ""

    @property
    def size(self) -> int:
        return notes.size(self.note) + notes.size(self.text)


def first_page(changes: Sequence[Change], room: int) -> tuple[list[Change], bool]:
    """The changes that fit into `room` bytes, and whether more remain. Only a piece larger than a page is cut."""
    # The rest of a cut piece has no heading, so it must open a page, or it would read as the end of another.
    continued = [change for change in changes if change.start]
    changes = continued[:1] + [change for change in changes if not change.start]
    if len(continued) < 2 and sum(change.size for change in changes) <= room:
        return changes, False
    left = page_size = room - len(notes.MORE_AT_START) - len(notes.MORE_AT_END)
    page: list[Change] = []
    for change in changes:
        if change.size > left:
            if change.piece and change.size > page_size and (left >= _SMALLEST_START or not page):
                length = _cut(change.text, left - notes.size(change.note))
                page.append(msgspec.structs.replace(change, end=change.start + length))
            break
        page.append(change)
        left -= change.size
    return page, True


def _cut(text: str, limit: int) -> int:
    """Where to cut: after a paragraph if that wastes little room, else after a line, else after a word."""
    start = notes.clip(text, limit)
    for boundary, earliest in ("\n\n", len(start) * 3 // 4), ("\n", 0), (" ", 0):
        if (found := start.rfind(boundary, earliest)) > 0:
            return found + len(boundary)
    return len(start)
