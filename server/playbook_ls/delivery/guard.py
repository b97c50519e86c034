"""The guard: bring a conversation up to date with everything it has asked for, and send nothing twice."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import msgspec

from playbook_ls.delivery import notes
from playbook_ls.delivery.paging import Change, first_page
from playbook_ls.delivery.pieces import Piece, merge
from playbook_ls.delivery.receipts import NAME_LENGTH, NEW, Held, Receipt, Receipts, Request
from playbook_ls.usage.log import Outcome

# The pieces that an earlier request needs now: none if it was removed, None if it is broken.
Recompile = Callable[[Request], Sequence[Piece] | None]

_FRAME = len("\n\n" + notes.receipt_line("r" * NAME_LENGTH))
_LISTINGS = ("activity-list", "skill-list")  # Answers to a look-up, which are not kept up to date.


class Reply(msgspec.Struct, frozen=True):
    text: str
    receipt: str
    outcome: Outcome
    known: bool  # Whether the caller's receipt was.
    sent: tuple[str, ...] = ()
    saved: tuple[str, ...] = ()  # The texts that were asked for and that the guard left out.

    @property
    def is_error(self) -> bool:
        return self.outcome == "error"


class Guard:
    def __init__(self, recompile: Recompile, receipts: Receipts | None = None) -> None:
        self._recompile = recompile
        self._receipts = receipts or Receipts()

    def deliver(self, request: Request, pieces: Sequence[Piece], context: str, cap: int, title: str = "") -> Reply:
        """Answer `request`, which compiles to `pieces`, for the holder of the receipt named `context`."""
        found = self._receipts.find(context)
        before = found or Receipt()
        contexts, broken = self._earlier_contexts(before, request)
        contexts[request] = pieces
        asked = {**before.asked, **{key: tuple(piece.source for piece in value) for key, value in contexts.items()}}
        wanted = merge(list(contexts.values()), before.held)
        changes = list(_changes(before.held, wanted, asked.values()))

        continues = before.unfinished == request
        saved = [] if continues else _left_out(pieces, wanted, changes)
        opening = title + ("" if found else notes.UNKNOWN_RECEIPT) + notes.out_of_date(broken)
        opening += "" if changes else notes.NOTHING_NEW
        opening += notes.left_out([piece.source for piece in saved], cap // 3 if changes else 400)
        page, more = first_page(changes, cap - _FRAME - notes.size(opening))

        name = self._receipts.issue(Receipt(_held_after(before.held, page), asked, request if more else None))
        sent = tuple(change.text for change in page if change.piece)
        opening = (notes.MORE_AT_START if more else "") + opening + "".join(change.note for change in page)
        closing = (notes.MORE_AT_END if more else "") + notes.receipt_line(name)
        text = "\n".join(block for block in (opening, "".join(sent), closing) if block)
        outcome: Outcome = "later-page" if continues else "delivered" if changes else "repeat"
        return Reply(text, name, outcome, bool(found), sent, tuple(piece.text for piece in saved))

    def refuse(self, message: str, context: str, cap: int) -> Reply:
        """An error, which leaves the caller with the receipt that it had."""
        known = self._receipts.find(context) is not None
        name = context if known else NEW
        return Reply(f"{notes.shorten(message, cap - _FRAME)}\n\n{notes.receipt_line(name)}", name, "error", known)

    def _earlier_contexts(self, receipt: Receipt, latest: Request) -> tuple[dict[Request, Sequence[Piece]], list[str]]:
        contexts: dict[Request, Sequence[Piece]] = {}
        broken: list[str] = []
        for request in receipt.asked:
            if request != latest and request.kind not in _LISTINGS:
                if (pieces := self._recompile(request)) is None:
                    broken += request.names
                else:
                    contexts[request] = pieces
        return contexts, broken


def _changes(held: Mapping[str, Held], wanted: list[Piece], needed: Iterable[tuple[str, ...]]) -> Iterable[Change]:
    for source in sorted(set(held).difference(*needed)):
        yield Change(source, notes.withdrawn(source))
    for piece in wanted:
        copy = held.get(piece.source)
        if copy is None:
            yield Change(piece.source, "", piece)
        elif copy.digest != piece.digest:
            yield Change(piece.source, notes.replaced(piece.source), piece)
        elif copy.cut_at is not None:
            yield Change(piece.source, notes.continued(piece.source), piece, copy.cut_at)


def _left_out(pieces: Sequence[Piece], wanted: list[Piece], changes: list[Change]) -> list[Piece]:
    """Those of `pieces` that are not due, either by themselves or inside a larger piece that absorbed them."""
    due = {change.source: change.piece for change in changes if change.piece}
    absorbed = {piece.source for piece in pieces}.difference([piece.source for piece in wanted])
    return [
        piece
        for piece in pieces
        if piece.source not in due
        and not (piece.source in absorbed and any(larger.file == piece.file for larger in due.values()))
    ]


def _held_after(held: Mapping[str, Held], page: list[Change]) -> Mapping[str, Held]:
    after = dict(held)
    for change in page:
        if change.piece:
            after[change.source] = Held(change.piece.digest, change.end)
        else:
            del after[change.source]
    return after
