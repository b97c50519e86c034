"""Descriptions that give nothing to choose by."""

import re
from typing import Literal

from playbook_ls.wording.claims import Claim
from playbook_ls.wording.terms import name_words, term, words
from playbook_ls.wording.vocabulary import FILLER, GENERIC, KINDS, VERBS

Vagueness = Literal["missing", "placeholder", "only-the-name", "generic"]

_PLACEHOLDER = re.compile(
    r"""\W*(?:
        (?-i:TODO|TBD|FIXME|XXX)\b(?!\s(?:list|comment|item|marker|note))
        | (?:todo|tbd|fixme|wip|placeholder)\s*(?:[:(]|\s-|\W*$)
        | lorem\ ipsum
        | (?:n/?a|none|null|xxx+|coming\ soon|work\ in\ progress|to\ be\ (?:done|written|determined))\W*$
        | (?:no|your|my|add\ a|insert|enter\ a)?\ ?(?:skill\ |agent\ |tool\ )?description
            (?:\ goes)?(?:\ here|\ provided|\ available)?\W*$
        | replace\ (?:this\ )?with\b.{0,20}\bdescription
        | (?:describe|(?:a\ )?(?:\w+\ )?description\ of)\ what\ (?:this|the|your)\ (?:skill|agent|tool|activity)\ does
    )
    | (?:<[^<>]*>|\[[^\[\]]*\]|\$?\{+[^{}]*\}+|\W+)$""",
    re.IGNORECASE | re.VERBOSE,
)


def vagueness(claim: Claim) -> Vagueness | None:
    if not claim.description:
        return "missing"
    if _PLACEHOLDER.match(claim.description):
        return "placeholder"
    if any(t not in GENERIC and t not in claim.named for t in claim.sequence):
        return None
    said = (
        {term(word, claim.language) for word in words(claim.description.lower()) if word not in FILLER} - KINDS - {""}
    )
    if said and said <= {term(word, claim.language) for word in [*name_words(claim.name), *words(claim.name)]}:
        return "only-the-name"
    # "Run a command" is made of common words, yet says what is done.
    return "generic" if said <= GENERIC and said.isdisjoint(VERBS) else None
