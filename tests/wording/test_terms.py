import unicodedata

import pytest

from playbook_ls.wording.claims import claim, without_exclusions
from playbook_ls.wording.terms import language, name_words, term, words


def test_languages_with_symbols_are_words():
    assert [term(word) for word in words("C#, C++ and .NET")] == ["csharp", "cpp", "", "dotnet"]


@pytest.mark.parametrize("name", ["getPDFPage", "get_PDF_page", "get-pdf-page"])
def test_names_split_in_any_case_style(name):
    assert [word.lower() for word in name_words(name)] == ["get", "pdf", "page"]


def test_unspaced_text_becomes_pairs_of_characters():
    assert words("审查代码的API") == ["审查", "查代", "代码", "API"]


def test_vowel_signs_stay_in_their_word():
    assert words("परीक्षण लिखें") == ["परीक्षण", "लिखें"]


def test_decomposed_accents_read_the_same():
    text = "Vérifie la sécurité des dépendances"
    assert claim("a", unicodedata.normalize("NFD", text)).weights == claim("a", text).weights


def test_one_foreign_looking_word_is_no_language():
    assert language("Patch OS images") == "english"
    assert language("Prüft die Rechnung mit der Bestellung") == "german"


def test_filler_is_dropped_but_not_words_of_the_same_stem():
    assert claim("", "Performs excellent, specific help").sequence == ()
    assert len(claim("", "Excel performance specification").sequence) == 3


@pytest.mark.parametrize("clause", [". Not for bugs: use `debug`.", ", but not for bugs.", ". Don't use it for bugs."])
def test_exclusions_are_no_part_of_a_claim(clause):
    assert without_exclusions("Write tests" + clause).strip(". ") == "Write tests"
