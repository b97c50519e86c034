"""Passages that several texts hold."""

import re
from collections.abc import Sequence

from msgspec import Struct

MIN_WORDS = 20
"""Shorter repeats are mostly idiom: a command, a heading, a warning that bears repeating."""
_WORD = re.compile("[\u3040-\u30ff\u3400-\u9fff]|[^\\W\u3040-\u30ff\u3400-\u9fff]+")
_BREAK = re.compile(r"[.!?:]\s|[\n。！？]")


class Passage(Struct, frozen=True):
    """The same words in the same order, whatever their case, wrapping and punctuation. Spans are of characters."""

    span: tuple[int, int]
    earlier_span: tuple[int, int]


def fingerprints(text: str) -> frozenset[int]:
    """A hash of the `MIN_WORDS` words at the start of each line and sentence: enough to tell who shares a passage."""
    words: list[str] = []
    starts = []
    for piece in _BREAK.split(text.casefold()):
        starts.append(len(words))
        words += _WORD.findall(piece)
    return frozenset(hash(tuple(words[at : at + MIN_WORDS])) for at in starts if at + MIN_WORDS <= len(words))


def repeated_passages(earlier: str, text: str) -> list[Passage]:
    """The passages of `text` that `earlier` holds too, in order and without overlap."""
    theirs, mine = list(_WORD.finditer(earlier)), list(_WORD.finditer(text))
    their_runs, my_runs = _runs([word[0] for word in theirs]), _runs([word[0] for word in mine])
    first = {run: at for at, run in reversed(list(enumerate(their_runs)))}
    passages = []
    start = 0
    while start < len(my_runs):
        source = first.get(my_runs[start])
        if source is None:
            start += 1
            continue
        more = 1
        while start + more < len(my_runs) and their_runs[source + more : source + more + 1] == [my_runs[start + more]]:
            more += 1
        length = more - 1 + MIN_WORDS
        passages.append(Passage(_span(mine, start, length), _span(theirs, source, length)))
        start += length
    return passages


def _runs(words: Sequence[str]) -> list[int]:
    """A hash of the `MIN_WORDS` words from each word on."""
    folded = [word.casefold() for word in words]
    return list(map(hash, zip(*(folded[skip:] for skip in range(MIN_WORDS)), strict=False)))


def _span(words: Sequence[re.Match[str]], start: int, length: int) -> tuple[int, int]:
    return words[start].start(), words[start + length - 1].end()
