"""The words that two descriptions share, or do not, as their author wrote them."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from playbook_ls.wording.claims import PUNCTUATION, Claim, concepts
from playbook_ls.wording.terms import words

_LONGEST_PHRASE = 40


def shared_phrases(one: Claim, other: Claim) -> list[str]:
    return _phrases(one, lambda term: term in other.weights)


def own_phrases(one: Claim, other: Claim) -> list[str]:
    if all(term in other.weights for term in one.sequence):
        return []
    return _phrases(one, lambda term: term not in other.weights)


def _phrases(one: Claim, wanted: Callable[[str], bool]) -> list[str]:
    """Runs of wanted words, the weightiest first, each with a term that those before it lack."""
    runs = []
    for clause in PUNCTUATION.split(one.text):
        terms = [(word, _terms(word, one.language)) for word in clause.split()]
        for is_wanted, run in groupby(terms, key=lambda pair: any(map(wanted, pair[1]))):
            if is_wanted:
                written, found = zip(*run, strict=True)
                runs.append((" ".join(written), set(filter(wanted, set().union(*found)))))
    runs.sort(key=lambda run: -sum(sorted(one.weights.get(term, 0.0) for term in run[1])))
    phrases, seen = [], set[str]()
    for phrase, held in runs:
        if not held <= seen:
            phrases.append(phrase if len(phrase) <= _LONGEST_PHRASE else _cut(phrase))
            seen |= held
    return phrases


@lru_cache(maxsize=1 << 12)
def _terms(word: str, language: str) -> frozenset[str]:
    return frozenset(concepts(words(word), language))


def _cut(phrase: str) -> str:
    return phrase[: _LONGEST_PHRASE + 1].rsplit(" ", 1)[0]
