"""The ways in which two similar entries tell a reader which one to choose. Any one of them is enough."""

import re
from itertools import takewhile

from playbook_ls.wording.claims import Claim, are_namesakes
from playbook_ls.wording.vocabulary import ACTIONS, PRODUCTS, UNSPECIFIC, VERBS

_LONGEST_SWAP = 3
# An opening that lists more products than this is general, and gives examples.
_MOST_PRODUCTS = 2


def told_apart(a: Claim, b: Claim) -> bool:
    if (_has_own_product(a, b) and _has_own_product(b, a)) or _is_the_reverse(a, b) or _is_the_reverse(b, a):
        return True
    if a.description == b.description:  # Then only the names could have.
        return False
    either = (_is_for_other_product, _refers_to, _excludes, _is_only_for_something_else)
    both = (_has_own_subject, _has_own_action, _has_own_proper_name, _has_own_filling, _swaps_a_word)
    return any(test(a, b) and test(b, a) for test in both) or any(test(a, b) or test(b, a) for test in either)


def _has_own_subject(one: Claim, other: Claim) -> bool:
    """`get-issue` beside `get-file`, if the descriptions bear the names out."""
    return any(t not in other.weights for t in one.named.intersection(one.sequence) - VERBS)


def _has_own_product(one: Claim, other: Claim) -> bool:
    """`python-testing` beside `javascript-testing`, even with one description for both."""
    products = one.products
    return bool(products & one.named - other.products or (products and products.isdisjoint(other.products)))


def _has_own_action(one: Claim, other: Claim) -> bool:
    """`read-file` beside `write-file`, unless each says that it does both."""
    actions = (one.meant | other.meant) & ACTIONS
    both_do_all = one.weights.keys() >= actions and other.weights.keys() >= actions
    return one.sequence != other.sequence and not both_do_all and bool(one.meant & actions - other.named)


def _has_own_proper_name(one: Claim, other: Claim) -> bool:
    """It has proper names, and the other mentions none of them."""
    return bool(one.proper_names) and other.weights.keys().isdisjoint(one.proper_names)


def _has_own_filling(one: Claim, other: Claim) -> bool:
    """One pattern, filled in with different things."""
    return bool(one.template) and one.template == other.template and not other.weights.keys() >= one.specifics


def _swaps_a_word(one: Claim, other: Claim) -> bool:
    """One text with a word of substance swapped: "Review frontend code", "Review database code"."""
    mine, theirs = one.sequence, other.sequence
    start = _common_start(mine, theirs)
    end = _common_start(mine[start:][::-1], theirs[start:][::-1])
    swapped = mine[start : len(mine) - end]
    if start + end < 2 or len(swapped) > _LONGEST_SWAP:
        return False
    own = {t for t in swapped if t not in other.weights}
    # The first word is the verb, for which there are many near synonyms.
    return bool(own & ACTIONS or own - UNSPECIFIC - {mine[0]})


def _common_start(a: tuple[str, ...], b: tuple[str, ...]) -> int:
    return sum(takewhile(bool, map(str.__eq__, a, b)))


def _is_the_reverse(one: Claim, other: Claim) -> bool:
    """`markdown-to-word` beside `word-to-markdown`: what one starts from, the other ends with."""
    (source, target), (other_source, other_target) = one.direction, other.direction
    return bool(target and source & other_target - other_source)


def _is_for_other_product(one: Claim, other: Claim) -> bool:
    """The specialist wins the requests for its product, and the other entry the rest."""
    products = (one.opening | one.subject) & PRODUCTS
    return 0 < len(products) <= _MOST_PRODUCTS and products.isdisjoint(other.weights) and not are_namesakes(one, other)


def _refers_to(one: Claim, other: Claim) -> bool:
    """A name that is also a plain word counts only where it is marked as a name."""
    description, name = one.description.lower(), other.name.lower()
    if name not in description:
        return False
    quoted = re.escape(name)
    marked = rf"`[/$@]?{quoted}`|(?:\buse|\bsee|\bprefer) (?:the )?{quoted}(?: skill| agent| tool| instead|\s*[.,;)]|$)"
    compound = rf"|(?<![\w-]){quoted}(?![\w-])" if re.search("[-_]", name) else ""
    return re.search(marked + compound, description) is not None


def _excludes(one: Claim, other: Claim) -> bool:
    """Its "Not for ..." names what the other is about."""
    return not one.excluded.isdisjoint(other.opening | other.subject)


def _is_only_for_something_else(one: Claim, other: Claim) -> bool:
    return not other.weights.keys() >= one.limits
