"""Example requests that fit another entry clearly better than their own.

Unlike a ranking, a fit depends on the request and the entry alone, so a changed entry retests only the examples
that hold a word it gained or lost.
"""

from collections import defaultdict

from msgspec import Struct

from playbook_ls.wording.claims import concept, concepts, without_exclusions
from playbook_ls.wording.terms import language, name_words, words
from playbook_ls.wording.vocabulary import SMALL_TALK, UNSPECIFIC

# Whole numbers, so that the order of a sum cannot tip a verdict.
_IN_NAME, _IN_TEXT = 2, 1
_TELLING_WORD, _WEAK_WORD = 5, 2
_CLEAR_LEAD = 2 * _TELLING_WORD
_WEAK = UNSPECIFIC | SMALL_TALK

Example = tuple[str, int]  # the entry's name, and the number of the example


class Misfit(Struct, frozen=True):
    winner: str
    words: tuple[str, ...]  # of the example, that speak for the winner


class _Entry(Struct, frozen=True):
    texts: tuple[str, ...]
    described: dict[str, int]  # the strength of each term of the name and the description
    examples: list[dict[str, str]]  # the terms of each, with their words
    strengths: dict[str, int]  # of both


def _entry(name: str, texts: tuple[str, ...]) -> _Entry:
    spoken = language(texts[0])
    described = dict.fromkeys(concepts(words(without_exclusions(texts[0])), spoken), _IN_TEXT)
    described.update(dict.fromkeys(concepts(name_words(name), spoken), _IN_NAME))
    examples = [{term: word for word in words(text) if (term := concept(word, spoken))} for text in texts[1:]]
    return _Entry(texts, described, examples, {term: _IN_TEXT for terms in examples for term in terms} | described)


_NOTHING = _Entry((), {}, [], {})


class ExampleIndex:
    def __init__(self) -> None:
        self.misfits: dict[Example, Misfit] = {}
        self._entries: dict[str, _Entry] = {}
        self._holders: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
        self._examples_with: defaultdict[str, set[Example]] = defaultdict(set)

    def update(self, texts: dict[str, tuple[str, ...]]) -> None:
        """`texts` has every entry's description and then its examples, by name."""
        changed = [name for name, given in texts.items() if self._entries.get(name, _NOTHING).texts != given]
        doubted: set[Example] = set()
        terms: set[str] = set()
        for name in (*changed, *self._entries.keys() - texts.keys()):
            old = self._entries.pop(name, _NOTHING)
            new = self._entries.setdefault(name, _entry(name, texts[name])) if name in texts else _NOTHING
            for entry in (old, new):
                self._toggle(name, entry)
                doubted.update((name, number) for number in range(len(entry.examples)))
            terms.update(term for term, _ in old.strengths.items() ^ new.strengths.items())
        for example in doubted.union(*(self._examples_with.get(term, ()) for term in terms)):
            self.misfits.pop(example, None)
            if misfit := self._test(*example):
                self.misfits[example] = misfit

    def _toggle(self, name: str, entry: _Entry) -> None:
        for held in entry.strengths.items():
            self._holders[held] ^= {name}
        for number, terms in enumerate(entry.examples):
            for term in terms:
                self._examples_with[term] ^= {(name, number)}

    def _test(self, name: str, number: int) -> Misfit | None:
        entry = self._entries.get(name, _NOTHING)
        if number >= len(entry.examples):
            return None
        asked = entry.examples[number]
        weights = {term: _WEAK_WORD if term in _WEAK else _TELLING_WORD for term in asked}
        # An example never votes for itself, but its siblings do.
        siblings = [terms for terms in entry.examples if terms is not asked]
        own = {t: entry.described.get(t) or _IN_TEXT * any(t in terms for terms in siblings) for t in asked}
        own_fit = sum(weights[term] * own[term] for term in asked)
        lead = max(own_fit, _CLEAR_LEAD)
        fits = []
        for other in self._contenders(weights, own, lead) - {name}:
            strengths = self._entries[other].strengths
            fits.append((-sum(weight * strengths.get(term, 0) for term, weight in weights.items()), other))
        if not fits or -min(fits)[0] < own_fit + lead:
            return None
        winner = min(fits)[1]
        strengths = self._entries[winner].strengths
        return Misfit(winner, tuple(word for term, word in asked.items() if strengths.get(term, 0) > own[term]))

    def _contenders(self, weights: dict[str, int], own: dict[str, int], lead: int) -> set[str]:
        """Those that could gain `lead`. The commonest terms are passed over while they alone cannot give it."""
        gains = [
            (self._holders[term, strength], weight * (strength - own[term]))
            for term, weight in weights.items()
            for strength in (_IN_TEXT, _IN_NAME)
            if strength > own[term] and self._holders.get((term, strength))
        ]
        found: set[str] = set()
        for holders, gain in sorted(gains, key=lambda pair: -len(pair[0])):
            lead -= gain
            if lead <= 0:
                found |= holders
        return found
