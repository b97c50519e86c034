"""A model of an agent, which knows nothing but the text of the replies that it has been given."""

import copy
import re

from playbook_ls.delivery import notes

NOTES = (
    "Incomplete:",
    "Your receipt",
    "These instructions",
    "Withdrawn",
    "Changed",
    "Continued",
    "Left out",
    "No long",
    "Skill:",
)


class Agent:
    def __init__(self, heading):
        self.heading = re.compile(heading, re.MULTILINE)  # Matches a part's first line, and captures its source.
        self.receipt = "new"
        self.holds = {}

    def fork(self):
        return copy.deepcopy(self)

    def read(self, reply):
        """Take in a reply. Returns whether more remains."""
        rest, _, last_line = reply.rpartition("\n")
        self.receipt = re.fullmatch(r"context: (\w+)", last_line)[1]
        more = rest.endswith(notes.MORE_AT_END.rstrip("\n"))
        assert more == reply.startswith(notes.MORE_AT_START)
        rest = rest.rpartition("\n")[0] if more else rest
        opening, _, text = rest.partition("\n\n") if rest.startswith(NOTES) else ("", "", rest)
        if "Your receipt is not known" in opening:
            self.holds.clear()
        for source in re.findall(r"^(?:Withdrawn|Changed), .* copy of: (.*)$", opening, re.MULTILINE):
            del self.holds[source]
        headings = list(self.heading.finditer(text))
        ends = [heading.start() for heading in headings] + [len(text)]
        if ends[0]:
            self.holds[re.search(r"^Continued .*: (.*)$", opening, re.MULTILINE)[1]] += text[: ends[0]]
        for heading, end in zip(headings, ends[1:], strict=True):
            assert heading[1] not in self.holds, "sent twice, or replaced without a word"
            self.holds[heading[1]] = text[heading.start() : end]
        return more
