"""Ranks entries for a request by BM25, and says which words decided."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from playbook_ls.wording.claims import concept, concepts, without_exclusions
from playbook_ls.wording.terms import language, name_words, words
from playbook_ls.wording.vocabulary import SMALL_TALK

# Descriptions are short: a repeated word means much, and length little.
_SATURATION = 2.0
_LENGTH_PENALTY = 0.3
_NAME_REPEATS = 2
_SMALL_TALK_WEIGHT = 0.4
# Half of a word's weight goes to its first letters, which relate what a stemmer leaves apart: finance, financial.
_ROOT_LETTERS = 4


class Bag(Struct, frozen=True):
    """The terms by which an entry is found."""

    language: str
    counts: Counter[str]


class Match(Struct, frozen=True):
    entry: int
    """The position of the entry among those ranked."""
    score: float
    words: dict[str, float]
    """What each word of the request added to the score."""


def bag(name: str, description: str, examples: Iterable[str] = ()) -> Bag:
    spoken = language(description)
    written = name_words(name) * _NAME_REPEATS + words(" ".join([without_exclusions(description), *examples]))
    terms = concepts(written, spoken)
    return Bag(spoken, Counter([*terms, *map(_root, terms)]))


def plain_text(name: str, description: str, examples: Iterable[str] = ()) -> str:
    """The same material as `bag`, for an embedding model."""
    return " ".join([f"{' '.join(name_words(name))}:", without_exclusions(description), *examples])


def _root(term: str) -> str:
    return term[:_ROOT_LETTERS] + "*"


class Ranker:
    def __init__(self, bags: Iterable[Bag]) -> None:
        self._bags = list(bags)
        self._lengths = [one.counts.total() for one in self._bags]
        self._mean_length = sum(self._lengths) / (len(self._bags) or 1)
        self._languages = sorted({one.language for one in self._bags})
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        for entry, one in enumerate(self._bags):
            for term in one.counts:
                self._holders[term].append(entry)

    def rank(self, request: str) -> list[Match]:
        """The entries that share a word with the request, best first."""
        gains: defaultdict[int, dict[str, float]] = defaultdict(dict)
        # A request is too short to tell its language, so it is read in that of each entry.
        for spoken in self._languages:
            for term, (word, weight) in _request_terms(request, spoken).items():
                for key in (term, _root(term)):
                    for entry, gain in self._gains(key, spoken):
                        gains[entry][word] = gains[entry].get(word, 0.0) + weight * gain / 2
        matches = [Match(entry, sum(gained.values()), gained) for entry, gained in gains.items()]
        return sorted(matches, key=lambda match: (-match.score, match.entry))

    def _gains(self, term: str, spoken: str) -> Iterable[tuple[int, float]]:
        holders = self._holders.get(term, [])
        rarity = math.log(1 + (len(self._bags) - len(holders) + 0.5) / (len(holders) + 0.5))
        for entry in holders:
            if self._bags[entry].language == spoken:
                size = 1 + _LENGTH_PENALTY * (self._lengths[entry] / self._mean_length - 1)
                count = self._bags[entry].counts[term]
                yield entry, rarity * count * (_SATURATION + 1) / (count + _SATURATION * size)


def _request_terms(request: str, spoken: str) -> dict[str, tuple[str, float]]:
    """Each term of a request, with the first word that has it and its weight."""
    uses = defaultdict(list)
    for word in words(request):
        if term := concept(word, spoken):
            uses[term].append(word)
    return {
        term: (written[0], (1 + math.log(len(written)) / 2) * (_SMALL_TALK_WEIGHT if term in SMALL_TALK else 1))
        for term, written in uses.items()
    }
