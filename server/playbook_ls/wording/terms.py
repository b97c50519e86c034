"""Text to terms: the stems of its words, and overlapping pairs of characters where words are not spaced."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer

from playbook_ls.wording.languages import ENGLISH, FUNCTION_WORDS, language_of

# `\w` leaves out the vowel signs of Hebrew, Arabic, Indic and Thai script, which would cut their words apart.
_LETTER = r"(?:[^\W_]|[\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0eff])"
_SYMBOLIC = r"\B\.(?i:net)\b|[cCfF](?:#|\+\+)"
_ASCII_WORD = re.compile(rf"{_SYMBOLIC}|[a-zA-Z0-9]+")
_WORD = rf"{_SYMBOLIC}|{_LETTER}+"
_SPELLED_OUT = {".net": "dotnet", "c#": "csharp", "f#": "fsharp", "c++": "cpp"}
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_UNSPACED = "\u0e00-\u0eff\u3400-\u9fff\uac00-\ud7a3"
_SCRIPT_RUN = f"(?P<unspaced>[{_UNSPACED}]+)|[\u30a0-\u30ff]+|[^{_UNSPACED}\u3040-\u30ff]+"
# Chinese function words: without them no pair of characters spans two words that they separate.
_PARTICLES = "使用|用于|用户|需要|进行|[的和与或及在当时了是把对并请我]"


def words(text: str) -> list[str]:
    """The words as written. Hiragana, which is mostly grammar, is left out."""
    if text.isascii():
        return _ASCII_WORD.findall(text)
    spaced = re.findall(_WORD, unicodedata.normalize("NFKC", text))
    return [piece for word in spaced for piece in ([word] if word.isascii() else _pieces(word))]


def name_words(name: str) -> list[str]:
    """The words of an identifier in any case style: `getURL`, `get_url`, `get-url`."""
    return words(_HUMP.sub(" ", name))


def is_spaced(text: str) -> bool:
    """Whether spaces mark off its words, as they do not in Chinese, Japanese or Thai."""
    return text.isascii() or not re.search(f"[{_UNSPACED}]", text)


def language(text: str) -> str:
    return language_of(words(text.lower()))


@lru_cache(maxsize=1 << 15)
def term(word: str, language: str = ENGLISH) -> str:
    """The form that a word shares with its inflections; empty for a function word."""
    lowered = word.lower()
    if lowered in FUNCTION_WORDS[language]:
        return ""
    stem = _SPELLED_OUT.get(lowered) or _stemmer(language).stemWord(lowered)
    return stem if stem.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", stem))


def _pieces(word: str) -> list[str]:
    pieces = []
    for run in re.finditer(_SCRIPT_RUN, re.sub(_PARTICLES, "\u3040", word)):
        text = run[0]
        pieces += [text[i : i + 2] for i in range(len(text) - 1 or 1)] if run["unspaced"] else [text]
    return pieces


@cache
def _stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(language, 0)
