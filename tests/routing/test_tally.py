from hypothesis import given
from hypothesis import strategies as st

from playbook_ls.routing.tally import Tally


@given(st.lists(st.dictionaries(st.sampled_from("abc"), st.frozensets(st.integers(0, 6)))))
def test_after_any_changes_it_gives_what_each_text_shares(versions):
    tally = Tally()
    for held in versions:
        shared = {key: {n for n in held[key] if any(n in held[other] for other in held.keys() - {key})} for key in held}
        assert tally.shared(held) == {key: prints for key, prints in shared.items() if prints}
