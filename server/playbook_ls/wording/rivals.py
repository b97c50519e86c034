"""Whether two entries claim the same requests. The verdict depends on the two alone, never on their catalog."""

import math

from playbook_ls.wording.claims import Claim, are_namesakes
from playbook_ls.wording.distinctions import told_apart
from playbook_ls.wording.terms import is_spaced
from playbook_ls.wording.vocabulary import STAGES, UNSPECIFIC, VERBS

MIN_SHARED_WEIGHT = 1 / 3
"""The least part of each rival's squared weights that lies on terms of the other."""
MIN_COSINE = 0.45
THRESHOLD = 0.62
_COMMON = UNSPECIFIC | VERBS


def are_rivals(a: Claim, b: Claim) -> bool:
    return overlap(a, b) >= THRESHOLD and not told_apart(a, b)


def overlap(a: Claim, b: Claim) -> float:
    """How much of what each offers the other offers too, corrected by signs of whether a reader could still choose."""
    shared = a.weights.keys() & b.weights.keys()
    if not _are_similar(a, b, shared):
        return -math.inf
    if a.sequence == b.sequence:
        return math.inf
    return (
        (_requests_met(a, shared) + _requests_met(b, shared))
        + 0.2 * (_opens_on_subject_of(a, b) + _opens_on_subject_of(b, a))
        + 0.3 * min(_name_met(a, shared), _name_met(b, shared))
        + 0.35 * (_spells_name_of(a, b) or _spells_name_of(b, a) or are_namesakes(a, b))
        - max(_heaviest_own_term(a, shared), _heaviest_own_term(b, shared))
        - 0.6 * (_divide_the_work(a, b) and a.triggers.isdisjoint(b.triggers))
        - 0.5 * _begin_alike_and_part(a, b)
    )


def _are_similar(a: Claim, b: Claim, shared: set[str]) -> bool:
    # fsum is exact, so the order of a set cannot tip a verdict.
    return math.fsum([a.weights[t] * b.weights[t] for t in shared]) >= MIN_COSINE and all(
        math.fsum([one.weights[t] ** 2 for t in shared]) >= MIN_SHARED_WEIGHT for one in (a, b)
    )


def _name_met(one: Claim, shared: set[str]) -> float:
    return len(one.named & shared) / len(one.named) if one.named else 1.0


def _requests_met(one: Claim, shared: set[str]) -> float:
    """Half of "review invoices" is another request, so shares are cubed. A lone request proves little, hence the 1."""
    power = 3 if is_spaced(one.text) else 1.5  # Pieces cut from running text seldom all match.
    return math.fsum([(len(terms & shared) / len(terms)) ** power for terms in one.requests]) / (len(one.requests) + 1)


def _opens_on_subject_of(one: Claim, other: Claim) -> bool:
    return other.subject <= one.opening | one.named


def _spells_name_of(one: Claim, other: Claim) -> bool:
    """It offers "sprint planning", and the other is called `plan-sprint`."""
    return len(other.gist) > 1 and any(request.issuperset(other.gist) for request in one.requests)


def _heaviest_own_term(one: Claim, shared: set[str]) -> float:
    return max([one.weights[t] for t in one.weights.keys() - shared - _COMMON], default=0.0)


def _begin_alike_and_part(a: Claim, b: Claim) -> bool:
    """Then one was written from the other, and what each says alone is meant."""
    alike = a.text.split(" ", 3)[:3] == b.text.split(" ", 3)[:3]
    return alike and not (a.specifics <= b.specifics or b.specifics <= a.specifics)


def _divide_the_work(a: Claim, b: Claim) -> bool:
    """Names of one family (`seo-auditor`, `seo-writer`), or one named for a stage that the other never mentions."""
    family = len(a.named & b.named) > 2 or a.name_words[:1] == b.name_words[:1]
    if family and a.named - b.named and b.named - a.named:
        return True
    stages = (a.named | b.named) & STAGES
    return any(t not in other.weights and t in one.meant for t in stages for one, other in ((a, b), (b, a)))
