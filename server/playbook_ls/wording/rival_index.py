"""Finds the rivals of an entry without comparing it with the whole catalog."""

import math
from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

from playbook_ls.wording.claims import Claim
from playbook_ls.wording.rivals import MIN_SHARED_WEIGHT

Key = TypeVar("Key", bound=Hashable)

_Postings = dict[str, int]
_COUNTER_BITS = 6


class RivalIndex(Generic[Key]):
    """An inverted index whose sets of entries are the bits of an integer, so one operation treats them all.

    It applies conditions that all rivals meet: they share enough of their weight, one holds the whole subject of the
    other, and, if they have one template, one holds all the specifics of the other.
    """

    def __init__(self) -> None:
        self._keys: list[Key] = []
        self._free_slots: list[int] = []
        self._entries: dict[Key, tuple[int, Claim, str, str]] = {}
        self._holders: _Postings = {}
        self._templates: _Postings = {}
        # Each entry under the rarest term of its subject, and of its specifics; under "" if there is none.
        self._subjects: _Postings = {}
        self._specifics: _Postings = {}

    def add(self, key: Key, claim: Claim) -> None:
        self.discard(key)
        slot = self._free_slots.pop() if self._free_slots else len(self._keys)
        self._keys[slot : slot + 1] = [key]
        self._entries[key] = slot, claim, self._rarest(claim.subject), self._rarest(claim.specifics)
        self._toggle(*self._entries[key])

    def discard(self, key: Key) -> None:
        if entry := self._entries.pop(key, None):
            self._toggle(*entry)
            self._free_slots.append(entry[0])

    def candidates(self, claim: Claim) -> Iterator[tuple[Key, Claim]]:
        """Every rival of `claim` and a few other entries, in no particular order."""
        among = self._nested(claim, claim.subject, self._subjects)
        if claim.template:
            among &= ~self._templates.get(claim.template, 0) | self._nested(claim, claim.specifics, self._specifics)
        found = self._sharing_weight(claim, among)
        while found:
            slot = found.bit_length() - 1
            found ^= 1 << slot
            key = self._keys[slot]
            yield key, self._entries[key][1]

    def _rarest(self, terms: frozenset[str]) -> str:
        return min(terms, key=lambda term: self._holders.get(term, 0).bit_count(), default="")

    def _toggle(self, slot: int, claim: Claim, subject: str, specific: str) -> None:
        bit = 1 << slot
        for postings, terms in (
            (self._holders, claim.weights),
            (self._templates, (claim.template,)),
            (self._subjects, (subject,)),
            (self._specifics, (specific,)),
        ):
            for term in terms:
                if entries := postings.pop(term, 0) ^ bit:
                    postings[term] = entries

    def _nested(self, claim: Claim, terms: frozenset[str], theirs: _Postings) -> int:
        """The entries that hold all of `terms`, and those whose own such terms the claim may hold."""
        found = -1
        for term in terms:
            found &= self._holders.get(term, 0)
        for term in ("", *claim.weights):
            found |= theirs.get(term, 0)
        return found

    def _sharing_weight(self, claim: Claim, among: int) -> int:
        """Adds up shared weight in a binary counter for each entry, which overflows when there is enough."""
        scale = (1 << _COUNTER_BITS) / MIN_SHARED_WEIGHT
        digits = [0] * _COUNTER_BITS
        enough = 0
        for term, weight in claim.weights.items():
            holders = self._holders.get(term, 0) & among
            if not holders:
                continue
            amount = math.ceil(weight * weight * scale)  # Rounding up loses no rival.
            carry = 0
            for place, digit in enumerate(digits):
                added = holders if amount >> place & 1 else 0
                digits[place] = digit ^ added ^ carry
                carry = digit & added | carry & (digit ^ added)
            enough |= holders if amount >> _COUNTER_BITS else carry
        return enough
