"""The ways in which two similar entries tell a reader which one to choose. Any one of them is enough."""

import re
from itertools import takewhile

from playbook_ls.wording.claims import Claim, are_namesakes, concept, concepts, exclusions, meant, sentences
from playbook_ls.wording.terms import name_words, words
from playbook_ls.wording.vocabulary import ACTIONS, PRODUCTS, UNSPECIFIC, VERBS

_LONGEST_SWAP = 3
# An opening that lists more products than this is general, and gives examples.
_MOST_PRODUCTS = 2


def told_apart(a: Claim, b: Claim) -> bool:
    either = (_is_the_reverse, _is_for_other_product, _refers_to, _excludes, _is_only_for_something_else)
    both = (_has_own_subject, _has_own_product, _has_own_action, _has_own_proper_name, _has_own_filling, _swaps_a_word)
    return any(test(a, b) and test(b, a) for test in both) or any(test(a, b) or test(b, a) for test in either)


def _has_own_subject(one: Claim, other: Claim) -> bool:
    """`get-issue` beside `get-file`, if the descriptions bear the names out."""
    return any(t not in other.weights for t in one.named.intersection(one.sequence) - VERBS)


def _has_own_product(one: Claim, other: Claim) -> bool:
    """`python-testing` beside `javascript-testing`, even with one description for both."""
    products = PRODUCTS.intersection(one.weights)
    return any(t not in other.weights for t in products & one.named) or (
        bool(products) and products.isdisjoint(other.weights)
    )


def _has_own_action(one: Claim, other: Claim) -> bool:
    """`read-file` beside `write-file`, unless each says that it does both."""
    actions = (meant(one) | meant(other)) & ACTIONS
    both_do_all = actions <= one.weights.keys() & other.weights.keys()
    return one.sequence != other.sequence and not both_do_all and bool(meant(one) & actions - other.named)


def _has_own_proper_name(one: Claim, other: Claim) -> bool:
    """A word of its first sentence that is capitalised among lower-case ones, with no other such word shared."""
    names = _proper_names(one)
    return bool(names) and names.isdisjoint(other.weights)


def _proper_names(one: Claim) -> set[str]:
    if one.language == "german":  # Every noun is capitalised.
        return set()
    written = words(sentences(one.text)[0])[1:]
    return {concept(word, one.language) for word in written if word.istitle()} & one.opening - UNSPECIFIC - ACTIONS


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
    (source, target), (other_source, other_target) = _direction(one), _direction(other)
    return bool(target and source & other_target - other_source)


def _direction(one: Claim) -> tuple[set[str], set[str]]:
    source, _, target = " ".join(name_words(one.name)).lower().partition(" to ")
    return set(concepts(source.split(), one.language)), set(concepts(target.split()[:1], one.language))


def _is_for_other_product(one: Claim, other: Claim) -> bool:
    """The specialist wins the requests for its product, and the other entry the rest."""
    products = (one.opening | one.subject) & PRODUCTS
    return 0 < len(products) <= _MOST_PRODUCTS and products.isdisjoint(other.weights) and not are_namesakes(one, other)


def _refers_to(one: Claim, other: Claim) -> bool:
    """A name that is also a plain word counts only where it is marked as a name."""
    description, name = one.description.lower(), other.name.lower()
    if name not in description or one.description == other.description:
        return False
    quoted = re.escape(name)
    marked = rf"`[/$@]?{quoted}`|(?:\buse|\bsee|\bprefer) (?:the )?{quoted}(?: skill| agent| tool| instead|\s*[.,;)]|$)"
    compound = rf"|(?<![\w-]){quoted}(?![\w-])" if re.search("[-_]", name) else ""
    return re.search(marked + compound, description) is not None


def _excludes(one: Claim, other: Claim) -> bool:
    """Its "Not for ..." names what the other is about."""
    excluded = concepts(words(" ".join(exclusions(one.description))), one.language)
    return any(t not in one.weights and t in other.opening | other.subject for t in excluded)


def _is_only_for_something_else(one: Claim, other: Claim) -> bool:
    scopes = re.findall(r"\bonly (?:for|when|if|on|in|with) ([^.;]*)", one.description, re.IGNORECASE)
    return any(t not in other.weights and t not in UNSPECIFIC for t in concepts(words(" ".join(scopes)), one.language))
