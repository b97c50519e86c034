"""Receipts: what one conversation has been sent so far."""

from collections import OrderedDict
from collections.abc import Mapping
from hashlib import sha256
from typing import Literal

import msgspec

NEW = "new"
NAME_LENGTH = 13


class Request(msgspec.Struct, frozen=True, array_like=True):
    kind: Literal["activities", "skill", "activity-list", "skill-list"]
    names: tuple[str, ...] = ()


class Held(msgspec.Struct, frozen=True, array_like=True):
    """The latest delivery of one source."""

    digest: bytes
    cut_at: int | None = None  # The characters sent so far, of a part larger than a page.


class Receipt(msgspec.Struct, frozen=True):
    held: Mapping[str, Held] = {}
    asked: Mapping[Request, tuple[str, ...]] = {}  # With the sources that each request last needed.
    unfinished: Request | None = None

    @property
    def size(self) -> int:
        return 1 + len(self.held) + sum(1 + len(sources) for sources in self.asked.values())


def digest(text: str) -> bytes:
    return sha256(text.encode()).digest()[:12]


class Receipts:
    """The receipts in recent use. Forgetting one is safe: its holder is sent everything again."""

    def __init__(self, capacity: int = 50_000) -> None:
        self._by_name: OrderedDict[str, tuple[Receipt, int]] = OrderedDict()
        self._room = capacity  # In sources, so that long conversations cost no more memory than short ones.

    def find(self, name: str) -> Receipt | None:
        if name == NEW:
            return Receipt()
        if name not in self._by_name:
            return None
        self._by_name.move_to_end(name)
        return self._by_name[name][0]

    def issue(self, receipt: Receipt) -> str:
        """Name the receipt after its content, so that a name never changes its meaning, even across restarts."""
        content = msgspec.msgpack.encode((receipt.held, receipt.asked, receipt.unfinished))
        name = f"r{sha256(content).hexdigest()}"[:NAME_LENGTH]
        if self.find(name) is None:
            size = receipt.size
            self._room -= size
            while self._room < 0 and self._by_name:
                _, (_, freed) = self._by_name.popitem(last=False)
                self._room += freed
            self._by_name[name] = receipt, size
        return name
