import pytest

from playbook_ls.delivery import notes
from playbook_ls.delivery.caps import DEFAULT_CAP, SMALLEST_CAP, cap_for
from playbook_ls.delivery.guard import Guard
from playbook_ls.delivery.pieces import Piece
from playbook_ls.delivery.receipts import Receipts, Request
from tests.delivery.agent import Agent


def piece(source, body="A rule."):
    return Piece.of(source, source.partition("#")[0], f"<!-- {source} -->\n{body}\n\n")


class Conversation:
    def __init__(self, receipts=None, **playbook):
        self.playbook = playbook
        self.guard = Guard(lambda request: self.playbook[request.names[0]], receipts)
        self.agent = Agent(r"^<!-- (\S+) -->\n")

    def ask(self, activity, cap=DEFAULT_CAP):
        reply = self.guard.deliver(Request("activities", (activity,)), self.playbook[activity], self.agent.receipt, cap)
        assert len(reply.text.encode()) <= cap
        self.agent.read(reply.text)
        return reply

    def pages(self, activity, cap):
        replies = [self.ask(activity, cap)]
        while notes.MORE_AT_END in replies[-1].text:
            replies.append(self.ask(activity, cap))
        return replies


def test_a_whole_file_leaves_out_the_section_that_is_held():
    chat = Conversation(
        part=[piece("a.md#x", "## X\nOne.")], whole=[piece("a.md", "Intro.\n\n## X\nOne.\n\n## Y\nTwo.")]
    )
    chat.ask("part")
    assert "Intro.\n\n[Here stands a.md#x, sent separately.]\n\n## Y\nTwo." in chat.ask("whole").text


def test_a_section_of_a_file_that_is_held_is_a_repeat():
    chat = Conversation(part=[piece("a.md#x", "## X\nOne.")], whole=[piece("a.md", "Intro.\n\n## X\nOne.")])
    chat.ask("whole")
    assert chat.ask("part").outcome == "repeat"


def test_a_part_of_another_activity_is_not_withdrawn():
    chat = Conversation(a=[piece("a.md"), piece("shared.md")], b=[piece("shared.md")])
    chat.ask("a")
    chat.ask("b")
    chat.playbook["a"] = []
    chat.ask("a")
    assert list(chat.agent.holds) == ["shared.md"]


def test_an_earlier_activity_that_breaks_keeps_its_parts_and_is_named():
    chat = Conversation(a=[piece("a.md")], b=[piece("b.md")])
    chat.ask("a")
    chat.playbook["a"] = None
    assert "may be out of date: a\n" in chat.ask("b").text
    assert list(chat.agent.holds) == ["a.md", "b.md"]


def test_a_part_that_fits_a_page_is_not_cut():
    pieces = [piece(f"{number}.md", "line\n" * 900) for number in range(3)]
    replies = Conversation(a=pieces).pages("a", DEFAULT_CAP)
    assert [reply.sent for reply in replies] == [(each.text,) for each in pieces]
    assert [reply.outcome for reply in replies] == ["delivered", "later-page", "later-page"]


def test_the_rest_of_a_cut_part_comes_before_an_edit_to_an_earlier_one():
    long = piece("b.md", "line\n" * 500)
    chat = Conversation(a=[piece("a.md"), long])
    chat.ask("a", SMALLEST_CAP)
    chat.playbook["a"][0] = edited = piece("a.md", "Another rule.")
    chat.pages("a", SMALLEST_CAP)
    assert chat.agent.holds == {"a.md": edited.text, "b.md": long.text}


def test_two_cut_parts_are_continued_on_pages_of_their_own():
    one, other = piece("a.md", "one\n" * 600), piece("b.md", "other\n" * 400)
    chat = Conversation(a=[one], b=[other])
    chat.ask("a", SMALLEST_CAP)
    chat.playbook["a"] = None
    chat.ask("b", SMALLEST_CAP)
    chat.playbook["a"] = [one]
    chat.pages("b", DEFAULT_CAP)
    assert chat.agent.holds == {"a.md": one.text, "b.md": other.text}


def test_many_names_never_push_a_reply_over_the_cap():
    pieces = [piece(f"{'é' * 40}/{number}.md") for number in range(300)]
    chat = Conversation(a=pieces, b=[*pieces, piece("b.md")])
    chat.pages("a", SMALLEST_CAP)
    assert " more\n" in chat.ask("b", SMALLEST_CAP).text
    chat.playbook.update(a=[], b=[])
    chat.pages("a", SMALLEST_CAP)
    assert chat.agent.holds == {}


def test_old_receipts_are_forgotten_and_then_get_everything():
    chat = Conversation(Receipts(capacity=20), **{f"a{number}": [piece(f"{number}.md")] for number in range(10)})
    first = chat.ask("a0").receipt
    for number in range(1, 10):
        chat.ask(f"a{number}")
    assert chat.ask("a0").outcome == "repeat"
    chat.agent.receipt = first
    assert chat.ask("a0").text.startswith(notes.UNKNOWN_RECEIPT + "\n" + piece("0.md").text)


def test_a_long_error_fits_the_cap_and_keeps_the_receipt():
    chat = Conversation(a=[piece("a.md")])
    receipt = chat.ask("a").receipt
    text = chat.guard.refuse("é" * 5_000, receipt, SMALLEST_CAP).text
    assert len(text.encode()) <= SMALLEST_CAP
    assert text.endswith(f"...\n\ncontext: {receipt}")


@pytest.mark.parametrize(
    ("client", "hosts_limit"),
    [("Visual Studio Code", 8_192), ("codex-mcp-client", 10_000), ("gemini-cli-mcp-client", 40_000), ("", 8_000)],
)
def test_each_cap_is_just_under_the_hosts_limit(client, hosts_limit):
    assert hosts_limit * 0.9 <= cap_for(client) <= hosts_limit
