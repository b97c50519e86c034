"""Over any calls, edits, forks and caps, an agent that follows its receipts holds the current text, once."""

import re
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from playbook_ls.delivery.caps import SMALLEST_CAP
from playbook_ls.delivery.guard import Guard
from playbook_ls.delivery.pieces import Piece
from playbook_ls.delivery.receipts import Request
from tests.delivery.agent import Agent

# Each file has the headings `top`, `top`'s child `sub`, and `end`.
BLOCKS = {"": ["top", "sub", "end"], "top": ["top", "sub"], "sub": ["sub"], "end": ["end"]}
FILES = ["a.md", "b.md"]
ACTIVITIES = ["x", "y", "z"]
FILLERS = ["short", "more", "línea ✓\n" * 150, "word " * 700, "語" * 1500]

links = st.lists(st.tuples(st.sampled_from(FILES), st.sampled_from(list(BLOCKS))), max_size=3, unique=True)
activities = st.lists(st.sampled_from(ACTIVITIES), min_size=1, max_size=2, unique=True)
caps = st.integers(SMALLEST_CAP, 9_000) | st.just(SMALLEST_CAP) | st.just(500_000)
agents = st.integers(0, 2)


class Conversations(RuleBasedStateMachine):
    @initialize(playbook=st.fixed_dictionaries(dict.fromkeys(ACTIVITIES, links)))
    def start(self, playbook):
        self.playbook = playbook
        self.fillers = {(file, block): "short" for file in FILES for block in BLOCKS[""]}
        self.undo_stack = []
        self.agents = [(Agent(r"^<!-- (\S+) -->\n"), set()) for _ in range(3)]
        self.restart()

    def block(self, file, name):
        return f"## {name} of {file}\n{self.fillers[file, name].strip()}\nend of {name} of {file}\n"

    def compile(self, request):
        wanted = dict.fromkeys(link for name in request.names for link in self.playbook[name])
        pieces = []
        for file, section in wanted:
            if not any(file == other and set(BLOCKS[section]) < set(BLOCKS[larger]) for other, larger in wanted):
                source = f"{file}#{section}".rstrip("#")
                body = "".join(self.block(file, name) for name in BLOCKS[section])
                pieces.append(Piece.of(source, file, f"<!-- {source} -->\n{body}\n"))
        return pieces

    @rule(file=st.sampled_from(FILES), block=st.sampled_from(BLOCKS[""]), filler=st.sampled_from(FILLERS))
    def edit(self, file, block, filler):
        self.undo_stack.append((dict(self.fillers), dict(self.playbook)))
        self.fillers[file, block] = filler

    @rule(activity=st.sampled_from(ACTIVITIES), new_links=links)
    def edit_playbook(self, activity, new_links):
        self.undo_stack.append((dict(self.fillers), dict(self.playbook)))
        self.playbook[activity] = new_links

    @rule()
    def undo(self):
        if self.undo_stack:
            self.fillers, self.playbook = self.undo_stack.pop()

    @rule()
    def restart(self):
        self.guard = Guard(self.compile)

    @rule(parent=agents, child=agents)
    def fork(self, parent, child):
        agent, asked = self.agents[parent]
        self.agents[child] = agent.fork(), set(asked)

    @rule(who=agents, names=activities, cap=caps)
    def call_once(self, who, names, cap):
        self.call(who, names, cap)

    def call(self, who, names, cap):
        """The agent's own model refuses a part that it holds, unless it is told that the part has changed."""
        agent, asked = self.agents[who]
        request = Request("activities", tuple(names))
        before = dict(agent.holds)
        reply = self.guard.deliver(request, self.compile(request), agent.receipt, cap)
        assert len(reply.text.encode()) <= cap
        more = agent.read(reply.text)
        if not reply.known:
            asked.clear()
        asked.add(request)
        if not more:
            for source in re.findall(r"^Changed, .* copy of: (.*)$", reply.text, re.MULTILINE):
                assert agent.holds[source] != before[source]
            self.check_holds_exactly(agent, asked)
        return more

    @rule(who=agents, names=activities, cap=caps)
    def call_to_the_end(self, who, names, cap):
        assert any(not self.call(who, names, cap) for _ in range(100)), "paging does not end"
        request = Request("activities", tuple(names))
        receipt = self.agents[who][0].receipt
        assert self.guard.deliver(request, self.compile(request), receipt, cap).sent == ()

    def check_holds_exactly(self, agent, asked):
        links = {link for request in asked for name in request.names for link in self.playbook[name]}
        due = {self.block(file, name) for file, section in links for name in BLOCKS[section]}
        held = re.findall(r"^## .*?^end of [^\n]*\n", "".join(agent.holds.values()), re.MULTILINE | re.DOTALL)
        assert Counter(held) == Counter(due)


TestConversations = Conversations.TestCase
TestConversations.settings = settings(max_examples=150, stateful_step_count=30, derandomize=True, deadline=None)
