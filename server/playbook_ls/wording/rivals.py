"""Whether two entries claim the same requests. The verdict depends on the two alone, never on their catalog."""

import math
import re

from playbook_ls.wording.claims import Claim, are_namesakes, concepts, meant
from playbook_ls.wording.distinctions import told_apart
from playbook_ls.wording.terms import name_words, words
from playbook_ls.wording.vocabulary import STAGES

MIN_SHARED_WEIGHT = 1 / 3
"""The least part of each rival's squared weights that lies on terms of the other."""
THRESHOLD = 0.28
_QUOTED = re.compile(r"""(?<!\w)["'“]((?:[^"'”]|(?<=\w)'(?=\w)){3,80})["'”](?!\w)""")


def are_rivals(a: Claim, b: Claim) -> bool:
    return overlap(a, b) >= THRESHOLD and not told_apart(a, b)


def overlap(a: Claim, b: Claim) -> float:
    """Cosine similarity, corrected by four signs of whether a reader could still choose."""
    shared = a.weights.keys() & b.weights.keys()
    # fsum is exact, so the order of a set cannot tip a verdict.
    if any(math.fsum([one.weights[t] ** 2 for t in shared]) < MIN_SHARED_WEIGHT for one in (a, b)):
        return -math.inf
    if a.sequence == b.sequence:
        return 1.0
    same_trigger = _share_a_trigger(a, b)
    return (
        math.fsum([a.weights[t] * b.weights[t] for t in shared])
        - 0.3 * (_heaviest_own_term(a, b) + _heaviest_own_term(b, a))
        - 0.2 * (_opens_on_other_subject(a, b) or _opens_on_other_subject(b, a))
        - 0.35 * (not same_trigger and _divide_the_work(a, b))
        + 0.3 * (same_trigger or are_namesakes(a, b))
    )


def _heaviest_own_term(one: Claim, other: Claim) -> float:
    return max((one.weights[t] for t in one.weights.keys() - other.weights.keys()), default=0.0)


def _opens_on_other_subject(one: Claim, other: Claim) -> bool:
    return not other.subject <= one.opening | one.named


def _divide_the_work(a: Claim, b: Claim) -> bool:
    """Names of one family (`seo-auditor`, `seo-writer`), or one named for a stage that the other never mentions."""
    family = len(a.named & b.named) > 2 or name_words(a.name)[:1] == name_words(b.name)[:1]
    if family and a.named - b.named and b.named - a.named:
        return True
    stages = (a.named | b.named) & STAGES
    return any(t not in other.weights and t in meant(one) for t in stages for one, other in ((a, b), (b, a)))


def _share_a_trigger(a: Claim, b: Claim) -> bool:
    mine = _triggers(a)
    return bool(mine) and not mine.isdisjoint(_triggers(b))


def _triggers(one: Claim) -> set[frozenset[str]]:
    """The requests it quotes: "search is slow"."""
    quoted = (frozenset(concepts(words(phrase), one.language)) for phrase in _QUOTED.findall(one.text))
    return {phrase for phrase in quoted if len(phrase) > 1}
