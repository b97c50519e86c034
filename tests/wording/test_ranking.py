import pytest

from playbook_ls.wording.ranking import Ranker, bag

ENTRIES = {
    "write-tests": "Add automated tests. Not for crashes: use `debug`.",
    "debug": "Find the cause of crashes.",
    "budget": "Financial planning.",
    "buchen": "Prüft die Rechnungen und bucht sie.",
    "translate": "翻译文档。",
}


def rank(request):
    matches = Ranker(bag(*entry) for entry in ENTRIES.items()).rank(request)
    return [(list(ENTRIES)[match.entry], list(match.words)) for match in matches]


@pytest.mark.parametrize(
    ("task", "name", "word"),
    [
        ("it crashed", "debug", "crashed"),
        ("please troubleshoot this", "debug", "troubleshoot"),
        ("my finances", "budget", "finances"),
        ("eine Rechnung", "buchen", "Rechnung"),
        ("请翻译这个", "translate", "翻译"),
    ],
)
def test_only_the_entry_that_claims_a_word_matches(task, name, word):
    assert rank(task) == [(name, [word])]


def test_no_shared_word_is_no_match():
    assert rank("what is it?") == []
    assert Ranker([]).rank("crash") == []


def test_a_rare_word_outweighs_a_common_one():
    ranker = Ranker([bag("a", "report sales"), bag("b", "report costs"), bag("c", "tide table")])
    assert ranker.rank("report the tide")[0].entry == 2
