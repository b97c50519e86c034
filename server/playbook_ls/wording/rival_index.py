"""Finds the rivals of an entry without comparing it with the whole catalog."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

from playbook_ls.wording.claims import Claim
from playbook_ls.wording.rivals import MIN_SHARED_WEIGHT

Key = TypeVar("Key", bound=Hashable)

_COUNTER_BITS = 6


class RivalIndex(Generic[Key]):
    """An inverted index whose sets of entries are the bits of an integer, so one operation treats them all.

    It applies two conditions that every rival meets: it shares enough of the weight, and one of the two holds the
    whole subject of the other.
    """

    def __init__(self) -> None:
        self._keys: list[Key] = []
        self._free_slots: list[int] = []
        self._entries: dict[Key, tuple[int, Claim, str]] = {}
        self._holders: defaultdict[str, int] = defaultdict(int)
        # Each entry under the rarest term of its subject; under "" if it has none.
        self._anchored: defaultdict[str, int] = defaultdict(int)

    def add(self, key: Key, claim: Claim) -> None:
        self.discard(key)
        slot = self._free_slots.pop() if self._free_slots else len(self._keys)
        self._keys[slot : slot + 1] = [key]
        anchor = min(claim.subject, key=lambda term: self._holders[term].bit_count(), default="")
        self._entries[key] = slot, claim, anchor
        self._toggle(slot, claim, anchor)

    def discard(self, key: Key) -> None:
        if entry := self._entries.pop(key, None):
            self._toggle(*entry)
            self._free_slots.append(entry[0])

    def candidates(self, claim: Claim) -> Iterator[tuple[Key, Claim]]:
        """Every rival of `claim` and a few other entries, in no particular order."""
        found = self._sharing_weight(claim, among=self._matching_subject(claim))
        while found:
            slot = found.bit_length() - 1
            found ^= 1 << slot
            key = self._keys[slot]
            yield key, self._entries[key][1]

    def _toggle(self, slot: int, claim: Claim, anchor: str) -> None:
        bit = 1 << slot
        for index, terms in ((self._holders, claim.weights), (self._anchored, (anchor,))):
            for term in terms:
                index[term] ^= bit
                if not index[term]:
                    del index[term]

    def _matching_subject(self, claim: Claim) -> int:
        found = -1
        for term in claim.subject:
            found &= self._holders.get(term, 0)
        for term in ("", *claim.weights):
            found |= self._anchored.get(term, 0)
        return found

    def _sharing_weight(self, claim: Claim, among: int) -> int:
        """Adds up shared weight in a binary counter for each entry, which overflows when there is enough."""
        scale = (1 << _COUNTER_BITS) / MIN_SHARED_WEIGHT
        digits = [0] * _COUNTER_BITS
        enough = 0
        for term, weight in claim.weights.items():
            holders = self._holders.get(term, 0) & among
            amount = math.ceil(weight * weight * scale)  # Rounding up loses no rival.
            carry = 0
            for place, digit in enumerate(digits):
                added = holders if amount >> place & 1 else 0
                digits[place] = digit ^ added ^ carry
                carry = digit & added | carry & (digit ^ added)
            enough |= holders if amount >> _COUNTER_BITS else carry
        return enough
