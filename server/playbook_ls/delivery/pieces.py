"""The pieces that a conversation should hold, when its requests overlap."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

import msgspec

from playbook_ls.delivery.receipts import digest


class Piece(msgspec.Struct, frozen=True):
    """A part of a compiled context, as delivery sees it."""

    source: str
    file: str
    text: str  # Its first line is the heading that names the source.
    digest: bytes

    @classmethod
    def of(cls, source: str, file: str, text: str) -> "Piece":
        return cls(source, file, text, digest(text))

    @property
    def body(self) -> str:
        return self.text.partition("\n")[2].strip("\n")

    def contains(self, other: "Piece") -> bool:
        return bool(other.body) and f"\n{other.body}\n" in self.text


def merge(contexts: Sequence[Sequence[Piece]], held: Container[str]) -> list[Piece]:
    """Join compiled contexts so that no text comes twice. The last one keeps its order, and comes last."""
    if len(contexts) == 1:
        return list(contexts[0])
    pieces: dict[str, Piece] = {}
    for context in contexts:
        for piece in context:
            other = pieces.pop(piece.source, piece)
            pieces[piece.source] = other if len(other.text) > len(piece.text) else piece
    by_file = defaultdict(list)
    for piece in pieces.values():
        by_file[piece.file].append(piece)
    for siblings in by_file.values():
        if len(siblings) > 1:
            separate = {piece.source: piece for piece in _without_overlap(siblings, held)}
            for source in (piece.source for piece in siblings):
                if source in separate:
                    pieces[source] = separate[source]
                else:
                    del pieces[source]
    return list(pieces.values())


def _without_overlap(siblings: list[Piece], held: Container[str]) -> Iterable[Piece]:
    """A section that the agent holds stays, and is cut from the larger piece. Any other is absorbed by that piece."""
    kept: list[Piece] = []
    for piece in sorted(siblings, key=lambda piece: (-len(piece.body), piece.source not in held, piece.source)):
        if piece.source in held or not any(larger.contains(piece) for larger in kept):
            kept.append(piece)
    for index, piece in enumerate(kept):
        text = piece.text
        for section in kept[index + 1 :]:
            if section.body not in ("", piece.body):
                text = text.replace(f"\n{section.body}\n", f"\n[Here stands {section.source}, sent separately.]\n", 1)
        yield Piece.of(piece.source, piece.file, text)
