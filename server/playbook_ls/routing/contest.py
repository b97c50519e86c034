"""A changing set of entries, and the rivals of each."""

from collections.abc import Iterable, Iterator

from playbook_ls.routing.entries import Entry, claim_of, offered_together, vagueness_of
from playbook_ls.wording.claims import Claim
from playbook_ls.wording.rival_index import RivalIndex
from playbook_ls.wording.rivals import are_rivals

MOST_RIVALS = 50
"""Listing all of a thousand copies on each of them would take a million lines."""


class Contest:
    def __init__(self) -> None:
        self._index = RivalIndex[Entry]()
        self._entries: dict[str, frozenset[Entry]] = {}
        self._claims: dict[Entry, Claim] = {}
        self._rivals: dict[Entry, dict[str, Entry]] = {}

    def update(self, path: str, entries: Iterable[Entry]) -> set[str]:
        """Replace the entries of one file. Returns the files whose rivals may have changed."""
        old, new = self._entries.pop(path, frozenset()), frozenset(entries)
        if new:
            self._entries[path] = new
        touched = set()
        for entry in old ^ new:
            if entry in old:
                claim = self._claims.pop(entry, None)
                self._index.discard(entry)
            # What says nothing is reported as vague, and competes with nothing.
            elif claim := claim_of(entry) if vagueness_of(entry) in (None, "only-the-name") else None:
                self._claims[entry] = claim
                self._index.add(entry, claim)
            touched.add(entry)
            if claim and self._rivals:
                touched.update(self._affected_by(entry, claim, leaving=entry in old))
        for entry in touched:
            self._rivals.pop(entry, None)
        return {entry.path for entry in touched}

    def rivals(self, entry: Entry) -> tuple[Entry, ...]:
        """The nearest first. Of several copies of a rival, one."""
        if entry not in self._rivals:
            found: dict[str, Entry] = {}
            if claim := self._claims.get(entry):
                candidates = sorted(self._index.candidates(claim), key=lambda pair: _order(entry, pair[0]))
                for rival in self._among(entry, claim, candidates):
                    found.setdefault(rival.name, rival)
                    if len(found) == MOST_RIVALS:
                        break
            self._rivals[entry] = found
        return tuple(self._rivals[entry].values())

    def _affected_by(self, entry: Entry, claim: Claim, leaving: bool) -> Iterable[Entry]:
        """Those whose remembered rivals the entry joins or leaves."""
        known = [(other, theirs) for other, theirs in self._index.candidates(claim) if other in self._rivals]
        if leaving:
            return [other for other, _ in known if self._rivals[other].get(entry.name) == entry]
        return [
            other for other, theirs in known if self._has_room(other, entry) and _compete(entry, claim, other, theirs)
        ]

    def _has_room(self, entry: Entry, rival: Entry) -> bool:
        listed = self._rivals[entry]
        return len(listed) < MOST_RIVALS or _order(entry, rival) < _order(entry, next(reversed(listed.values())))

    def _among(self, entry: Entry, claim: Claim, candidates: Iterable[tuple[Entry, Claim]]) -> Iterator[Entry]:
        """Rivalry is mutual, so most pairs need to be judged from one side only."""
        for other, theirs in candidates:
            listed = self._rivals.get(other)
            if listed is not None and entry.name not in listed and len(listed) < MOST_RIVALS:
                continue
            if (listed and listed.get(entry.name) == entry) or _compete(entry, claim, other, theirs):
                yield other


def _compete(entry: Entry, claim: Claim, other: Entry, theirs: Claim) -> bool:
    return entry.name != other.name and are_rivals(claim, theirs) and offered_together(entry, other)


def _order(entry: Entry, other: Entry) -> tuple[bool, str, str, str]:
    far = entry.path.rsplit("/", 2)[0] != other.path.rsplit("/", 2)[0]
    return far, other.path, other.name, other.description
