"""What an entry claims: the requests that its name and description say it is for."""

import math
import re
from collections import Counter
from functools import cached_property, lru_cache

from msgspec import Struct

from playbook_ls.wording.terms import language, name_words, term, words
from playbook_ls.wording.vocabulary import ACTIONS, BROAD, FILLER, KINDS, PRODUCTS, SYNONYMS, UNSPECIFIC, VERBS

# What follows is mostly a list of capabilities, which long descriptions of any two neighbours share.
_COMPARED_CHARACTERS = 600
_OPENING_TERMS = 10
_LEAST_TEMPLATE_WORDS = 3
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s+|(?<=[。！？])")
_EXCLUSION = re.compile(
    r"(?:^|[;,(—–]|\s-)\s*(?:but )?(?:not for|not when|never for|except for"
    r"|(?:do not|don['’]t|never|not to be) (?:use|trigger|invoke|activate)d?)\b[^)]*",
    re.IGNORECASE,
)
PUNCTUATION = re.compile(r"""[.:](?:\s|$)|[,;!?()\[\]"“”`<>|、。，；：！？—–]|\B'|'\B""")
_CONJUNCTION = " (?:and|or|for|when|with|using|including|und|oder|et|ou|y|e|и|или) |[和与或とや]"
_CLAUSE_END = re.compile(f"{PUNCTUATION.pattern}|{_CONJUNCTION}")
_VERSION = re.compile(r"(?<=[a-z]{3})(?=\d+\b)")
_QUOTED = re.compile(r"""(?<!\w)["'“]((?:[^"'”]|(?<=\w)'(?=\w)){3,80})["'”](?!\w)""")
_LIMIT = re.compile(r"\bonly (?:for|when|if|on|in|with) ([^.;]*)", re.IGNORECASE)
_SELF_TALK = re.compile(r"\b(?:[Tt]his (?:skill|agent|tool|activity)|(?:[Tt]he|[Ww]hen|a|[Ii]f) users?)\b")


class Claim(Struct, frozen=True, dict=True, weakref=True):
    """The fields find similar entries. The properties tell those apart, so most entries never need them."""

    name: str
    description: str
    language: str
    text: str
    """The part of the description that is compared."""
    sequence: tuple[str, ...]
    """The terms of `text`, in order."""
    weights: dict[str, float]
    """A unit vector over the terms of the name and `text`."""
    named: frozenset[str]
    gist: tuple[str, ...]
    """The terms of the name, sorted, without a last word that only says what kind of entry it is."""
    subject: frozenset[str]
    """The terms of the name that the description repeats, verbs aside. The rest of a name is a mere label."""
    opening: frozenset[str]
    """The terms of the first sentence."""
    template: str
    """The first term and the function words, which descriptions filled in from one pattern share; or empty."""
    specifics: frozenset[str]
    """The terms of `text` that name something in particular."""

    @cached_property
    def requests(self) -> frozenset[frozenset[str]]:
        """The terms of each clause that has several: "plan migrations, tune queries" holds two requests."""
        return self._phrases(_CLAUSE_END.split(self.text))

    @cached_property
    def triggers(self) -> frozenset[frozenset[str]]:
        """The requests it quotes: "search is slow"."""
        return self._phrases(_QUOTED.findall(self.text))

    @cached_property
    def excluded(self) -> frozenset[str]:
        """The terms that only its "Not for ..." clauses hold."""
        return self._terms(" ".join(exclusions(self.description))).difference(self.weights)

    @cached_property
    def limits(self) -> frozenset[str]:
        """The terms of its "Only for ..." clauses that name something in particular."""
        return self._terms(" ".join(_LIMIT.findall(self.description))) - UNSPECIFIC

    @cached_property
    def products(self) -> frozenset[str]:
        return PRODUCTS.intersection(self.weights)

    @cached_property
    def proper_names(self) -> frozenset[str]:
        """The terms of the first sentence that are capitalised among lower-case ones."""
        if self.language == "german":  # Every noun is capitalised.
            return frozenset()
        capitalised = [word for word in words(sentences(self.text)[0])[1:] if word.istitle()]
        return self.opening.intersection(concepts(capitalised, self.language)) - UNSPECIFIC - ACTIONS

    @cached_property
    def name_words(self) -> list[str]:
        return name_words(self.name)

    @cached_property
    def meant(self) -> frozenset[str]:
        """The terms of the name that the description repeats, and its last word. The others may be a mere prefix."""
        return self.named.intersection([*self.sequence, *concepts(self.name_words[-1:], self.language)])

    @cached_property
    def direction(self) -> tuple[frozenset[str], frozenset[str]]:
        """What a name such as `csv-to-json` starts from, and what it ends with."""
        source, _, target = " ".join(self.name_words).lower().partition(" to ")
        return self._terms(source), self._terms(target.partition(" ")[0])

    def _terms(self, text: str) -> frozenset[str]:
        return frozenset(concepts(words(text), self.language))

    def _phrases(self, texts: list[str]) -> frozenset[frozenset[str]]:
        return frozenset(terms for text in texts if len(terms := self._terms(text)) > 1)


def claim(name: str, description: str) -> Claim:
    description = " ".join(description.split())
    text = _SELF_TALK.sub("", without_exclusions(description.partition("<example")[0])[:_COMPARED_CHARACTERS])
    spoken = language(text)
    written = words(text)
    sequence = concepts(written, spoken)
    opening = frozenset(concepts(words(_SENTENCE_END.split(text, 1)[0]), spoken)[:_OPENING_TERMS])
    in_name = concepts(name_words(_VERSION.sub(" ", name)), spoken)
    named = frozenset(in_name)
    gist = tuple(sorted(in_name[:-1] if in_name and in_name[-1] in KINDS else in_name))
    counts = Counter(sequence)
    subject = named.intersection(counts) - VERBS - BROAD
    weights = dict.fromkeys(sorted(named), 0.5)
    weights.update({t: 1 + math.log(count) + (t in subject) + 0.5 * (t in opening) for t, count in counts.items()})
    length = math.hypot(*weights.values())
    unit = {t: weight / length for t, weight in weights.items()}
    frame = [word for word in written if not term(word, spoken)]
    template = " ".join(sequence[:1] + frame) if len(frame) >= _LEAST_TEMPLATE_WORDS else ""
    specifics = frozenset(counts) - UNSPECIFIC - VERBS
    return Claim(
        name, description, spoken, text, tuple(sequence), unit, named, gist, subject, opening, template, specifics
    )


def are_namesakes(a: Claim, b: Claim) -> bool:
    """Names that say the same: `clone-website` and `website-cloner`, `react-pro` and `react-expert`."""
    return bool(a.gist) and len(a.gist) == len(b.gist) and list(map(_deed, a.gist)) == list(map(_deed, b.gist))


def _deed(stem: str) -> str:
    """The stemmer leaves the "-er" of a short word."""
    return stem.removesuffix("er").removesuffix("e")


def concepts(written: list[str], spoken: str) -> list[str]:
    """The terms of the words that say something, one term for all of a word's synonyms."""
    return [found for word in written if (found := concept(word, spoken))]


@lru_cache(maxsize=1 << 15)
def concept(word: str, spoken: str) -> str:
    found = term(word, spoken)
    return "" if word.lower() in FILLER else SYNONYMS.get(found, found)


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def exclusions(description: str) -> list[str]:
    """The clauses that say what the entry is not for."""
    return [clause for sentence in sentences(description) for clause in _EXCLUSION.findall(sentence)]


def without_exclusions(description: str) -> str:
    """The description less its "Not for ..." clauses, whose words must not attract the requests they turn away."""
    lowered = description.lower()
    if not any(word in lowered for word in ("not ", "never ", "don", "except ")):
        return description
    return " ".join(_EXCLUSION.sub("", sentence) for sentence in sentences(description))
