from playbook_ls.wording.passages import MIN_WORDS, fingerprints, repeated_passages

PASSAGE = " ".join(f"word{n}" for n in range(MIN_WORDS + 5))


def repeats(earlier, text):
    found = repeated_passages(earlier, text)
    assert bool(found) != fingerprints(earlier).isdisjoint(fingerprints(text))
    return [(earlier[slice(*passage.earlier_span)], text[slice(*passage.span)]) for passage in found]


def test_case_wrapping_and_markup_do_not_hide_a_repeat():
    rewrapped = PASSAGE.upper().replace(" ", "\r\n- ")
    assert repeats(f"Before. {PASSAGE}. After.", f"Other: {rewrapped}! End.") == [(PASSAGE, rewrapped)]


def test_a_short_repeat_is_idiom():
    short = " ".join(PASSAGE.split()[: MIN_WORDS - 1])
    assert repeats(f"{short} one", f"{short} two") == []


def test_each_repeat_is_found():
    assert repeats(PASSAGE, f"{PASSAGE} and {PASSAGE}") == [(PASSAGE, PASSAGE)] * 2


def test_unspaced_text():
    text = "提交之前必须运行全部测试并且确认没有任何失败的用例"
    assert repeats(f"甲。{text}。", f"乙。{text}") == [(text, text)]
